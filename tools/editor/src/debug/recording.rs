//! The ticks that have been read, by agent, within a budget of memory.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use usgraph_live::trace::{Branch, Event, Graph, Record, Tick};

/// Past this many bytes, the oldest ticks go.
const BUDGET: usize = 512 << 20;
/// About what a moment takes beside its JSON.
const OVERHEAD: usize = 256;

#[derive(Default)]
pub struct Recording {
    pub agents: Vec<Agent>,
    /// Ticks that the game could not send, and ticks that we have let go of.
    pub lost: u64,
    pub dropped: u64,
    /// Set once nothing more will come, with what there is to say about that.
    pub ended: Option<String>,
    graphs: HashMap<String, Arc<Graph>>,
    numbers: HashMap<(String, String), usize>,
    /// The agent of each moment, oldest first.
    order: VecDeque<usize>,
    bytes: usize,
}

pub struct Agent {
    pub name: String,
    pub graph: Arc<Graph>,
    /// The index of the first moment that is still here. Indexes stay good as old moments go.
    pub first: usize,
    pub moments: VecDeque<Moment>,
    /// The moment in which each choice was last scored.
    scored: HashMap<String, usize>,
}

/// What an agent is in the middle of.
#[derive(Default, PartialEq)]
pub struct Doing {
    pub active: Vec<Branch>,
    pub running: Option<String>,
}

pub struct Moment {
    /// The tick, which takes several times less room so.
    json: Box<[u8]>,
    pub time: f64,
    pub graph: Arc<Graph>,
    pub doing: Arc<Doing>,
    /// For each active branch, the moment in which its choice was last scored.
    pub scored: Box<[Option<usize>]>,
    /// What began, for breakpoints: `enter:CHOICE`, `enter:CHOICE.EVALUATOR`, `start:TASK`, and `start:TASK@BRANCH`
    /// for each branch that holds the task. A fallback is the branch `CHOICE.`.
    pub marks: Box<[String]>,
}

impl Moment {
    pub fn tick(&self) -> Option<Tick> {
        serde_json::from_slice(&self.json).ok()
    }
}

impl Agent {
    pub fn moment(&self, index: usize) -> Option<&Moment> {
        self.moments.get(index.checked_sub(self.first)?)
    }

    pub fn end(&self) -> usize {
        self.first + self.moments.len()
    }

    fn push(&mut self, tick: &Tick, json: Box<[u8]>) {
        let before = self.moments.back().map(|moment| moment.doing.clone()).unwrap_or_default();
        for event in &tick.events {
            if let Event::Choose { branch, .. } = event {
                self.scored.insert(branch.choice.clone(), self.end());
            }
        }
        let doing = Doing { active: tick.active.clone(), running: tick.running.clone() };
        self.moments.push_back(Moment {
            json,
            time: tick.time,
            graph: self.graph.clone(),
            scored: tick.active.iter().map(|branch| self.scored.get(&branch.choice).copied()).collect(),
            marks: marks(&before.active, tick).into(),
            doing: if *before == doing { before } else { Arc::new(doing) },
        });
    }
}

/// A rethink that keeps its pick begins nothing, so this follows the active branches through the tick.
fn marks(before: &[Branch], tick: &Tick) -> Vec<String> {
    let name = |branch: &Branch| format!("{}.{}", branch.choice, branch.picked.as_deref().unwrap_or_default());
    let mut active: Vec<&Branch> = before.iter().collect();
    let mut marks = Vec::new();
    for event in &tick.events {
        match event {
            Event::Choose { branch, .. } => {
                match active.iter().position(|old| old.choice == branch.choice) {
                    Some(level) if active[level] == branch => continue,
                    Some(level) => active.truncate(level),
                    None => marks.push(format!("enter:{}", branch.choice)),
                }
                marks.push(format!("enter:{}", name(branch)));
                active.push(branch);
            }
            Event::Start { task, .. } => {
                marks.push(format!("start:{task}"));
                marks.extend(active.iter().map(|branch| format!("start:{task}@{}", name(branch))));
            }
            _ => {}
        }
    }
    marks
}

impl Recording {
    pub fn push(&mut self, record: Record) {
        match record {
            Record::Graph(graph) => drop(self.graphs.insert(graph.name.clone(), Arc::new(graph))),
            Record::Lost(count) => self.lost = self.lost.saturating_add(count),
            Record::Tick(tick) => self.tick(&tick),
            _ => {}
        }
    }

    fn tick(&mut self, tick: &Tick) {
        let (Some(graph), Ok(json)) = (self.graphs.get(&tick.graph), serde_json::to_vec(tick)) else {
            self.lost = self.lost.saturating_add(1);
            return;
        };
        let number = *self.numbers.entry((tick.graph.clone(), tick.agent.clone())).or_insert_with(|| {
            let (name, graph) = (tick.agent.clone(), graph.clone());
            self.agents.push(Agent { name, graph, first: 0, moments: VecDeque::new(), scored: HashMap::new() });
            self.agents.len() - 1
        });
        self.bytes += json.len() + OVERHEAD;
        self.order.push_back(number);
        self.agents[number].graph = graph.clone();
        self.agents[number].push(tick, json.into());
        self.shrink_to(BUDGET);
    }

    fn shrink_to(&mut self, budget: usize) {
        while self.bytes > budget
            && let Some(oldest) = self.order.pop_front()
        {
            let agent = &mut self.agents[oldest];
            self.bytes -= agent.moments.pop_front().map_or(0, |moment| moment.json.len() + OVERHEAD);
            agent.first += 1;
            self.dropped += 1;
        }
    }
}
