//! What a choice would pick now, and why: every number behind it, and the reasons in words.

mod leaves;
mod probe;
mod sendings;
mod text;
mod tick;

pub use leaves::leaves;
pub use probe::Picked;
pub use sendings::Sendings;
pub use tick::{Explainer, Reach, Route};
use usgraph_runtime::Entity;

use self::probe::Seen;
use crate::expr::Word;
use crate::graph::Pick;
use crate::ids::{ChoiceId, Id, SlotId};
use crate::interpret::{Explanation, Game, Interpreter};
use crate::play::script::Session;
use crate::play::script::value::rounded;

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub choice: String,
    /// What a raw score must exceed.
    pub threshold: f32,
    /// In source order: one for each evaluator, or for each record of one with `each`.
    pub options: Vec<Standing>,
    /// Which of `options` wins; in a weighted choice, the likeliest, unless the draw is a recorded one.
    pub winner: Option<usize>,
    /// Why, in a sentence.
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub evaluator: String,
    pub target: Option<Entity>,
    pub rank: i32,
    pub weight: f32,
    /// Each `when` and `while` as it is written, with that word, and whether it holds.
    pub conditions: Vec<(String, bool)>,
    pub pairs: Vec<Response>,
    /// None if it is not eligible.
    pub score: Option<f32>,
    /// The weight times the combined pairs, before momentum.
    pub raw: f32,
    /// How likely it is to be picked: 0 or 1, unless the choice is weighted.
    pub chance: f32,
    /// Its branch is running.
    pub active: bool,
    /// Why it is not eligible, or what else bears on its score. May be empty.
    pub remark: String,
}

/// One `INPUT: CURVE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    pub input_text: String,
    pub curve_text: String,
    pub input: f32,
    pub value: f32,
    /// The curve at even steps, if it reads more than its input.
    pub plot: Option<Vec<f32>>,
}

/// Scores a choice without changing the session.
pub fn explain(session: &mut Session, id: ChoiceId) -> Report {
    tick::now(&session.interpreter, &session.brain, &session.world, id)
}

/// With `drawn`, a weighted choice's winner is the one that it drew.
fn report<G: Game>(interpreter: &mut Interpreter, seen: &Seen<'_, G>, drawn: bool) -> Report {
    let &Seen { brain, game, choice: id, .. } = seen;
    let program = interpreter.program().clone();
    let choice = &program.choices[id];
    let explanations = interpreter.explain(brain, game, id);
    let [top, threshold] = [choice.top, choice.threshold].map(|it| interpreter.evaluate(brain, game, it).float());
    let mut options = Vec::new();
    let mut rest = explanations.as_slice();
    for &evaluator in &choice.evaluators {
        let (own, later) = rest.split_at(rest.partition_point(|explanation| explanation.evaluator == evaluator));
        rest = later;
        options.extend(own.iter().map(|explanation| standing(interpreter, brain, game, explanation, threshold)));
        if let (Some(list), []) = (program.evaluators[evaluator].each, own) {
            let evaluator = &program.evaluators[evaluator];
            options.push(Standing::without_record(evaluator, &program.interface.list(list).name));
        }
    }
    let favourite = weigh(&mut options, choice.pick, top);
    let picked = seen.picked.and_then(|(evaluator, record)| {
        let same = |it: &Standing| it.evaluator == program.evaluators[evaluator].name && it.target == record;
        // A list may hold one entity twice.
        let among = || (0..options.len()).filter(|&at| same(&options[at]));
        among().find(|&at| Some(at) == favourite).or_else(|| best_of(&options, among()))
    });
    let weighted = choice.pick == Pick::Weighted;
    let winner = if weighted && !drawn { favourite } else { picked };
    let reason = match winner {
        Some(at) if weighted && drawn && options[at].chance < 1.0 => {
            format!("it drew {}, which had a chance of {:.0}%", options[at].label(), options[at].chance * 100.0)
        }
        Some(at) if winner != favourite => format!("{} stays, since it is committed", options[at].label()),
        Some(winner) => reason(&options, winner, choice.pick),
        None if choice.fallback.is_some() => "nothing is eligible, so it takes its fallback".into(),
        None => "nothing is eligible and there is no fallback, so it fails".into(),
    };
    Report { choice: choice.name.clone(), threshold, options, winner, reason }
}

