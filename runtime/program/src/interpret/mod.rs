//! The interpreter: the reference for what a program does.

mod choose;
mod explain;
mod game;
mod inbox;
mod lanes;
mod steps;
mod tick;
mod values;

use std::sync::Arc;

pub use explain::Explanation;
pub use game::{Activity, Candidate, Detail, Event, Game, Record};
pub use lanes::{Crowd, Engine, LANES};
use usgraph_runtime::{Entity, Status, Ticket};

use self::choose::Candidates;
use self::values::Values;
use crate::expr::Word;
use crate::ids::{ChoiceId, ExprId, FrameId, Id, ListId, SlotId, StepId, TaskId};
use crate::program::{Action, Finished, Program, Strand};

/// A word for each of a program's slots.
pub type Brain = Vec<Word>;

/// Runs any number of brains of one program. It allocates only for [`Detail::Everything`], and when a list is longer
/// than any before it.
#[derive(Clone, Debug)]
pub struct Interpreter {
    program: Arc<Program>,
    scratch: Scratch,
}

#[derive(Clone, Debug)]
struct Scratch {
    values: Values,
    candidates: Candidates,
    /// A task's arguments, or the right sides of a `set`.
    words: Vec<Word>,
}

/// One brain, for the length of one call.
struct Run<'a, G: ?Sized> {
    program: &'a Program,
    scratch: &'a mut Scratch,
    brain: &'a mut [Word],
    game: &'a mut G,
    /// Only an [`Engine`] has these.
    lanes: Option<&'a mut lanes::Lanes>,
}

