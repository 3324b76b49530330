//! Events: lists that the brain holds, and that the game sends records to.

use usgraph_dsl::syntax::{Arg, Args, Field, Item, Name};

use super::checker::{Checker, ValueKind};
use super::limits::MAX_HELD;
use crate::diagnostic::Code;
use crate::graph::Duration;
use crate::ids::{Id, ListId};
use crate::index::DefinitionKind as Kind;
use crate::interface::{EnumName, Event, List, Type};

pub const EVENT_OPTIONS: [&str; 2] = ["keep", "most"];
const USUAL_KEEP: u64 = 5_000_000;
const USUAL_MOST: u32 = 4;

impl<'a> Checker<'a> {
    pub fn declare_event(&mut self, item: &Item, name: &'a Name, options: Option<&'a Args>, fields: &'a [Field]) {
        let definition = self.define(Kind::Event, name, &item.doc, item.span, None);
        let enum_name = |field| EnumName::Field { list: name.text.clone(), field };
        let (members, fields) = self.members(fields, Kind::Field, definition, enum_name);
        let id = self.fields.push(members);
        let list = List { name: name.text.clone(), doc: item.doc.clone(), fields, span: self.place(name.span) };
        self.interface.events.push(Event { list, keep: USUAL_KEEP, most: USUAL_MOST });
        self.name_value(name, definition, ValueKind::Event(id, options));
    }

    pub fn settle_event(&mut self, id: ListId, options: Option<&Args>) {
        let [keep, most] = self.options("an event", EVENT_OPTIONS, options);
        let keep = keep.and_then(|keep| match self.duration(&keep.value, "keep")? {
            Duration::Fixed(micros) => Some(micros),
            Duration::Computed { .. } => {
                let error = self.at(Code::NotConstant, keep.value.span, "`keep` must be a constant", "this can change");
                self.fail(error.hint("give the longest time here, and test the event's `age` in a `when`"))
            }
        });
        let most = most.and_then(|most| self.room(most, "most"));
        let event = &mut self.interface.events[id.index() - self.interface.lists.len()];
        (event.keep, event.most) = (keep.unwrap_or(USUAL_KEEP), most.unwrap_or(USUAL_MOST));
    }

    /// An option that says how many of something a brain holds.
    pub fn room(&mut self, arg: &Arg, option: &str) -> Option<u32> {
        let count = self.constant(&arg.value, Type::Int, &format!("`{option}`"))?[0].int();
        if (1..=MAX_HELD).contains(&count) {
            return Some(count as u32);
        }
        let error = self.at(Code::OutOfRange, arg.value.span, format!("`{option}` cannot be {count}"), "out of range");
        self.fail(error.hint(format!("write a number from 1 to {MAX_HELD}")))
    }

    pub fn event_named(&mut self, name: &Name) -> Option<ListId> {
        let Some((_, declared)) = self.declared(name) else {
            let error =
                self.at(Code::UnknownName, name.span, format!("there is no event `{}`", name.text), "unknown event");
            let error = error.hint(format!("declare it, as in `event {} {{ loudness: float }}`", name.text));
            return self.fail_if(self.unknown(
                error,
                name,
                self.interface.events.iter().map(|it| it.list.name.as_str()),
            ));
        };
        let hint = match declared.kind {
            ValueKind::Event(list, _) => return Some(list),
            ValueKind::Broken => return None,
            ValueKind::List(_) => "a target list goes with `each`",
            _ => "`event` declares one",
        };
        self.fail(self.wrong_kind(name, declared.definition, "an event").hint(hint))
    }
}
