//! Makes room in a brain for the events that it holds.

use super::Lowering;
use crate::program::{Clock, Inbox, SlotType};

impl Lowering<'_> {
    pub(super) fn inboxes(&mut self) -> Vec<Inbox> {
        let mut inboxes = Vec::new();
        for (number, (list, event)) in self.graph.interface.events().enumerate() {
            let (mut levels, wakes) = self.takers.remove(&list).unwrap_or_default();
            levels.sort_unstable();
            levels.dedup();
            let (room, name) = (event.most + levels.len() as u32, &event.list.name);
            let mut single =
                |part: &str, doc: String, ty| self.slots.add(format!("event_{number}_{part}"), doc, ty, Clock::Still);
            let length = single("length", format!("How many `{name}` events there are."), SlotType::U8);
            let sent = single("sent", format!("The number of the latest `{name}`."), SlotType::U32);
            self.slots.widen(length, room.into());
            let mut column = |part: &str, doc: &str, ty| {
                self.slots.column(
                    &format!("event_{number}_{part}"),
                    &format!("For each `{name}`, newest first: {doc}."),
                    ty,
                    room,
                )
            };
            let numbers = column("numbers", "its number", SlotType::U32);
            let ages = column("ages", "0 before its first tick, and then its age plus 1", SlotType::U64);
            let taken = (!wakes.is_empty()).then(|| column("taken", "whether a branch holds it", SlotType::Bool));
            let fields = event.list.fields.iter().enumerate().map(|(at, field)| {
                let scalars = field.ty.scalar_names(&field.name).into_iter().enumerate();
                scalars
                    .map(|(part, it)| column(&format!("field_{at}_{part}"), &format!("`{it}`"), SlotType::of(field.ty)))
                    .collect()
            });
            inboxes.push(Inbox { list, room, length, sent, numbers, ages, taken, fields: fields.collect(), wakes });
        }
        inboxes
    }
}
