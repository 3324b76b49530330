//! The events that a brain holds: sending, ageing, taking, and reading them as records.

use usgraph_runtime::Entity;

use super::{Interpreter, Record, named};
use crate::expr::Word;
use crate::ids::{FactorId, Id, ListId, SlotId};
use crate::program::{Inbox, Program};

/// One event.
pub(super) struct Row<'a> {
    inbox: &'a Inbox,
    brain: &'a [Word],
    row: usize,
}

impl Row<'_> {
    fn get(&self, column: SlotId) -> Word {
        self.brain[column.index() + self.row]
    }
}

impl Record for Row<'_> {
    fn id(&self) -> Entity {
        Entity::new(self.get(self.inbox.numbers).0)
    }

    fn field(&self, field: u32, part: u8) -> Word {
        self.get(self.inbox.fields[field as usize][usize::from(part)])
    }

    fn factor(&self, _: FactorId) -> f32 {
        unreachable!("the game has no factor for an event")
    }

    fn age(&self) -> u64 {
        self.get(self.inbox.ages).0.saturating_sub(1)
    }

    fn is_taken(&self) -> bool {
        self.inbox.taken.is_some_and(|taken| self.get(taken).bool())
    }
}

impl Inbox {
    pub(super) fn rows<'a>(&'a self, brain: &'a [Word]) -> impl DoubleEndedIterator<Item = Row<'a>> {
        (0..brain[self.length.index()].0 as usize).map(move |row| Row { inbox: self, brain, row })
    }

    fn find(&self, brain: &[Word], event: Option<Entity>, taken: bool) -> Option<usize> {
        self.rows(brain).position(|row| Some(row.id()) == event && row.is_taken() == taken)
    }

    fn remove(&self, brain: &mut [Word], row: usize) {
        for column in self.columns() {
            let rest = &mut brain[column.index()..][row..self.room as usize];
            rest[0] = Word(0);
            rest.rotate_left(1);
        }
        brain[self.length.index()].0 -= 1;
    }

    pub(super) fn take(&self, brain: &mut [Word], event: Option<Entity>) {
        if let Some((row, taken)) = self.find(brain, event, false).zip(self.taken) {
            brain[taken.index() + row] = true.into();
        }
    }

    pub(super) fn release(&self, brain: &mut [Word], event: Option<Entity>) {
        if let Some(row) = self.find(brain, event, true) {
            self.remove(brain, row);
        }
    }
}

/// What the start of a tick does to every event.
pub(super) fn advance(program: &Program, brain: &mut [Word], micros: u64) {
    for (inbox, event) in program.inboxes.iter().zip(&program.interface.events) {
        for row in (0..brain[inbox.length.index()].0 as usize).rev() {
            let Word(age) = &mut brain[inbox.ages.index() + row];
            *age = if *age == 0 { 1 } else { age.saturating_add(micros) };
            let aged = Row { inbox, brain, row };
            if aged.age() > event.keep && !aged.is_taken() {
                inbox.remove(brain, row);
            }
        }
    }
}

impl Interpreter {
    /// `parts` has those of every field.
    pub fn send(&self, brain: &mut [Word], event: ListId, parts: &[Word]) {
        let program = &*self.program;
        let (inbox, event) = program.inbox(event).zip(program.interface.event(event)).expect("only an event is sent");
        let waiting = || inbox.rows(brain).filter(|row| !row.is_taken());
        let oldest =
            waiting().next_back().map(|oldest| oldest.row).filter(|_| waiting().count() >= event.most as usize);
        if let Some(row) = oldest {
            inbox.remove(brain, row);
        }
        inbox.columns().for_each(|column| brain[column.index()..][..inbox.room as usize].rotate_right(1));
        brain[inbox.length.index()].0 += 1;
        let number = Word(brain[inbox.sent.index()].0 % u64::from(u32::MAX) + 1);
        (brain[inbox.sent.index()], brain[inbox.numbers.index()]) = (number, number);
        inbox.fields.iter().flatten().zip(parts).for_each(|(column, &part)| brain[column.index()] = part);
        for &choice in &inbox.wakes {
            let level = &program.levels[program.choices[choice].level];
            let is_active = named(brain, level.frame).and_then(|frame| program.choice_of(frame)) == Some(choice);
            if let Some(due) = level.due.filter(|_| is_active) {
                brain[due.index()] = true.into();
            }
        }
    }

    /// Visits the events of one kind that no branch has taken, newest first.
    pub fn events(&self, brain: &[Word], event: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        let rows = self.program.inbox(event).into_iter().flat_map(|inbox| inbox.rows(brain));
        rows.filter(|row| !row.is_taken()).for_each(|row| visit(&row));
    }
}
