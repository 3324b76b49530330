//! The game as one recorded tick shows it.

use std::collections::BTreeSet;

use usgraph_program::expr::Word;
use usgraph_program::ids::{FactorId, KeyId, ListId, Table, TaskId};
use usgraph_program::interface::{Cell, Interface};
use usgraph_program::interpret::{self, Game, Record};
use usgraph_runtime::{Status, Ticket};

use crate::record::{Sensed, words};
use crate::trace::{Event, Tick, Values};

pub(super) struct Playback<'a> {
    interface: &'a Interface,
    keys: &'a mut Table<KeyId, Vec<Word>>,
    /// As the tick began, and then at each recorded choice.
    senses: Vec<Sensed>,
    current: usize,
    chosen: usize,
    /// Those not yet played.
    endings: Vec<&'a Event>,
}

impl<'a> Playback<'a> {
    pub fn new(
        interface: &'a Interface,
        keys: &'a mut Table<KeyId, Vec<Word>>,
        tick: &'a Tick,
        missing: &mut BTreeSet<String>,
    ) -> Self {
        if keys.is_empty() {
            *keys = interface.keys.iter().map(|key| key.default.clone()).collect();
        }
        let mut miss = |name: &str| _ = missing.insert(name.to_owned());
        for key in interface.keys.iter() {
            if tick.blackboard.get(&key.name).and_then(|value| words(interface, key.ty, value)).is_none() {
                miss(&key.name);
            }
        }
        let mut latest = &tick.senses;
        let later = tick.events.iter().filter_map(|event| {
            let Event::Choose { senses, .. } = event else { return None };
            latest = senses.as_ref().unwrap_or(latest);
            Some(latest)
        });
        let senses = [&tick.senses].into_iter().chain(later).map(|it| Sensed::from_trace(interface, it, &mut miss));
        let by_ticket = usize::from(tick.brain.finished().is_some());
        let endings = tick.events.iter().skip(by_ticket).collect();
        let mut playback = Self { interface, keys, senses: senses.collect(), current: 0, chosen: 0, endings };
        playback.assign(&tick.blackboard);
        playback
    }

    fn assign(&mut self, values: &Values) {
        for (id, key) in self.interface.keys.entries() {
            if let Some(parts) = values.get(&key.name).and_then(|value| words(self.interface, key.ty, value)) {
                self.keys[id].copy_from_slice(&parts[..key.ty.parts().into()]);
            }
        }
    }

    /// Something has happened that may change the senses, so they become those of the next recorded choice.
    fn move_on(&mut self) {
        self.current = (self.chosen + 1).min(self.senses.len() - 1);
    }

    /// Plays the task's next recorded abort, or else its next finish, and gives its result.
    fn end(&mut self, task: TaskId, aborted: bool) -> Option<bool> {
        self.move_on();
        let name = &self.interface.tasks[task].name;
        let (index, ok, wrote) = self.endings.iter().enumerate().find_map(|(index, event)| match *event {
            Event::Finish { task, ok, wrote } if task == name && !aborted => Some((index, *ok, wrote)),
            Event::Abort { task, wrote } if task == name && aborted => Some((index, false, wrote)),
            _ => None,
        })?;
        self.endings.remove(index);
        self.assign(wrote);
        Some(ok)
    }
}

impl Game for Playback<'_> {
    fn read(&self, cell: Cell) -> Word {
        self.keys[cell.key][usize::from(cell.part)]
    }

    fn write(&mut self, cell: Cell, value: Word) {
        self.move_on();
        self.keys[cell.key][usize::from(cell.part)] = value;
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.senses[self.current].factor(factor)
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.senses[self.current].records(list, visit);
    }

    fn call(&mut self, task: TaskId, _: &[Word], _: bool, _: Ticket) -> Status {
        self.end(task, false).map_or(Status::Running, |ok| if ok { Status::Success } else { Status::Failure })
    }

    fn abort(&mut self, task: TaskId, _: Ticket) {
        self.end(task, true);
    }

    fn observe(&mut self, event: interpret::Event<'_>) {
        self.chosen += usize::from(matches!(event, interpret::Event::Choose { .. }));
    }
}
