//! The game as one recorded tick shows it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use usgraph_program::expr::Word;
use usgraph_program::ids::{FactorId, KeyId, ListId, Table, TaskId};
use usgraph_program::interface::{Cell, Interface};
use usgraph_program::interpret::{self, Detail, Game, Record};
use usgraph_program::program::Program;
use usgraph_runtime::{Entity, Status, Ticket};

use super::Cues;
use crate::record::{Notes, Sensed, UNASKED, words};
use crate::trace::{Senses, Tick, Values};

pub(super) struct Playback<'a> {
    interface: &'a Interface,
    detail: Detail,
    cues: Cues<'a>,
    sensed: (&'a Senses, Sensed),
    pub keys: Table<KeyId, Vec<Word>>,
    pub notes: Notes<'a>,
    /// The names that the recording lacks.
    pub missing: BTreeSet<String>,
    /// The factors and lists that were read, and that the game had not been asked for.
    pub unasked: RefCell<BTreeSet<&'a str>>,
}

impl<'a> Playback<'a> {
    /// `keys` supplies those that the recording lacks.
    pub fn new(program: &'a Program, keys: Table<KeyId, Vec<Word>>, tick: &'a Tick, detail: Detail) -> Self {
        let interface = &program.interface;
        let recorded = |name: &str, ty| tick.blackboard.get(name).and_then(|value| words(interface, ty, value));
        let lacking = interface.keys.iter().filter(|key| recorded(&key.name, key.ty).is_none());
        let mut missing: BTreeSet<String> = lacking.map(|key| key.name.clone()).collect();
        let sensed = Sensed::from_trace(interface, &tick.senses, &mut |name| _ = missing.insert(name.to_owned()));
        let (cues, notes, sensed) = (Cues::new(tick), Notes::new(program), (&tick.senses, sensed));
        let mut playback = Self { interface, detail, cues, sensed, keys, notes, missing, unasked: RefCell::default() };
        playback.follow(Some(&tick.blackboard));
        playback
    }

    /// Takes up the keys that the game wrote, and the senses as they are now.
    fn follow(&mut self, wrote: Option<&Values>) {
        for (id, key) in self.interface.keys.entries() {
            if let Some(parts) = wrote.and_then(|it| words(self.interface, key.ty, it.get(&key.name)?)) {
                self.keys[id].copy_from_slice(&parts[..key.ty.parts().into()]);
            }
        }
        let senses = self.cues.senses();
        if !std::ptr::eq(senses, self.sensed.0) {
            let miss = &mut |name: &str| _ = self.missing.insert(name.to_owned());
            self.sensed = (senses, Sensed::from_trace(self.interface, senses, miss));
        }
    }

    fn answer(&self, factor: FactorId, value: f32) -> f32 {
        if value.to_bits() != UNASKED {
            return value;
        }
        self.unasked.borrow_mut().insert(&self.interface.factors[factor].name);
        0.0
    }
}

impl Game for Playback<'_> {
    fn read(&self, cell: Cell) -> Word {
        self.keys[cell.key][usize::from(cell.part)]
    }

    fn write(&mut self, cell: Cell, value: Word) {
        self.keys[cell.key][usize::from(cell.part)] = value;
        self.cues.wrote(&self.interface.keys[cell.key].name);
        self.follow(None);
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.answer(factor, self.sensed.1.factor(factor))
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        let name = &self.interface.lists[list].name;
        if self.sensed.0.unasked.contains(name) {
            self.unasked.borrow_mut().insert(name);
        }
        self.sensed.1.records(list, &mut |record| visit(&Watched(self, record)));
    }

    fn call(&mut self, task: TaskId, args: &[Word], _: bool, _: Ticket) -> Status {
        let (status, wrote) = self.cues.call(&self.interface.tasks[task].name);
        self.follow(wrote);
        self.notes.call(task, args, None, status, Values::new());
        status
    }

    fn abort(&mut self, task: TaskId, _: Ticket) {
        let wrote = self.cues.abort(&self.interface.tasks[task].name);
        self.follow(wrote);
    }

    fn detail(&self) -> Detail {
        self.detail
    }

    fn observe(&mut self, event: interpret::Event<'_>) {
        if let interpret::Event::Choose { .. } = event {
            self.cues.scored();
        }
        self.notes.event(event, None);
    }
}

struct Watched<'a, 'b>(&'a Playback<'b>, &'a dyn Record);

impl Record for Watched<'_, '_> {
    fn id(&self) -> Entity {
        self.1.id()
    }

    fn field(&self, field: u32, part: u8) -> Word {
        self.1.field(field, part)
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.0.answer(factor, self.1.factor(factor))
    }
}
