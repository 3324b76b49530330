//! Plays a script on a crowd of any generated graph, and logs it as `usgraph_tests::log` describes.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

pub use usgraph_runtime::{Entity, Name, Rotator, Score, Status, Step, Ticket, Vec3, lanes};

/// Room for the whole crowd's calls in one turn.
const TURN_WORDS: usize = 1 << 17;

/// The brains and blackboards of one graph.
pub trait Crowd {
    fn join(&mut self, seed: u64);
    fn write(&mut self, agent: usize, write: Write);
    /// Gives a `Vec` of the list's records.
    fn typed(&self, list: usize, records: &[Vec<u64>]) -> Box<dyn Any>;
    fn tick(&mut self, agent: usize, game: &mut Game, dt: f32) -> Status;
    fn tick_all(&mut self, game: &mut Game, dt: f32);
    fn abort(&mut self, agent: usize, game: &mut Game);
    fn rethink(&mut self, agent: usize);
    fn send(&mut self, agent: usize, event: u64, parts: &[u64]);
    fn finish(&mut self, agent: usize, ticket: Ticket, success: bool) -> bool;
    fn keys(&self, agent: usize, log: &mut Vec<u64>);
    fn explain(&self, agent: usize, game: &Game, report: &mut dyn FnMut(Score));
}

/// A key, its part and a word.
pub type Write = [u64; 3];

pub struct Agent {
    factors: Vec<f32>,
    lists: Vec<Vec<Vec<u64>>>,
    typed: Vec<Box<dyn Any>>,
    behaviours: Vec<(u64, bool, Option<Write>)>,
    calls: Vec<u64>,
    ticket: u32,
}

pub struct Game {
    agents: Vec<Agent>,
    log: Vec<u64>,
}

pub fn float(word: u64) -> f32 {
    f32::from_bits(word as u32)
}

pub fn bits(value: f32) -> u64 {
    // An optimiser that sees where a NaN comes from may take any NaN for `f32::NAN`, and drop the test.
    let value = core::hint::black_box(value);
    if value.is_nan() { f32::NAN } else { value }.to_bits().into()
}

fn hash(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

pub fn line(log: &mut Vec<u64>, head: &[u64], rest: &[u64]) {
    log.push((head.len() + rest.len()) as u64);
    log.extend(head);
    log.extend(rest);
}

impl Game {
    pub fn factor(&self, agent: usize, factor: usize) -> f32 {
        self.agents[agent].factors[factor]
    }

    pub fn records(&self, agent: usize, list: usize) -> &[Vec<u64>] {
        &self.agents[agent].lists[list]
    }

    pub fn typed<Record: 'static>(&self, agent: usize, list: usize) -> &[Record] {
        self.agents[agent].typed[list].downcast_ref::<Vec<Record>>().unwrap()
    }

    /// Logs a call, and gives the task's answer and what it writes.
    pub fn call(&mut self, agent: usize, task: usize, first: bool, ticket: Ticket, args: &[u64]) -> (Status, Option<Write>) {
        line(&mut self.log, &[0, agent as u64, task as u64, first.into(), ticket.to_bits().into()], args);
        let agent = &mut self.agents[agent];
        agent.calls[task] = if first { 1 } else { agent.calls[task] + 1 };
        agent.ticket = agent.ticket.max(ticket.to_bits());
        let (calls, success, write) = agent.behaviours[task];
        let ending = if success { Status::Success } else { Status::Failure };
        (if agent.calls[task] < calls { Status::Running } else { ending }, write)
    }

    pub fn aborted(&mut self, agent: usize, task: usize, ticket: Ticket) -> Option<Write> {
        line(&mut self.log, &[1, agent as u64, task as u64, ticket.to_bits().into()], &[]);
        self.agents[agent].behaviours[task].2
    }

    fn obey(&mut self, crowd: &mut dyn Crowd, agent: usize, next: &mut dyn FnMut() -> u64) {
        match next() {
            0 => crowd.write(agent, [next(), next(), next()]),
            1 => {
                let factor = next() as usize;
                self.agents[agent].factors[factor] = float(next());
            }
            2 => {
                let (list, count, width) = (next() as usize, next(), next());
                self.agents[agent].lists[list] = (0..count).map(|_| (0..width).map(|_| next()).collect()).collect();
                self.agents[agent].typed[list] = crowd.typed(list, self.records(agent, list));
            }
            3 => {
                let task = next() as usize;
                let behaviour = (next(), next() != 0, (next() != 0).then_some([next(), next(), next()]));
                self.agents[agent].behaviours[task] = behaviour;
            }
            4 => {
                let (success, ticket) = (next() != 0, self.agents[agent].ticket.wrapping_sub(next() as u32));
                let taken = crowd.finish(agent, Ticket::from_bits(ticket), success);
                line(&mut self.log, &[2, agent as u64, taken.into()], &[]);
            }
            5 => crowd.abort(agent, self),
            6 => crowd.rethink(agent),
            _ => {
                let (event, count) = (next(), next());
                crowd.send(agent, event, &(0..count).map(|_| next()).collect::<Vec<_>>());
            }
        }
    }

    fn report(&mut self, crowd: &dyn Crowd, agent: usize) {
        let mut log = core::mem::take(&mut self.log);
        crowd.keys(agent, &mut log);
        crowd.explain(agent, self, &mut |found| {
            let (target, score) = (Entity::to_word(found.target), found.score.map_or(0, bits));
            let head = [5, agent as u64, hash(found.choice), hash(found.evaluator), target, score, found.picked.into()];
            let mut rest = Vec::from([hash(found.list.unwrap_or(""))]);
            rest.extend(found.pairs.iter().flat_map(|pair| [bits(pair.input), bits(pair.value)]));
            line(&mut log, &head, &rest);
        });
        self.log = log;
    }
}

