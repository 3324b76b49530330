//! Stands between the interpreter and a game for one tick, and notes what passes.

use std::cell::OnceCell;

use usgraph_program::expr::Word;
use usgraph_program::ids::{FactorId, ListId, TaskId};
use usgraph_program::interface::Cell;
use usgraph_program::interpret::{self, Detail, Game, Record};
use usgraph_program::program::Program;
use usgraph_runtime::{Status, Ticket};

use super::{Notes, Sensed, values};
use crate::trace::{Senses, Values};

pub(super) struct Witness<'a> {
    program: &'a Program,
    game: &'a mut dyn Game,
    /// Good until a task runs or a key is written. So the scores follow from exactly what the trace holds.
    sensed: OnceCell<Sensed>,
    /// The senses as the trace last gave them.
    pub senses: Senses,
    pub notes: Notes<'a>,
}

impl<'a> Witness<'a> {
    pub fn new(program: &'a Program, game: &'a mut dyn Game) -> Self {
        let sensed = Sensed::from_game(&program.interface, game);
        let senses = sensed.to_trace(&program.interface);
        Self { program, game, sensed: sensed.into(), senses, notes: Notes::new(program) }
    }

    fn sensed(&self) -> &Sensed {
        self.sensed.get_or_init(|| Sensed::from_game(&self.program.interface, self.game))
    }

    /// Lets the game act, and gives the keys that it changed.
    fn hand_over(&mut self, act: impl FnOnce(&mut dyn Game)) -> Values {
        let before = values::blackboard(&self.program.interface, self.game);
        act(self.game);
        self.sensed.take();
        values::changes(&before, &self.program.interface, self.game)
    }

    /// The senses, if they have been read and differ from those that the trace last gave.
    pub fn news(&mut self) -> Option<Senses> {
        let now = Some(self.sensed.get()?.to_trace(&self.program.interface)).filter(|now| *now != self.senses)?;
        self.senses = now.clone();
        Some(now)
    }
}

impl Game for Witness<'_> {
    fn read(&self, cell: Cell) -> Word {
        self.game.read(cell)
    }

    fn write(&mut self, cell: Cell, value: Word) {
        let senses = self.news();
        self.notes.set(Some(cell.key), senses);
        self.sensed.take();
        self.game.write(cell, value);
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.sensed().factor(factor)
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.sensed().records(list, visit);
    }

    fn call(&mut self, task: TaskId, args: &[Word], first: bool, ticket: Ticket) -> Status {
        let (mut status, senses) = (Status::Running, self.news());
        let wrote = self.hand_over(|game| status = game.call(task, args, first, ticket));
        self.notes.call(task, args, senses, status, wrote);
        status
    }

    fn abort(&mut self, task: TaskId, ticket: Ticket) {
        let changed = self.hand_over(|game| game.abort(task, ticket));
        self.notes.aborted(changed);
    }

    fn detail(&self) -> Detail {
        Detail::Everything
    }

    fn observe(&mut self, event: interpret::Event<'_>) {
        self.game.observe(event);
        let mut senses = None;
        if let interpret::Event::Choose { .. } = event {
            self.sensed();
            senses = self.news();
        }
        self.notes.event(event, senses);
    }
}
