//! Finds the first way in which two runs of one tick differ, and puts it into words.

use crate::trace::{Branch, Call, Event, Outcome, Score, Value, Values};

/// What stands for an evaluator when a choice found nothing eligible.
pub const FALLBACK: &str = "(fallback)";

#[derive(Clone, Debug)]
pub struct Difference {
    pub topic: Topic,
    pub recorded: Side,
    pub edited: Side,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    Choice(String),
    /// What starts, ends or runs, or how the pass ends.
    Tasks,
    Arguments(String),
    Key(String),
}

#[derive(Clone, Debug)]
pub struct Side {
    pub what: String,
    /// May be empty.
    pub why: String,
}

/// One run of a tick.
pub(super) struct Course<'a> {
    pub before: &'a [Branch],
    pub events: &'a [Event],
    pub calls: Option<&'a [Call]>,
    pub status: Outcome,
    pub active: &'a [Branch],
    pub running: Vec<String>,
}

impl Difference {
    /// Whether it is the same matter at another tick.
    pub fn is_like(&self, other: &Self) -> bool {
        let values = matches!(self.topic, Topic::Arguments(_) | Topic::Key(_));
        self.topic == other.topic
            && (values || (self.recorded.what == other.recorded.what && self.edited.what == other.edited.what))
    }
}

impl std::fmt::Display for Topic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Topic::Choice(name) => f.write_str(name),
            Topic::Tasks => f.write_str("the tasks"),
            Topic::Arguments(task) => write!(f, "the arguments of {task}"),
            Topic::Key(name) => write!(f, "the key {name}"),
        }
    }
}

pub fn with_target(name: &str, target: Option<u64>) -> String {
    target.map_or_else(|| name.to_owned(), |target| format!("{name}#{target}"))
}

pub fn pick(branch: &Branch) -> String {
    with_target(branch.picked.as_deref().unwrap_or(FALLBACK), branch.target)
}

/// The highest few, highest first.
pub fn standings(scores: &[Score]) -> String {
    const SHOWN: usize = 4;
    let mut eligible: Vec<(f32, &Score)> = scores.iter().filter_map(|it| Some((it.score?.0, it))).collect();
    eligible.sort_by(|a, b| b.0.total_cmp(&a.0));
    let shown = eligible.iter().take(SHOWN);
    let mut parts: Vec<_> =
        shown.map(|(score, it)| format!("{} {score:.3}", with_target(&it.evaluator, it.target))).collect();
    if eligible.len() > SHOWN {
        parts.push(format!("{} more", eligible.len() - SHOWN));
    }
    if parts.is_empty() { "nothing eligible".to_owned() } else { parts.join(", ") }
}

/// With `restarted`, the edited graph had no place like the agent's. It chooses and starts for that reason alone, so
/// only where it ends up counts.
pub(super) fn courses(recorded: &Course<'_>, edited: &Course<'_>, restarted: bool) -> Option<Difference> {
    let own_moments = edited.scorings().filter(|_| !restarted);
    let choice = recorded.scorings().chain(own_moments).find_map(|(Branch { choice, .. }, _)| {
        let (old, new) = (recorded.decision(choice)?, edited.decision(choice)?);
        let side = |(branch, scores): (&Branch, Option<&[Score]>)| Side {
            what: pick(branch),
            why: scores.map_or("not due for a rethink".to_owned(), standings),
        };
        (old.0 != new.0).then(|| Difference {
            topic: Topic::Choice(choice.clone()),
            recorded: side(old),
            edited: side(new),
        })
    });
    let same_tasks = (recorded.status, &recorded.running) == (edited.status, &edited.running)
        && (restarted || recorded.deeds().eq(edited.deeds()));
    let tasks = || {
        (!same_tasks).then(|| Difference { topic: Topic::Tasks, recorded: recorded.story(), edited: edited.story() })
    };
    choice.or_else(tasks).or_else(|| {
        let mut pairs = recorded.calls?.iter().rev().zip(edited.calls?.iter().rev()).rev();
        let (old, new) = pairs.find(|(old, new)| old.task == new.task && !same_values(&old.args, &new.args))?;
        let side = |call: &Call| {
            let args: Vec<String> = call.args.iter().map(|(name, value)| format!("{name}: {value}")).collect();
            Side { what: format!("{}({})", call.task, args.join(", ")), why: String::new() }
        };
        Some(Difference { topic: Topic::Arguments(old.task.clone()), recorded: side(old), edited: side(new) })
    })
}

/// As they read, since a trace keeps no NaN's bits, and reads a variant called `inf` as a float.
pub(super) fn same(old: &Value, new: &Value) -> bool {
    old == new || old.to_string() == new.to_string()
}

fn same_values(old: &Values, new: &Values) -> bool {
    old.keys().eq(new.keys()) && old.values().zip(new.values()).all(|(old, new)| same(old, new))
}

impl Course<'_> {
    fn scorings(&self) -> impl DoubleEndedIterator<Item = (&Branch, &[Score])> {
        self.events.iter().filter_map(|event| match event {
            Event::Choose { branch, scores, .. } => Some((branch, &scores[..])),
            _ => None,
        })
    }

    /// There are no scores if the choice was not scored in this tick, and its branch just went on.
    fn decision(&self, choice: &str) -> Option<(&Branch, Option<&[Score]>)> {
        match self.scorings().rfind(|(branch, _)| branch.choice == choice) {
            Some((branch, scores)) => Some((branch, Some(scores))),
            None => self.before.iter().find(|it| it.choice == choice).map(|it| (it, None)),
        }
    }

    fn deeds(&self) -> impl Iterator<Item = [&str; 2]> {
        self.events.iter().filter_map(|event| match event {
            Event::Start { task } => Some(["start", task]),
            Event::Finish { task, ok, .. } => Some([task, if *ok { "succeeds" } else { "fails" }]),
            Event::Abort { task, .. } => Some(["abort", task]),
            Event::Choose { .. } => None,
        })
    }

    fn story(&self) -> Side {
        let mut parts: Vec<String> = self.deeds().map(|deed| deed.join(" ")).collect();
        parts.extend(match (self.status, &self.running[..]) {
            (Outcome::Success, _) => Some("the pass succeeds".to_owned()),
            (Outcome::Failure, _) => Some("the pass fails".to_owned()),
            (_, []) => parts.is_empty().then(|| "nothing runs".to_owned()),
            (_, [task]) => parts.is_empty().then(|| format!("{task} goes on")),
            (_, tasks) => parts.is_empty().then(|| format!("{} go on", tasks.join(" and "))),
        });
        let path: Vec<String> = self.active.iter().map(|it| format!("{}.{}", it.choice, pick(it))).collect();
        Side { what: parts.join(", "), why: path.join(" -> ") }
    }
}
