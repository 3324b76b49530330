//! The ticks that have been read, by agent, within a budget of memory.

use std::collections::{HashMap, HashSet, VecDeque};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;

use serde::Deserialize;
use usgraph_live::recording::{Frame, Player};
use usgraph_live::trace::{Branch, Graph, Record, Tick, Value, Values};

use super::marks::marks;

/// Past this many bytes, the oldest ticks go.
const BUDGET: usize = 512 << 20;
/// About what a moment takes beside its own bytes.
const OVERHEAD: usize = 128;
/// How many lists of marks are kept for sharing.
const SHARED_MARKS: usize = 10_000;

#[derive(Default)]
pub struct Recording {
    pub agents: Vec<Agent>,
    /// Ticks that the game could not send, and ticks that we have let go of.
    pub lost: u64,
    pub dropped: u64,
    /// Ticks in which the game did otherwise than the interpreter.
    pub mismatches: u64,
    /// Set once nothing more will come, with what there is to say about that.
    pub ended: Option<String>,
    /// Set while no game is there, with what there is to say about that.
    pub waiting: Option<String>,
    socket: Option<TcpStream>,
    graphs: HashMap<String, Arc<Graph>>,
    /// By graph, and then by name.
    numbers: HashMap<String, HashMap<String, usize>>,
    marks: HashSet<Arc<[String]>>,
    /// How many moments there have been, and how many of those as the game last connected.
    pub turns: u64,
    connected: u64,
    /// The turn before which moments have been let go of.
    kept: u64,
    bytes: usize,
}

#[derive(Clone)]
pub struct Agent {
    pub name: String,
    pub graph: Arc<Graph>,
    /// The index of the first moment that is still here. Indexes stay good as old moments go.
    pub first: usize,
    /// Never empty.
    moments: VecDeque<Moment>,
}

/// What an agent is in the middle of.
#[derive(Default)]
pub struct Doing {
    pub active: Vec<Branch>,
    pub running: Vec<String>,
}

/// A tick, in a form that takes far less room.
#[derive(Clone)]
pub enum Stored {
    Json(Arc<[u8]>),
    Frame(Frame),
}

#[derive(Clone)]
pub struct Moment {
    pub stored: Stored,
    /// Its place among the moments of all agents.
    pub turn: u64,
    pub tick: u64,
    pub time: f64,
    pub graph: Arc<Graph>,
    pub doing: Arc<Doing>,
    pub marks: Arc<[String]>,
}

impl Moment {
    fn size(&self) -> usize {
        OVERHEAD
            + match &self.stored {
                Stored::Json(json) => json.len(),
                Stored::Frame(frame) => frame.size(),
            }
    }

    fn stands_alone(&self) -> bool {
        !matches!(&self.stored, Stored::Frame(frame) if !frame.is_keyframe())
    }
}

impl Agent {
    pub fn at(&self, index: usize) -> &Moment {
        &self.moments[index - self.first]
    }

    pub fn end(&self) -> usize {
        self.first + self.moments.len()
    }

    pub fn clamp(&self, index: usize) -> usize {
        index.clamp(self.first, self.end() - 1)
    }

    /// None stands for all.
    pub fn window(&self, window: Option<[usize; 2]>) -> [usize; 2] {
        let [from, to] = window.unwrap_or([0, usize::MAX]).map(|index| self.clamp(index));
        [from, to.max(from)]
    }

    /// The index of its first moment that is not before this turn.
    pub fn since(&self, turn: u64) -> usize {
        self.first + self.moments.partition_point(|moment| moment.turn < turn)
    }

    /// The nearest moment up to this one that can be played without those before it.
    fn start_for(&self, index: usize) -> usize {
        (self.first..=index).rfind(|&index| self.at(index).stands_alone()).unwrap_or(self.first)
    }
}

/// Gives one agent's ticks, fastest in their order.
#[derive(Default)]
pub struct Cursor {
    player: Option<Player>,
    /// The index after the one that the player is at.
    next: usize,
}

impl Cursor {
    /// Readies it for another agent.
    pub fn forget(&mut self) {
        self.next = 0;
    }

    pub fn tick(&mut self, agent: &Agent, index: usize) -> Option<Tick> {
        match &agent.at(index).stored {
            Stored::Json(json) => serde_json::from_slice(json).ok(),
            Stored::Frame(_) => self.go(agent, index).map(Player::tick),
        }
    }

    /// Some of the keys as a tick began.
    pub fn keys(&mut self, agent: &Agent, index: usize, names: &[String]) -> Vec<Option<Value>> {
        #[derive(Default, Deserialize)]
        struct Keys {
            blackboard: Values,
        }
        if let Stored::Json(json) = &agent.at(index).stored {
            let Keys { blackboard } = serde_json::from_slice(json).unwrap_or_default();
            return names.iter().map(|name| blackboard.get(name).cloned()).collect();
        }
        let player = self.go(agent, index);
        names.iter().map(|name| player.as_ref()?.key(name)).collect()
    }

