//! Events to send before a tick, which are set as a list's records are: `noise.0.loudness`.

use std::collections::{BTreeMap, BTreeSet};

use crate::expr::Word;
use crate::ids::ListId;
use crate::interface::Interface;
use crate::play::script::value;

#[derive(Clone, Debug, Default)]
pub struct Sendings {
    /// The parts of each field.
    given: BTreeMap<(ListId, usize), Vec<Vec<Word>>>,
    /// Those whose `id` is `none`. Any other `id` only says that there is an event.
    withdrawn: BTreeSet<(ListId, usize)>,
}

impl Sendings {
    /// None if the name is not that of an event's scalar. The error is what was expected.
    pub fn set(&mut self, interface: &Interface, name: &str, text: &str) -> Option<Result<(), String>> {
        let [event, index, field, part @ ..] = &name.split('.').collect::<Vec<_>>()[..] else { return None };
        let (id, event) = interface.events().find(|(_, it)| it.list.name == *event)?;
        let (key, fields) = ((id, index.parse().ok()?), &event.list.fields);
        let place = match fields.iter().position(|it| it.name == *field) {
            Some(at) if !fields[at].ty.axes().is_empty() => {
                Some((at, fields[at].ty.axes().iter().position(|it| part == [*it])?))
            }
            Some(at) if part.is_empty() => Some((at, 0)),
            None if *field == "id" => None,
            _ => return None,
        };
        let given = self.given.entry(key).or_insert_with(|| fields.iter().map(|it| it.default.clone()).collect());
        let Some((at, part)) = place else {
            self.withdrawn.extend((text == "none").then_some(key));
            return Some(Ok(()));
        };
        Some(value::parse(interface, fields[at].ty, text).map(|word| value::put(&mut given[at], part, word)))
    }

    /// Each event with its index and its fields, in the order of sending.
    pub fn iter(&self) -> impl Iterator<Item = (ListId, usize, &[Vec<Word>])> {
        self.given.iter().filter(|(key, _)| !self.withdrawn.contains(key)).map(|(key, it)| (key.0, key.1, &it[..]))
    }
}
