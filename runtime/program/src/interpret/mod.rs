//! The interpreter: the reference for what a program does.

mod choose;
mod explain;
mod game;
mod lanes;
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
use crate::ids::{ChoiceId, ExprId, FrameId, Id, SlotId, StepId};
use crate::program::{Action, Program};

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

    /// Ends the running task, if this is its ticket, and says whether it was.
    pub fn finish(&self, brain: &mut [Word], ticket: Ticket, success: bool) -> bool {
        let current = self.ticket(brain) == Some(ticket);
        if current {
            brain[self.program.state.finished.index()] = Word(if success { 1 } else { 2 });
        }
        current
    }

    /// The running task's ticket.
    pub fn ticket(&self, brain: &[Word]) -> Option<Ticket> {
        matches!(self.running(brain), Some(Activity::Task(_)))
            .then(|| Ticket::from_bits(brain[self.program.state.ticket.index()].0 as u32))
    }

    /// What has started and not ended.
    pub fn running(&self, brain: &[Word]) -> Option<Activity> {
        let step = self.step(brain).filter(|_| brain[self.program.state.finished.index()].0 == 0)?;
        Some(Activity::of(&self.program.steps[step].action))
    }

    /// The step that the pass has reached, if one is under way.
    pub fn step(&self, brain: &[Word]) -> Option<StepId> {
        named(brain, self.program.state.step)
    }

    /// The live frames, outermost first, each with its record.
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