fn standing<G: Game>(
    interpreter: &mut Interpreter,
    brain: &[Word],
    game: &G,
    found: &Explanation,
    threshold: f32,
) -> Standing {
    let program = interpreter.program().clone();
    let evaluator = &program.evaluators[found.evaluator];
    let conditions = evaluator.conditions.iter().map(|condition| format!("{} {}", condition.keyword, condition.text));
    let pairs = evaluator.pairs.iter().zip(&found.pairs).map(|(pair, &[input, value])| Response {
        input_text: pair.input_text.clone(),
        curve_text: pair.curve_text.clone(),
        input,
        value,
        plot: leaves::plot(interpreter, brain, game, evaluator.each.zip(found.record), pair.curve),
    });
    let mut standing = Standing {
        evaluator: evaluator.name.clone(),
        target: found.record,
        rank: evaluator.rank,
        weight: found.weight,
        conditions: conditions.zip(found.conditions.iter().copied()).collect(),
        pairs: pairs.collect(),
        score: found.score,
        raw: found.raw,
        chance: 0.0,
        active: interpreter.frames(brain).any(|live| live == (evaluator.branch.frame, found.record)),
        remark: String::new(),
    };
    let left = |timer: SlotId| Some(brain[timer.index()].0).filter(|&micros| micros > 0);
    let bars = evaluator.retry.as_ref().map_or(&[][..], |retry| &retry.bars);
    let mut own_bars = bars.iter().filter(|bar| bar.barred.is_none_or(|it| brain[it.index()].entity() == found.record));
    let soonest = bars.iter().map(|bar| left(bar.timer)).min().flatten();
    let seconds = |micros| rounded(usgraph_runtime::time::seconds(micros));
    standing.remark = if let Some(score) = found.score {
        let committed = found.committed.then(|| format!("committed at {}", rounded(found.raw)));
        let momentum = (score != found.raw).then(|| format!("momentum x{}", rounded(score / found.raw)));
        committed.into_iter().chain(momentum).collect::<Vec<_>>().join(", ")
    } else if let Some((text, _)) = standing.conditions.iter().find(|(_, holds)| !holds) {
        format!("`{text}` is false")
    } else if let Some(micros) = evaluator.cooldown.and_then(|cooldown| left(cooldown.slot)) {
        format!("its cooldown has {}s left", seconds(micros))
    } else if let Some(micros) = own_bars.find_map(|bar| left(bar.timer)) {
        format!("it failed, and may retry in {}s", seconds(micros))
    } else if let Some(micros) = soonest.filter(|_| found.raw > threshold) {
        format!("it remembers as many failures as it can, and forgets one in {}s", seconds(micros))
    } else {
        standing.why_too_low(found.raw, threshold)
    };
    standing
}

impl Standing {
    fn without_record(evaluator: &crate::program::Evaluator, list: &str) -> Self {
        Self {
            evaluator: evaluator.name.clone(),
            target: None,
            rank: evaluator.rank,
            weight: 1.0,
            conditions: Vec::new(),
            pairs: Vec::new(),
            score: None,
            raw: 0.0,
            chance: 0.0,
            active: false,
            remark: format!("`{list}` is empty"),
        }
    }

    fn why_too_low(&self, raw: f32, threshold: f32) -> String {
        let pair = |test: fn(&Response) -> bool| self.pairs.iter().find(|pair| test(pair));
        if let Some(pair) = pair(|pair| pair.input.is_nan() || pair.value.is_nan()) {
            format!("`{}: {}` is NaN", pair.input_text, pair.curve_text)
        } else if self.weight.is_nan() || self.weight <= 0.0 {
            format!("its weight is {}", rounded(self.weight))
        } else if let Some(pair) = pair(|pair| pair.value == 0.0).filter(|_| raw == 0.0) {
            format!("`{}: {}` is 0", pair.input_text, pair.curve_text)
        } else {
            format!("{} is not above the threshold of {}", rounded(raw), rounded(threshold))
        }
    }

