//! The events that a brain holds: sending, ageing, taking, and reading them as records.

use super::Builder;
use super::body::Body;
use super::compose::{call, local, number, runtime, truth};
use super::form::{Ambient, Function, Inline, Operation, Statement, Ty, Value};
use crate::ids::{ListId, SlotId};
use crate::interface::Event;
use crate::program::Inbox;

/// What the event that is being visited has in a column.
fn own(column: SlotId) -> Value {
    Value::Column(column).at(Value::Ambient(Ambient::Event))
}

fn length(inbox: &Inbox) -> Value {
    Value::Slot(inbox.length).convert(Ty::Index)
}

/// The name of one of an event's functions. No verb is one that a choice's functions have.
pub(crate) fn for_event(verb: &str, list: ListId) -> String {
    format!("{verb}_event_{}", list.0)
}

impl Body<'_> {
    /// Newest first. `write` is given the row.
    pub fn each_event(&mut self, inbox: &Inbox, write: impl FnOnce(&mut Self, Value)) {
        let index = self.locals.fresh("row");
        self.count(&index, length(inbox), |body, row| {
            body.push(Statement::Bind(Ambient::Event, row.clone()));
            write(body, row);
        });
    }
}

impl Builder<'_> {
    pub(super) fn record_id(&self, list: ListId) -> Value {
        self.program.inbox(list).map_or(Value::RecordId(list), |it| own(it.numbers).apply(Operation::Numbered))
    }

    pub(super) fn field(&self, list: ListId, field: u32, part: u8) -> Value {
        let column = self.program.inbox(list).map(|inbox| inbox.fields[field as usize][usize::from(part)]);
        column.map_or(Value::Field(list, field, part), own)
    }

    /// In microseconds.
    pub(super) fn age(&self, list: ListId) -> Value {
        runtime("time::count_down", [own(self.program.inbox(list).expect("only an event has an age").ages), number(1)])
    }

    pub(super) fn is_taken(&self, list: ListId) -> Value {
        self.program.inbox(list).and_then(|inbox| inbox.taken).map_or(truth(false), own)
    }

    pub(super) fn events(&self) {
        for (inbox, event) in self.program.inboxes.iter().zip(&self.program.interface.events) {
            let function = |verb: &str, doc: &str| {
                Function::new(&for_event(verb, inbox.list), &doc.replace("EVENT", &format!("`{}`", event.list.name)))
            };
            let remove = function("remove", "Removes the EVENT in this row.").param("gone", Ty::Index);
            self.define(remove.inline(Inline::Never), |body| self.remove_event(body, inbox));
            let age = function("age", "Ages each EVENT, and drops those that have waited too long.");
            self.define(age.param("micros", Ty::MICROS).inline(Inline::Maybe), |body| {
                self.age_events(body, inbox, event)
            });
            let columns: Vec<SlotId> = inbox.fields.iter().flatten().copied().collect();
            let send = columns.iter().fold(function("send", "Takes a new EVENT.").entry(), |function, &column| {
                let slot = &self.program.slots[column];
                function.param(&slot.name, Ty::of_slot(slot.ty))
            });
            self.define(send, |body| self.send_event(body, inbox, event));

            let Some(taken) = inbox.taken else { continue };
            let hold = function("hold", "Marks an EVENT as held by a branch.");
            self.with_event(hold, inbox, false, |body, row| body.store(Value::Column(taken).at(row), truth(true)));
            let release = function("release", "Removes the EVENT that a branch held.");
            self.with_event(release, inbox, true, |body, row| body.run(call(&for_event("remove", inbox.list), [row])));
        }
    }

    /// A function that does something with the first event that has the given number, and is `taken` or is not.
    fn with_event(&self, function: Function, inbox: &Inbox, taken: bool, write: impl FnOnce(&mut Body, Value)) {
        self.define(function.param("wanted", Ty::ENTITY).inline(Inline::Maybe), |body| {
            body.each_event(inbox, |body, row| {
                let fits = if taken { self.is_taken(inbox.list) } else { self.is_taken(inbox.list).negated() };
                body.when(self.record_id(inbox.list).is(local("wanted")).and(fits), |body| {
                    write(body, row);
                    body.push(Statement::Return(None));
                });
            });
        });
    }

    /// For each row but the last, `rows` gives the condition for a move, where to, and where from.
    fn shift(&self, body: &mut Body, inbox: &Inbox, rows: impl FnOnce(Value) -> [Value; 3]) {
        if inbox.room > 1 {
            body.count("shifted", number(inbox.room as usize - 1), |body, index| {
                let [moves, to, from] = rows(index);
                body.when(moves, |body| {
                    for column in inbox.columns().map(Value::Column) {
                        body.store(column.clone().at(to.clone()), column.at(from.clone()));
                    }
                });
            });
        }
    }

    fn remove_event(&self, body: &mut Body, inbox: &Inbox) {
        self.shift(body, inbox, |row| [local("gone").at_most(row.clone()), row.clone(), row.plus(number(1))]);
        inbox.columns().for_each(|column| body.clear(SlotId(column.0 + inbox.room - 1)));
        body.set(inbox.length, length(inbox).minus(number(1)));
    }

    fn age_events(&self, body: &mut Body, inbox: &Inbox, event: &Event) {
        let held = body.declare("held", Ty::Index, length(inbox));
        body.count("older", held.clone(), |body, older| {
            let row = body.declare("row", Ty::Index, held.minus(number(1)).minus(older));
            body.push(Statement::Bind(Ambient::Event, row.clone()));
            body.either(
                own(inbox.ages).is(number(0)),
                |body| body.store(own(inbox.ages), number(1)),
                |body| body.store(own(inbox.ages), runtime("time::count_up", [own(inbox.ages), local("micros")])),
            );
            let is_old = if event.keep == u64::MAX {
                truth(false)
            } else {
                Value::Number(event.keep).below(self.age(inbox.list))
            };
            body.when(is_old.and(self.is_taken(inbox.list).negated()), |body| {
                body.run(call(&for_event("remove", inbox.list), [row]));
            });
        });
    }

    fn send_event(&self, body: &mut Body, inbox: &Inbox, event: &Event) {
        let program = self.program;
        let [waiting, oldest] = ["waiting", "oldest"].map(|name| body.variable(name, Ty::Index, number(0)));
        body.each_event(inbox, |body, row| {
            body.when(self.is_taken(inbox.list).negated(), |body| {
                body.store(waiting.clone(), waiting.clone().plus(number(1)));
                body.store(oldest.clone(), row);
            });
        });
        let is_full = number(event.most as usize).at_most(waiting);
        body.when(is_full, |body| body.run(call(&for_event("remove", inbox.list), [oldest])));
        let from_end = |rows: usize, index: Value| number(inbox.room as usize - rows).minus(index);
        self.shift(body, inbox, |index| [truth(true), from_end(1, index.clone()), from_end(2, index)]);
        body.set(inbox.length, length(inbox).plus(number(1)));

        let sent = Value::Slot(inbox.sent);
        body.when(sent.clone().is(Value::Number(u32::MAX.into())), |body| body.clear(inbox.sent));
        body.store(sent.clone(), runtime("math::next_ticket", [sent.clone()]));
        body.store(Value::Slot(inbox.numbers), sent);
        [inbox.ages].into_iter().chain(inbox.taken).for_each(|column| body.clear(column));
        inbox.fields.iter().flatten().for_each(|&column| body.set(column, local(&program.slots[column].name)));
        for &choice in &inbox.wakes {
            let level = &program.levels[program.choices[choice].level];
            let is_active = self.among(&self.read(level.frame), &self.frames_of(choice));
            body.when(is_active, |body| body.set(level.due, truth(true)));
        }
    }
}
