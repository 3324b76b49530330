//! Counts what a report shows, a record at a time, so that no trace has to fit in memory.

use std::collections::{BTreeMap, HashMap, VecDeque};

use usgraph_live::trace::{Branch, Event, Outcome, Record, Score, Tick};

use super::timeline::Timeline;
use crate::traces::{self, FALLBACK};

/// Going back to a pick within this many seconds of leaving it is a reversal.
pub const REVERSAL: f64 = 1.0;
/// An agent dithers when it makes this many reversals in a row.
pub const DITHER: u64 = 2;
/// How many agents of a choice get a timeline.
const TIMELINES: usize = 8;
/// How many scorings a plot of dithering shows.
const SCORINGS: usize = 60;

#[derive(Default)]
pub struct Tally {
    pub graphs: BTreeMap<String, Graph>,
    pub lost: u64,
    file: Option<String>,
    /// By graph and name, in the file that is being read.
    agents: HashMap<(String, String), Agent>,
}

#[derive(Default)]
pub struct Graph {
    pub agents: usize,
    pub ticks: u64,
    /// Of all agents together.
    pub seconds: f64,
    pub choices: Vec<Choice>,
}

#[derive(Default)]
pub struct Choice {
    pub name: String,
    pub options: Vec<Usage>,
    pub switches: u64,
    /// By the two options, the lower first. They are the same where the agent went between targets.
    pub dithers: BTreeMap<[usize; 2], Dither>,
    pub timelines: Vec<Timeline>,
}

#[derive(Default)]
pub struct Usage {
    pub name: String,
    pub seconds: f64,
    /// How many times its branch started.
    pub picks: u64,
    pub best: Option<f32>,
    /// A recording lacks some of its scores.
    pub unasked: bool,
}

#[derive(Default)]
pub struct Dither {
    pub reversals: u64,
    /// The longest run of reversals, whose agent and scores are kept.
    pub longest: u64,
    pub agent: String,
    pub picks: [Pick; 2],
    pub scores: Vec<(f64, [Option<f32>; 2])>,
}

/// An option and its target.
pub type Pick = (usize, Option<u64>);

#[derive(Default)]
struct Agent {
    label: String,
    next_tick: u64,
    active: Vec<Branch>,
    in_arms: bool,
    choices: HashMap<usize, History>,
}

/// One agent at one choice.
#[derive(Default)]
struct History {
    current: Option<Pick>,
    /// The pick before it, and when that was left.
    previous: Option<(Pick, f64)>,
    reversals: u64,
    scorings: VecDeque<(f64, Vec<(Pick, f32)>)>,
    timeline: Option<usize>,
}

fn place<T: Default>(items: &mut Vec<T>, wanted: &str, name: fn(&mut T) -> &mut String) -> usize {
    items.iter_mut().position(|item| name(item) == wanted).unwrap_or_else(|| {
        let mut item = T::default();
        wanted.clone_into(name(&mut item));
        items.push(item);
        items.len() - 1
    })
}

impl Tally {
    /// Agents of different files are different agents. `label` tells them apart.
    pub fn begin_file(&mut self, label: Option<String>) {
        self.file = label;
        self.agents.clear();
    }

    pub fn ticks(&self) -> u64 {
        self.graphs.values().map(|graph| graph.ticks).sum()
    }

    pub fn take(&mut self, record: Record) {
        match record {
            Record::Graph(described) => {
                let graph = self.graphs.entry(described.name).or_default();
                for choice in described.choices {
                    let index = graph.choice(&choice.name);
                    let names = choice.evaluators.iter().map(|it| &*it.name).chain(choice.fallback.then_some(FALLBACK));
                    names.for_each(|name| _ = graph.choices[index].option(name));
                }
            }
            Record::Tick(tick) => self.tick(*tick),
            Record::Lost(count) => self.lost = self.lost.saturating_add(count),
            _ => {}
        }
    }

