//! The game as the interpreter sees it: one agent's blackboard, senses and tasks.

use usgraph_runtime::{Entity, Status, Ticket};

use super::Explanation;
use crate::expr::Word;
use crate::ids::{ChoiceId, EvaluatorId, FactorId, ListId, StepId, TaskId};
use crate::interface::{Cell, Interface, Variable};
use crate::program::Action;

pub trait Game {
    fn read(&self, cell: Cell) -> Word;
    fn write(&mut self, cell: Cell, value: Word);
    fn factor(&self, factor: FactorId) -> f32;
    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record));
    /// `args` has the parts of every parameter.
    fn call(&mut self, task: TaskId, args: &[Word], first: bool, ticket: Ticket) -> Status;
    fn abort(&mut self, task: TaskId, ticket: Ticket);

    fn detail(&self) -> Detail {
        Detail::Scores
    }

    fn observe(&mut self, _event: Event<'_>) {}

    /// Lets a tool put one of the eligible in the place of a choice's own pick, to see what would follow.
    fn overrule(&self, _choice: ChoiceId, _eligible: &[Candidate]) -> Option<Candidate> {
        None
    }
}

pub trait Record {
    fn id(&self) -> Entity;
    fn field(&self, field: u32, part: u8) -> Word;
    fn factor(&self, factor: FactorId) -> f32;

    /// Of an event, in microseconds.
    fn age(&self) -> u64 {
        0
    }

    /// Whether it is an event that a running branch has taken out of its list.
    fn is_taken(&self) -> bool {
        false
    }
}

/// How much a [`Event::Choose`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The pick alone, which lets the interpreter skip what cannot change it.
    Picks,
    /// Every eligible score.
    Scores,
    /// Every condition, input and curve too.
    Everything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Task(TaskId),
    Wait,
    Until,
}

impl Activity {
    pub fn name(self, interface: &Interface) -> &str {
        match self {
            Activity::Task(task) => &interface.tasks[task].name,
            Activity::Wait => "wait",
            Activity::Until => "until",
        }
    }

    /// Each parameter, with its parts among `words`.
    pub fn arguments<'a>(self, interface: &'a Interface, mut words: &'a [Word]) -> Vec<(&'a Variable, &'a [Word])> {
        let Activity::Task(task) = self else { return Vec::new() };
        let params = interface.tasks[task].params.iter();
        params.map_while(|param| Some((param, words.split_off(..usize::from(param.ty.parts()))?))).collect()
    }

    /// None for a step that the game's tools do not show as a task.
    pub fn of(action: &Action) -> Option<Self> {
        match action {
            Action::Task(call) => Some(Activity::Task(call.task)),
            Action::Wait(_) => Some(Activity::Wait),
            Action::Until(_) => Some(Activity::Until),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A choice was scored, on entry or in a rethink.
    Choose {
        choice: ChoiceId,
        /// None if nothing was eligible.
        picked: Option<&'a Candidate>,
        /// Of every rank, in source order and then list order.
        eligible: &'a [Candidate],
        /// Empty without [`Detail::Everything`].
        explanations: &'a [Explanation],
        /// As the scoring read it.
        brain: &'a [Word],
    },
    Start(StepId, Activity),
    /// For a task that was finished by its ticket, this opens the next tick.
    Finish(StepId, Activity, bool),
    Abort(StepId, Activity),
}

/// An eligible evaluator, with its record if it has `each`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub evaluator: EvaluatorId,
    pub record: Option<Entity>,
    pub score: f32,
    /// Its offer's.
    pub rank: i32,
    pub(super) raw: f32,
    /// How many were found before it.
    pub(super) order: usize,
    /// Where the values of its `into` start.
    pub(super) into: usize,
}
