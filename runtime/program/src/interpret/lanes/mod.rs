//! The interpreter at speed, for reloaded graphs: the same decisions, with scoring done in vector lanes.

mod block;
mod fuse;
mod instruction;
mod scorer;
mod tape;

use std::sync::Arc;

pub use block::Crowd;
pub use tape::LANES;
use usgraph_runtime::{Status, time};

use self::block::Schedule;
use self::scorer::{Picked, Scorer, Tally};
use super::choose::Candidates;
use super::{Candidate, Game, Interpreter, Run, values};
use crate::expr::Word;
use crate::ids::{ChoiceId, FrameId, Table};
use crate::program::Program;

/// A game that it runs sees the events of a [`super::Detail::Picks`], bar some rethinks that change nothing.
#[derive(Debug)]
pub struct Engine {
    pub interpreter: Interpreter,
    lanes: Lanes,
    schedule: Schedule,
}

#[derive(Debug)]
pub(super) struct Lanes {
    scorers: Table<ChoiceId, Scorer>,
    /// Picks that were made ahead of this tick, by level. They hold until it changes something.
    hints: Hints,
    shared: Vec<u32>,
}

type Hints = [Option<Picked>; 4];

impl Engine {
    pub fn new(program: Arc<Program>) -> Self {
        let mut exprs = program.exprs.clone();
        let scorers = program.choices.iter().map(|choice| Scorer::new(&program, &mut exprs, choice)).collect();
        let lanes = Lanes { scorers, hints: Hints::default(), shared: Vec::new() };
        Self { schedule: Schedule::new(&program, &lanes), lanes, interpreter: Interpreter::new(program) }
    }

    pub fn tick<G: Game>(&mut self, brain: &mut [Word], game: &mut G, dt: f32) -> Status {
        self.schedule.advance(&self.interpreter.program, brain, time::tick_micros(dt));
        self.lanes.forget_hints();
        Run { lanes: Some(&mut self.lanes), ..self.interpreter.run(brain, game) }.proceed()
    }
}

impl Lanes {
    fn forget_hints(&mut self) {
        self.hints = Hints::default();
    }
}

impl<G: Game + ?Sized> Run<'_, G> {
    pub(super) fn forget_hints(&mut self) {
        if let Some(lanes) = &mut self.lanes {
            lanes.forget_hints();
        }
    }

    /// The pick, if this run has tapes that can make it.
    pub(super) fn pick_in_lanes(&mut self, id: ChoiceId) -> Option<Option<Candidate>> {
        let (program, lanes) = (self.program, self.lanes.as_deref_mut()?);
        let choice = &program.choices[id];
        let Candidates { eligible, into } = &mut self.scratch.candidates;
        eligible.clear();
        into.clear();
        match &mut lanes.scorers[id] {
            Scorer::Whole(tape) => {
                let picked = lanes.hints.get_mut(choice.level).and_then(Option::take).unwrap_or_else(|| {
                    for &input in &tape.inputs {
                        let word = values::read(input.leaf, self.brain, self.game);
                        tape.memory.column(input)[0] = (word.0 >> input.shift) as u32;
                    }
                    tape.run(1);
                    Picked::read(tape, 0)
                });
                let evaluator = picked.frame.checked_sub(1).and_then(|frame| program.evaluator_of(FrameId(frame)));
                let raw = picked.raw;
                Some(evaluator.map(|evaluator| Candidate {
                    evaluator,
                    record: None,
                    score: raw,
                    rank: 0,
                    raw,
                    order: 0,
                    into: 0,
                }))
            }
            Scorer::Parts(parts) => {
                let mut tally = Tally { program, choice, eligible, into, shared: &mut lanes.shared };
                parts.iter_mut().for_each(|part| part.score(&mut tally, self.brain, self.game));
                eligible.sort_unstable_by_key(|candidate| (candidate.evaluator, candidate.order));
                let top = self.scratch.values.begin(program, self.brain, &*self.game).get(choice.top).float();
                Some(self.pick(choice, top))
            }
            Scorer::Plain => None,
        }
    }
}