    fn tick(&mut self, tick: Tick) {
        let graph = self.graphs.entry(tick.graph.clone()).or_default();
        let agent = self.agents.entry((tick.graph, tick.agent)).or_insert_with_key(|(_, name)| {
            graph.agents += 1;
            let label = self.file.as_ref().map_or(name.clone(), |file| format!("{name} in {file}"));
            Agent { label, ..Agent::default() }
        });
        let before = std::mem::replace(&mut agent.active, tick.active);
        if tick.status == Outcome::Aborted {
            return;
        }
        if std::mem::replace(&mut agent.next_tick, tick.tick.saturating_add(1)) != tick.tick {
            // What happened in a gap is not known, so nothing is a switch across it.
            agent.choices.values_mut().for_each(|it| *it = History { timeline: it.timeline, ..History::default() });
        }
        let dt = if tick.dt.0.is_finite() { f64::from(tick.dt.0.max(0.0)) } else { 0.0 };
        (graph.ticks, graph.seconds) = (graph.ticks + 1, graph.seconds + dt);

        // A tick's time goes to the last pick of each choice, even if its branch was over at once.
        let lasting = if tick.status == Outcome::Running { &agent.active } else { &before };
        let mut held: BTreeMap<usize, &Branch> = lasting.iter().map(|it| (graph.choice(&it.choice), it)).collect();
        // Among arms, one's tasks come before the next one's rethinks.
        let in_arms = std::mem::replace(&mut agent.in_arms, !tick.also_running.is_empty());
        let mut rethinking = true;
        for event in &tick.events {
            let Event::Choose { branch, scores, .. } = event else {
                rethinking &= matches!(event, Event::Finish { .. }) && tick.brain.finished().is_some();
                continue;
            };
            let index = graph.choice(&branch.choice);
            let (choice, history) = (&mut graph.choices[index], agent.choices.entry(index).or_default());
            rethinking &= before.contains(branch);
            let pick = (choice.option(traces::option(branch)), branch.target);
            choice.options[pick.0].picks += u64::from(if in_arms { !before.contains(branch) } else { !rethinking });
            choice.note_scores(history, tick.time, scores);
            choice.note_pick(history, tick.time, pick, &agent.label);
            held.insert(index, branch);
        }
        for (index, branch) in held {
            let (choice, history) = (&mut graph.choices[index], agent.choices.entry(index).or_default());
            let option = choice.option(traces::option(branch));
            choice.options[option].seconds += dt;
            choice.note_stay(history, option, [tick.time, tick.time + dt], &agent.label);
        }
    }
}

impl Graph {
    fn choice(&mut self, name: &str) -> usize {
        place(&mut self.choices, name, |choice| &mut choice.name)
    }
}

impl Choice {
    fn option(&mut self, name: &str) -> usize {
        place(&mut self.options, name, |option| &mut option.name)
    }

    fn note_scores(&mut self, history: &mut History, time: f64, scores: &[Score]) {
        let eligible = scores.iter().filter_map(|it| {
            let option = self.option(&it.evaluator);
            self.options[option].unasked |= !it.unasked.is_empty();
            let score = it.score?.0;
            let best = &mut self.options[option].best;
            *best = Some(best.map_or(score, |best| best.max(score)));
            Some(((option, it.target), score))
        });
        history.scorings.push_back((time, eligible.collect()));
        if history.scorings.len() > SCORINGS {
            history.scorings.pop_front();
        }
    }

    fn note_pick(&mut self, history: &mut History, time: f64, pick: Pick, agent: &str) {
        let Some(left) = history.current.replace(pick).filter(|&current| current != pick) else { return };
        self.switches += 1;
        let back =
            history.previous.replace((left, time)).is_some_and(|(it, since)| it == pick && time - since <= REVERSAL);
        history.reversals = if back { history.reversals + 1 } else { 0 };
        if history.reversals < DITHER {
            return;
        }
        let picks = [left.min(pick), left.max(pick)];
        let dither = self.dithers.entry(picks.map(|pick| pick.0)).or_default();
        dither.reversals += if history.reversals == DITHER { DITHER } else { 1 };
        if history.reversals > dither.longest {
            let score = |scores: &[(Pick, f32)], pick| scores.iter().find(|it| it.0 == pick).map(|it| it.1);
            dither.scores =
                history.scorings.iter().map(|(time, all)| (*time, picks.map(|it| score(all, it)))).collect();
            (dither.longest, dither.agent, dither.picks) = (history.reversals, agent.to_owned(), picks);
        }
    }

    fn note_stay(&mut self, history: &mut History, option: usize, stay: [f64; 2], agent: &str) {
        if history.timeline.is_none() && self.timelines.len() < TIMELINES {
            history.timeline = Some(self.timelines.len());
            self.timelines.push(Timeline::new(agent));
        }
        if let Some(index) = history.timeline {
            self.timelines[index].note(option, stay);
        }
    }
}