/// Gives the log, and how often ticking allocated. The script starts with the counts of factors, lists and tasks.
pub fn play(crowd: &mut dyn Crowd, script: &[u8], together: bool, allocations: fn(&mut dyn FnMut()) -> u64) -> (Vec<u64>, u64) {
    let mut words = script.chunks_exact(8).map(|bytes| u64::from_le_bytes(bytes.try_into().unwrap()));
    let mut next = || words.next().unwrap();
    let [factors, lists, tasks, agents, turns] = [(); 5].map(|()| next() as usize);
    let agent = |_| Agent {
        factors: alloc::vec![0.0; factors],
        lists: alloc::vec![Vec::new(); lists],
        typed: (0..lists).map(|list| crowd.typed(list, &[])).collect(),
        behaviours: alloc::vec![(1, true, None); tasks],
        calls: alloc::vec![0; tasks],
        ticket: 0,
    };
    let (mut game, mut allocated) = (Game { agents: (0..agents).map(agent).collect(), log: Vec::new() }, 0);
    (0..agents).for_each(|_| crowd.join(next()));
    for _ in 0..turns {
        let dt = float(next());
        for agent in 0..agents {
            (0..next()).for_each(|_| game.obey(crowd, agent, &mut next));
        }
        game.log.reserve(TURN_WORDS);
        let mut statuses = Vec::with_capacity(agents);
        allocated += allocations(&mut || {
            if together {
                crowd.tick_all(&mut game, dt);
            } else {
                statuses.extend((0..agents).map(|agent| crowd.tick(agent, &mut game, dt)));
            }
        });
        for agent in 0..agents {
            if let Some(&status) = statuses.get(agent) {
                line(&mut game.log, &[3, agent as u64, status as u64], &[]);
            }
            game.report(crowd, agent);
        }
    }
    (game.log, allocated)
}

/// The crowd of the graph `graph`, beside its functions `write`, `typed`, `keys` and `send`.
macro_rules! crowd {
    () => {
        #[derive(Default)]
        pub struct Agents(Vec<graph::Brain>, Vec<graph::Blackboard>);

        impl Crowd for Agents {
            fn join(&mut self, seed: u64) {
                self.0.push(graph::Brain::new(seed));
                self.1.push(graph::Blackboard::default());
            }

            fn write(&mut self, agent: usize, word: Write) {
                write(&mut self.1[agent], Some(word));
            }

            fn typed(&self, list: usize, records: &[Vec<u64>]) -> Box<dyn Any> {
                typed(list, records)
            }

            fn tick(&mut self, agent: usize, game: &mut Game, dt: f32) -> Status {
                self.0[agent].tick_as(agent, &mut self.1[agent], game, dt)
            }

            fn tick_all(&mut self, game: &mut Game, dt: f32) {
                graph::tick_all(&mut self.0, &mut self.1, game, dt);
            }

            fn abort(&mut self, agent: usize, game: &mut Game) {
                self.0[agent].abort_as(agent, &mut self.1[agent], game);
            }

            fn rethink(&mut self, agent: usize) {
                self.0[agent].rethink();
            }

            fn send(&mut self, agent: usize, event: u64, parts: &[u64]) {
                send(&mut self.0[agent], event, parts);
            }

            fn finish(&mut self, agent: usize, ticket: Ticket, success: bool) -> bool {
                self.0[agent].finish(ticket, success)
            }

            fn keys(&self, agent: usize, log: &mut Vec<u64>) {
                line(log, &[4, agent as u64], &keys(&self.1[agent]));
                line(log, &[7, agent as u64], &self.0[agent].slots_for_test());
                for (task, ticket) in self.0[agent].all_running() {
                    let task = graph::Task::ALL.iter().position(|known| *known == task).unwrap();
                    line(log, &[6, agent as u64, task as u64, ticket.to_bits().into()], &[]);
                }
            }

            fn explain(&self, agent: usize, game: &Game, report: &mut dyn FnMut(Score)) {
                self.0[agent].explain_as(agent, &self.1[agent], game, report);
            }
        }
    };
}