    /// The evaluator's name, with the record's id if it has one.
    pub fn label(&self) -> String {
        Self::label_of(&self.evaluator, self.target)
    }

    pub fn label_of(evaluator: &str, target: Option<Entity>) -> String {
        target.map_or_else(|| evaluator.to_owned(), |target| format!("{evaluator}[{}]", target.id()))
    }

    fn points(&self) -> f32 {
        self.score.unwrap_or(0.0)
    }
}

/// Sets the chances, and gives the winner.
fn weigh(options: &mut [Standing], pick: Pick, top: f32) -> Option<usize> {
    let rank = options.iter().filter(|option| option.score.is_some()).map(|option| option.rank).max()?;
    let mut candidates: Vec<usize> =
        (0..options.len()).filter(|&at| options[at].score.is_some() && options[at].rank == rank).collect();
    let best = best_of(options, candidates.iter().copied())?;
    let winner = if pick == Pick::First { candidates[0] } else { best };
    if pick != Pick::Weighted {
        options[winner].chance = 1.0;
        return Some(winner);
    }
    let dropped = |at: usize| options[at].points() < top * options[best].points();
    candidates.retain(|&at| !dropped(at));
    if let Some(&kept) = candidates.iter().find(|&&at| options[at].active) {
        options[kept].chance = 1.0;
        return Some(kept);
    }
    let total: f32 = candidates.iter().map(|&at| options[at].points()).sum();
    if total.is_infinite() {
        // No running sum exceeds a share of infinity, which leaves the last candidate.
        candidates.drain(..candidates.len() - 1);
        options[candidates[0]].chance = 1.0;
        return Some(candidates[0]);
    }
    candidates.iter().for_each(|&at| options[at].chance = options[at].points() / total);
    Some(winner)
}

/// The first of the highest scores.
fn best_of(options: &[Standing], among: impl Iterator<Item = usize>) -> Option<usize> {
    among.reduce(|best, next| if options[next].points() > options[best].points() { next } else { best })
}

fn reason(options: &[Standing], at: usize, pick: Pick) -> String {
    let winner = &options[at];
    let (name, score) = (winner.label(), rounded(winner.points()));
    let rivals = || (0..options.len()).filter(|&other| other != at && options[other].score.is_some());
    let peer = best_of(options, rivals().filter(|&other| options[other].rank == winner.rank)).map(|it| &options[it]);
    let Some(strongest) = best_of(options, rivals()).map(|it| &options[it]) else {
        return format!("{name} wins with {score}: nothing else is eligible");
    };
    let outranked =
        || format!("its rank {} is above the rank {} of {}", winner.rank, strongest.rank, strongest.label());
    let Some(peer) = peer else { return format!("{name} wins with {score}: {}", outranked()) };
    let (rival, rival_score) = (peer.label(), rounded(peer.points()));
    let reason = match pick {
        Pick::First => format!("{name} wins as the first candidate, whatever its score"),
        Pick::Weighted if winner.active => format!("{name} stays: a weighted choice keeps a running candidate"),
        Pick::Weighted => format!("it draws at random, and {name} is likeliest, at {:.0}%", winner.chance * 100.0),
        Pick::Best if peer.score == winner.score => format!("{name} ties with {rival} at {score}, and comes first"),
        Pick::Best if rival_score == score => {
            format!("{name} wins with {}, just ahead of {rival} with {}", winner.points(), peer.points())
        }
        Pick::Best => format!("{name} wins with {score}, ahead of {rival} with {rival_score}"),
    };
    if strongest.rank < winner.rank && strongest.points() > winner.points() {
        format!("{reason}; {}", outranked())
    } else {
        reason
    }
}
