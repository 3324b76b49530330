//! A save's checksum: 32-bit FNV-1a over its values, so it is the same in every serde format.

use super::Save;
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
}

pub(super) fn of(save: &Save) -> u32 {
    let mut sum = Sum(0x811c_9dc5);
    sum.name(Some(&save.graph));
    sum.name(save.step.as_deref());
    let finished = save.finished.map_or(0, |success| 1 + u64::from(success));
    sum.numbers([finished, save.ticket.into(), save.wait, save.random.is_some().into(), save.random.unwrap_or(0)]);
    sum.numbers([save.levels.len(), save.choices.len(), save.evaluators.len()].map(|count| count as u64));
    for level in &save.levels {
        sum.name(level.branch.as_deref());
        sum.numbers([level.due.into(), level.rethink, level.elapsed, level.held.into(), Entity::to_word(level.target)]);
    }
    for choice in &save.choices {
        sum.name(Some(&choice.name));
        sum.name(choice.last.as_deref());
        sum.numbers([Entity::to_word(choice.target)]);
    }
    for evaluator in &save.evaluators {
        sum.name(Some(&evaluator.name));
        sum.numbers([evaluator.cooldown, evaluator.retry, Entity::to_word(evaluator.barred), evaluator.since]);
    }
    if let Some(more) = &save.more {
        sum.numbers([more.marks.len() as u64]);
        more.marks.iter().for_each(|mark| sum.name(Some(mark)));
    }
    sum.0
}