impl Interpreter {
    pub fn new(program: impl Into<Arc<Program>>) -> Self {
        let program = program.into();
        let widths = program.steps.iter().map(|step| match &step.action {
            Action::Task(call) => call.args.len(),
            _ => 0,
        });
        let words = Vec::with_capacity(widths.fold(1 + 3 * program.interface.keys.len(), usize::max));
        let scratch = Scratch { values: Values::new(&program), candidates: Candidates::new(&program), words };
        Self { program, scratch }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn brain(&self, seed: u64) -> Brain {
        let mut brain = vec![Word(0); self.program.slots.len()];
        if let Some(random) = self.program.state.random {
            brain[random.index()] = Word(seed);
        }
        brain
    }

    pub fn tick<G: Game + ?Sized>(&mut self, brain: &mut [Word], game: &mut G, dt: f32) -> Status {
        self.run(brain, game).tick(dt)
    }

    /// Ends the pass, if one is under way.
    pub fn abort<G: Game + ?Sized>(&mut self, brain: &mut [Word], game: &mut G) {
        self.run(brain, game).abort();
    }

    /// Makes every active choice due at the next tick.
    pub fn rethink(&self, brain: &mut [Word]) {
        for due in self.program.levels.iter().filter_map(|level| level.due) {
            brain[due.index()] = true.into();
        }
    }

    /// Ends a running task, if this is its ticket, and says whether it was.
    pub fn finish(&self, brain: &mut [Word], ticket: Ticket, success: bool) -> bool {
        let found =
            self.program.strands.iter().find(|it| self.task_in(brain, it).is_some_and(|(_, own)| own == ticket));
        found.map(|strand| brain[strand.finished.index()] = Word(Finished::word(success))).is_some()
    }

    /// The tasks that have started and not ended, in source order.
    pub fn tasks(&self, brain: &[Word]) -> impl Iterator<Item = (TaskId, Ticket)> {
        self.program.strands.iter().filter_map(|strand| self.task_in(brain, strand))
    }

    /// The first running task's ticket.
    pub fn ticket(&self, brain: &[Word]) -> Option<Ticket> {
        self.tasks(brain).next().map(|(_, ticket)| ticket)
    }

    /// The tasks, `wait`s and `until`s that have started and not ended, in source order.
    pub fn activities(&self, brain: &[Word]) -> impl Iterator<Item = Activity> {
        self.program.strands.iter().filter_map(|strand| self.activity_in(brain, strand))
    }

    /// The first of them.
    pub fn running(&self, brain: &[Word]) -> Option<Activity> {
        self.activities(brain).next()
    }

    fn activity_in(&self, brain: &[Word], strand: &Strand) -> Option<Activity> {
        let step: StepId = named(brain, strand.step).filter(|_| brain[strand.finished.index()].0 == 0)?;
        Activity::of(&self.program.steps[step].action)
    }

    fn task_in(&self, brain: &[Word], strand: &Strand) -> Option<(TaskId, Ticket)> {
        let Activity::Task(task) = self.activity_in(brain, strand)? else { return None };
        Some((task, Ticket::from_bits(brain[strand.ticket.index()].0 as u32)))
    }

    /// The step that the pass has reached outside any arm, if one is under way.
    pub fn step(&self, brain: &[Word]) -> Option<StepId> {
        named(brain, self.program.first_strand().step)
    }

    /// The same, and then the step that each running arm has reached.
    pub fn steps(&self, brain: &[Word]) -> impl Iterator<Item = StepId> {
        self.program.strands.iter().filter_map(|strand| named(brain, strand.step))
    }

    /// The live frames, outermost first and arm by arm, each with its record.
    pub fn frames(&self, brain: &[Word]) -> impl Iterator<Item = (FrameId, Option<Entity>)> {
        self.program.levels.iter().filter_map(|level| {
            let frame = named(brain, level.frame)?;
            Some((frame, record_of(&self.program, brain, frame)))
        })
    }

    /// How each evaluator of any choice would score now. It changes nothing.
    pub fn explain<G: Game + ?Sized>(&mut self, brain: &[Word], game: &G, choice: ChoiceId) -> Vec<Explanation> {
        explain::explain(&self.program, &mut self.scratch.values, brain, game, choice)
    }

    /// The value now of an expression that reads no record and makes no draw.
    pub fn evaluate<G: Game + ?Sized>(&mut self, brain: &[Word], game: &G, expr: ExprId) -> Word {
        self.scratch.values.begin(&self.program, brain, game).get(expr)
    }

    /// The same for the first record of a list that has this id, if there is one.
    pub fn evaluate_for<G: Game + ?Sized>(
        &mut self,
        brain: &[Word],
        game: &G,
        expr: ExprId,
        (list, id): (ListId, Entity),
    ) -> Option<Word> {
        let mut value = None;
        self.scratch.values.begin(&self.program, brain, game).each(Some(list), |scope, record| {
            if value.is_none() && record.is_some_and(|record| record.id() == id) {
                value = Some(scope.of(expr, record));
            }
        });
        value
    }

    fn run<'a, G: ?Sized>(&'a mut self, brain: &'a mut [Word], game: &'a mut G) -> Run<'a, G> {
        Run { program: &self.program, scratch: &mut self.scratch, brain, game, lanes: None }
    }
}

impl<G: ?Sized> Run<'_, G> {
    fn get(&self, slot: SlotId) -> u64 {
        self.brain[slot.index()].0
    }

    /// Writes a slot, if the program has it.
    fn set(&mut self, slot: impl Into<Option<SlotId>>, value: u64) {
        if let Some(slot) = slot.into() {
            self.brain[slot.index()] = Word(value);
        }
    }
}

/// The frame or step whose code a slot holds.
fn named<I: Id>(brain: &[Word], slot: SlotId) -> Option<I> {
    brain[slot.index()].0.checked_sub(1).map(|index| I::new(index as usize))
}

/// The record of a live frame.
fn record_of(program: &Program, brain: &[Word], frame: FrameId) -> Option<Entity> {
    program.evaluators[program.evaluator_of(frame)?].each?;
    brain[program.levels[program.frames[frame].level].record?.index()].entity()
}
