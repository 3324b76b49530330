//! What a game does to a crowd of agents, as plain data.
//!
//! At the start keys have their defaults, the game's factors are 0, lists are empty, and every task has
//! [`Behaviour::QUICK`]. In each turn every agent gets its orders, and then every agent ticks.

use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::{FactorId, ListId, TaskId};
use usgraph_compiler::interface::Cell;

#[derive(Clone, Debug, Default)]
pub struct Script {
    /// One an agent.
    pub seeds: Vec<u64>,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub dt: f32,
    /// For each agent.
    pub orders: Vec<Vec<Order>>,
}

#[derive(Clone, Debug)]
pub enum Order {
    Write(Cell, Word),
    Factor(FactorId, f32),
    /// Replaces the list. A record is its id, the parts of its fields, and then a float for each of the game's factors.
    List(ListId, Vec<Vec<Word>>),
    Behave(TaskId, Behaviour),
    /// With the latest ticket that the agent's tasks have seen (0 at first), less `age`, wrapping.
    Finish {
        success: bool,
        age: u32,
    },
    Abort,
    Rethink,
    /// An event by its position among the interface's, with the parts of its fields.
    Send(usize, Vec<Word>),
}

/// What a task does.
#[derive(Clone, Copy, Debug)]
pub struct Behaviour {
    /// It ends in the first call that is at least this one since it started, counted from 1.
    pub calls: u64,
    pub success: bool,
    /// Written in each call, and in its abort.
    pub write: Option<(Cell, Word)>,
}

impl Behaviour {
    pub const QUICK: Self = Self { calls: 1, success: true, write: None };
}

impl Script {
    /// For drivers: the counts of agents and of turns, and the seeds; then for each turn the bits of `dt`, and for each
    /// agent its count of orders and their words.
    pub fn words(&self) -> Vec<u64> {
        let mut words = vec![self.seeds.len() as u64, self.turns.len() as u64];
        words.extend(&self.seeds);
        for turn in &self.turns {
            words.push(turn.dt.to_bits().into());
            for orders in &turn.orders {
                words.push(orders.len() as u64);
                words.extend(orders.iter().flat_map(Order::words));
            }
        }
        words
    }
}

impl Order {
    fn words(&self) -> Vec<u64> {
        let write = |cell: Cell, value: Word| [cell.key.0.into(), cell.part.into(), value.0];
        match self {
            Order::Write(cell, value) => [0].into_iter().chain(write(*cell, *value)).collect(),
            Order::Factor(factor, value) => vec![1, factor.0.into(), value.to_bits().into()],
            Order::List(list, records) => {
                let head = [2, list.0.into(), records.len() as u64, records.first().map_or(0, Vec::len) as u64];
                head.into_iter().chain(records.iter().flatten().map(|word| word.0)).collect()
            }
            Order::Behave(task, behaviour) => {
                let head =
                    [3, task.0.into(), behaviour.calls, behaviour.success.into(), behaviour.write.is_some().into()];
                head.into_iter().chain(behaviour.write.map_or([0; 3], |(cell, value)| write(cell, value))).collect()
            }
            Order::Finish { success, age } => vec![4, (*success).into(), (*age).into()],
            Order::Abort => vec![5],
            Order::Rethink => vec![6],
            Order::Send(event, parts) => {
                [7, *event as u64, parts.len() as u64].into_iter().chain(parts.iter().map(|it| it.0)).collect()
            }
        }
    }
}
