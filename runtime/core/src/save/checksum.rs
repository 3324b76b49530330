//! A save's checksum: 32-bit FNV-1a over its values, so it is the same in every serde format.

use alloc::string::String;

use super::more::{More, Value};
use super::{Save, SavedLevel};
use crate::Entity;

struct Sum(u32);

impl Sum {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    }

    fn numbers<const N: usize>(&mut self, numbers: [u64; N]) {
        numbers.iter().for_each(|number| self.bytes(&number.to_le_bytes()));
    }

    fn name(&mut self, name: Option<&str>) {
        self.numbers([name.map_or(0, |name| name.len() as u64 + 1)]);
        self.bytes(name.unwrap_or_default().as_bytes());
    }

    /// The count, and then each item.
    fn list<T>(&mut self, items: &[T], add: impl Fn(&mut Self, &T)) {
        self.numbers([items.len() as u64]);
        items.iter().for_each(|item| add(self, item));
    }

    fn level(&mut self, level: &SavedLevel) {
        self.name(level.branch.as_deref());
        self.numbers([
            level.due.into(),
            level.rethink,
            level.elapsed,
            level.held.into(),
            Entity::to_word(level.target),
        ]);
    }

    fn value(&mut self, (name, value): &(String, Value)) {
        self.name(Some(name));
        match *value {
            Value::Float(bits) => self.numbers([0, bits.into()]),
            Value::Int(value) => self.numbers([1, (value as u32).into()]),
            Value::Bool(value) => self.numbers([2, value.into()]),
            Value::Entity(value) => self.numbers([3, Entity::to_word(value)]),
            Value::Enum(ref variant) => {
                self.numbers([4]);
                self.name(Some(variant));
            }
            Value::Count(count) => self.numbers([5, count]),
        }
    }

    fn more(&mut self, more: &More) {
        self.list(&more.steps, |sum, step| {
            sum.name(Some(&step.path));
            sum.numbers(<[u32; 7]>::from(step.mark).map(u64::from));
            sum.list(&step.locals, Self::value);
        });
        self.list(&more.arms, |sum, arm| {
            sum.name(Some(&arm.name));
            sum.name(arm.step.as_deref());
            sum.numbers([outcome(arm.finished), arm.ticket.into(), arm.wait]);
            sum.list(&arm.levels, Self::level);
        });
        self.list(&more.bars, |sum, bar| {
            sum.name(Some(&bar.name));
            sum.numbers([bar.position.into(), bar.retry, Entity::to_word(bar.barred)]);
        });
        self.list(&more.inboxes, |sum, inbox| {
            sum.name(Some(&inbox.name));
            sum.numbers([inbox.sent.into()]);
            sum.list(&inbox.events, |sum, event| {
                sum.numbers([event.number.into(), event.age, event.taken.into()]);
                sum.list(&event.fields, Self::value);
            });
        });
        self.list(&more.listeners, |sum, name| sum.name(Some(name)));
    }
}

fn outcome(finished: Option<bool>) -> u64 {
    finished.map_or(0, |success| 1 + u64::from(success))
}

pub(super) fn of(save: &Save) -> u32 {
    let mut sum = Sum(0x811c_9dc5);
    sum.name(Some(&save.graph));
    sum.name(save.step.as_deref());
    let finished = outcome(save.finished);
    sum.numbers([finished, save.ticket.into(), save.wait, save.random.is_some().into(), save.random.unwrap_or(0)]);
    sum.numbers([save.levels.len(), save.choices.len(), save.evaluators.len()].map(|count| count as u64));
    save.levels.iter().for_each(|level| sum.level(level));
    for choice in &save.choices {
        sum.name(Some(&choice.name));
        sum.name(choice.last.as_deref());
        sum.numbers([Entity::to_word(choice.target)]);
    }
    for evaluator in &save.evaluators {
        sum.name(Some(&evaluator.name));
        sum.numbers([evaluator.cooldown, evaluator.retry, Entity::to_word(evaluator.barred), evaluator.since]);
    }
    save.more.iter().for_each(|more| sum.more(more));
    sum.0
}
