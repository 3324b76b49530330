//! A graph played against a scripted game, for `usl run`, `usl test`, previews and the cases that back ends share.

mod log;
mod place;
pub mod value;
mod world;

use std::sync::Arc;

pub use log::{Happening, Tick, status_name};
pub use place::{Place, RecordPart};
pub use world::{Ending, Record, Scoring, World};

use crate::expr::Word;
use crate::ids::{ListId, TaskId};
use crate::interpret::{Brain, Interpreter};
use crate::program::Program;

/// One agent and its game.
#[derive(Clone, Debug)]
pub struct Session {
    pub interpreter: Interpreter,
    pub brain: Brain,
    pub world: World,
    ticks: u64,
}

impl Session {
    /// Keys have their defaults, the game's factors are 0, lists are empty, and tasks succeed in their first call.
    pub fn new(program: impl Into<Arc<Program>>, seed: u64) -> Self {
        let interpreter = Interpreter::new(program);
        let world = World::new(&interpreter.program().interface);
        Self { brain: interpreter.brain(seed), interpreter, world, ticks: 0 }
    }

    pub fn program(&self) -> &Arc<Program> {
        self.interpreter.program()
    }

    /// Its events begin with those of any `abort` since the last tick.
    pub fn tick(&mut self, dt: f32) -> Tick {
        let status = self.interpreter.tick(&mut self.brain, &mut self.world, dt);
        self.ticks += 1;
        Tick { number: self.ticks - 1, status, events: self.world.take_events() }
    }

    /// Finishes the first running task from outside, and says whether there was one.
    pub fn finish(&mut self, success: bool) -> bool {
        let ticket = self.interpreter.ticket(&self.brain);
        ticket.is_some_and(|ticket| self.interpreter.finish(&mut self.brain, ticket, success))
    }

    /// The same for one task among several.
    pub fn finish_task(&mut self, task: TaskId, success: bool) -> bool {
        let found = self.interpreter.tasks(&self.brain).find(|&(running, _)| running == task);
        found.is_some_and(|(_, ticket)| self.interpreter.finish(&mut self.brain, ticket, success))
    }

    /// `parts` has those of every field.
    pub fn send(&mut self, event: ListId, parts: &[Word]) {
        self.interpreter.send(&mut self.brain, event, parts);
    }

    pub fn abort(&mut self) {
        self.interpreter.abort(&mut self.brain, &mut self.world);
    }

    pub fn rethink(&mut self) {
        self.interpreter.rethink(&mut self.brain);
    }

    /// The line of `usl run --format jsonl` for the tick that has just been made.
    pub fn json(&self, tick: &Tick) -> String {
        tick.json(self.program(), &self.world)
    }
}
