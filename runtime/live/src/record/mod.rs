//! Runs a tick on the interpreter, and makes a trace's record of it.
#![allow(missing_docs, reason = "hidden")]

mod notes;
mod senses;
pub(crate) mod values;
mod witness;

use std::sync::Arc;

pub(crate) use notes::Notes;
pub(crate) use senses::{Sensed, UNASKED};
use usgraph_program::expr::Word;
use usgraph_program::interpret::{Game, Interpreter};
use usgraph_program::layout::layout;
use usgraph_program::program::Program;
use usgraph_program::source::file_name;
use usgraph_runtime::Status;
use usgraph_runtime::save::{Float, Layout, LoadError, Restart, Save};
pub use values::words;

use self::witness::Witness;
use crate::trace::{Branch, Choice, Evaluator, Graph, Outcome, Pair, Tick};

/// A program with the names that its saves and traces use.
#[derive(Debug)]
pub struct Named {
    pub program: Arc<Program>,
    pub layout: Layout,
    pub graph: Arc<Graph>,
}

impl Named {
    /// `file` is the graph's own.
    pub fn new(program: impl Into<Arc<Program>>, file: &str) -> Self {
        let program = program.into();
        Self { layout: layout(&program), graph: Arc::new(describe(&program, file)), program }
    }

    pub fn save(&self, brain: &[Word]) -> Save {
        self.layout.save(&brain.iter().map(|word| word.0).collect::<Vec<_>>())
    }

    pub fn load(&self, save: &Save) -> Result<(Vec<Word>, Option<Restart>), LoadError> {
        self.layout.load(save).map(|(words, restart)| (words.into_iter().map(Word).collect(), restart))
    }

    /// The game observes every event, as it would without a trace. A recorder fills in the agent and the time.
    pub fn tick(
        &self,
        interpreter: &mut Interpreter,
        brain: &mut [Word],
        game: &mut dyn Game,
        dt: f32,
    ) -> (Status, Tick) {
        let mut status = Status::Running;
        let tick = self.watch(interpreter, brain, game, dt, |interpreter, brain, witness| {
            status = interpreter.tick(brain, witness, dt);
            outcome(status)
        });
        (status, tick)
    }

    pub fn abort(&self, interpreter: &mut Interpreter, brain: &mut [Word], game: &mut dyn Game) -> Tick {
        self.watch(interpreter, brain, game, 0.0, |interpreter, brain, witness| {
            interpreter.abort(brain, witness);
            Outcome::Aborted
        })
    }

    pub fn active(&self, interpreter: &Interpreter, brain: &[Word]) -> Vec<Branch> {
        let program = &*self.program;
        let active = interpreter.frames(brain).filter_map(|(frame, record)| {
            Some(Branch {
                choice: program.choices[program.choice_of(frame)?].name.clone(),
                picked: program.evaluator_of(frame).map(|id| program.evaluators[id].name.clone()),
                target: record.map(|record| record.id()),
            })
        });
        active.collect()
    }

    pub(crate) fn running(&self, interpreter: &Interpreter, brain: &[Word]) -> impl Iterator<Item = String> {
        interpreter.activities(brain).map(|activity| activity.name(&self.program.interface).to_owned())
    }

    fn watch(
        &self,
        interpreter: &mut Interpreter,
        brain: &mut [Word],
        game: &mut dyn Game,
        dt: f32,
        run: impl FnOnce(&mut Interpreter, &mut [Word], &mut Witness<'_>) -> Outcome,
    ) -> Tick {
        let program = &*self.program;
        let saved = self.save(brain);
        let blackboard = values::blackboard(&program.interface, game);
        let mut witness = Witness::new(program, game);
        let senses = witness.senses.clone();
        let status = run(interpreter, brain, &mut witness);
        let last = witness.news();
        let sets = witness.notes.sets(last);
        let Notes { events, calls, .. } = witness.notes;
        let mut running = self.running(interpreter, brain);
        Tick {
            graph: program.interface.name.clone(),
            agent: String::new(),
            tick: 0,
            time: 0.0,
            dt: Float(dt),
            status,
            wrote: values::changes(&blackboard, &program.interface, game),
            blackboard,
            senses,
            events,
            calls: Some(calls),
            sets,
            active: self.active(interpreter, brain),
            running: running.next(),
            also_running: running.collect(),
            brain: saved,
        }
    }
}

pub(crate) fn outcome(status: Status) -> Outcome {
    match status {
        Status::Running => Outcome::Running,
        Status::Success => Outcome::Success,
        Status::Failure => Outcome::Failure,
    }
}

fn describe(program: &Program, file: &str) -> Graph {
    let choices = program.choices.iter().map(|choice| {
        let evaluators = choice.evaluators.iter().map(|&id| &program.evaluators[id]).map(|evaluator| Evaluator {
            name: evaluator.name.clone(),
            rank: evaluator.rank,
            conditions: evaluator.conditions.iter().map(|condition| condition.text.clone()).collect(),
            pairs: (evaluator.pairs.iter())
                .map(|pair| Pair { input: pair.input_text.clone(), curve: pair.curve_text.clone() })
                .collect(),
        });
        Choice { name: choice.name.clone(), evaluators: evaluators.collect(), fallback: choice.fallback.is_some() }
    });
    Graph { name: program.interface.name.clone(), file: file_name(file).to_owned(), choices: choices.collect() }
}