    fn go(&mut self, agent: &Agent, index: usize) -> Option<&mut Player> {
        let going_on = |at: usize| (at == self.next && at > agent.first) || agent.at(at).stands_alone();
        for at in (agent.first..=index).rfind(|&at| going_on(at))?..=index {
            let Stored::Frame(frame) = &agent.at(at).stored else { return None };
            self.player.get_or_insert_with(|| Player::of(frame)).pass(frame);
        }
        self.next = index + 1;
        self.player.as_mut()
    }
}

impl Recording {
    pub fn connected(&mut self, socket: TcpStream) {
        (self.socket, self.waiting, self.connected) = (Some(socket), None, self.turns);
    }

    /// A copy of one agent for a window, to work on while more is read.
    pub fn excerpt(&self, agent: usize, window: Option<[usize; 2]>) -> Option<(Agent, [usize; 2])> {
        let agent = self.agents.get(agent)?;
        let [from, to] = agent.window(window);
        let first = agent.start_for(from);
        let moments = (first..=to).map(|index| agent.at(index).clone()).collect();
        Some((Agent { name: agent.name.clone(), graph: agent.graph.clone(), first, moments }, [from, to]))
    }

    /// A recording's tick comes with its frame, and perhaps with how the game differed from the interpreter.
    pub fn push(&mut self, record: Record, frame: Option<Frame>, mismatch: Option<&str>) {
        match record {
            Record::Graph(graph) => drop(self.graphs.insert(graph.name.clone(), Arc::new(graph))),
            Record::Lost(count) => self.lost = self.lost.saturating_add(count),
            Record::Tick(tick) => self.tick(*tick, frame, mismatch),
            _ => {}
        }
    }

    fn tick(&mut self, tick: Tick, frame: Option<Frame>, mismatch: Option<&str>) {
        let stored = frame.map(Stored::Frame).or_else(|| Some(Stored::Json(serde_json::to_vec(&tick).ok()?.into())));
        let (Some(graph), Some(stored)) = (self.graphs.get(&tick.graph).cloned(), stored) else {
            self.lost = self.lost.saturating_add(1);
            return;
        };
        let number = self.number(&tick, &graph);
        let agent = &mut self.agents[number];
        let last = agent.moments.back();
        let restarted = last.is_some_and(|last| last.turn < self.connected);
        let before = last.filter(|_| !restarted).map(|last| last.doing.clone()).unwrap_or_default();
        let mut marks = marks(&before.active, &tick);
        marks.splice(..0, restarted.then(|| "note:the game connected again".to_owned()));
        marks.extend(mismatch.map(|mismatch| format!("note:{mismatch}")));
        self.mismatches += u64::from(mismatch.is_some());
        let marks = self.marks.get(&marks[..]).cloned().unwrap_or_else(|| {
            if self.marks.len() == SHARED_MARKS {
                self.marks.clear();
            }
            let marks = Arc::<[String]>::from(marks);
            self.marks.insert(marks.clone());
            marks
        });
        let running = Vec::from_iter(tick.running.into_iter().chain(tick.also_running));
        let same = before.active == tick.active && before.running == running;
        let doing = if same { before } else { Arc::new(Doing { active: tick.active, running }) };
        agent.graph = graph.clone();
        let moment = Moment { stored, turn: self.turns, tick: tick.tick, time: tick.time, graph, doing, marks };
        (self.turns, self.bytes) = (self.turns + 1, self.bytes + moment.size());
        agent.moments.push_back(moment);
        if self.bytes > BUDGET && self.turns.is_multiple_of(256) {
            self.shrink();
        }
    }

    fn number(&mut self, tick: &Tick, graph: &Arc<Graph>) -> usize {
        if let Some(&number) = self.numbers.get(&tick.graph).and_then(|numbers| numbers.get(&tick.agent)) {
            return number;
        }
        let name = tick.agent.clone();
        self.numbers.entry(tick.graph.clone()).or_default().insert(name.clone(), self.agents.len());
        self.agents.push(Agent { name, graph: graph.clone(), first: 0, moments: VecDeque::new() });
        self.agents.len() - 1
    }

    /// Lets go of about the oldest sixteenth.
    fn shrink(&mut self) {
        self.kept += (self.turns - self.kept) / 16;
        for agent in &mut self.agents {
            let start = agent.start_for(agent.clamp(agent.since(self.kept)));
            for moment in agent.moments.drain(..start - agent.first) {
                (self.bytes, self.dropped) = (self.bytes - moment.size(), self.dropped + 1);
            }
            agent.first = start;
        }
    }
}

impl Drop for Recording {
    /// Wakes a reader that waits for a paused game.
    fn drop(&mut self) {
        self.socket.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }
}
