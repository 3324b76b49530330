//! Private names that say what they stand for, for whoever reads the code in a debugger or a profiler.

use std::collections::HashMap;

use crate::expr::{Leaf, Op};
use crate::ids::{ChoiceId, ExprId};
use crate::program::Program;

/// In bytes, of the words after a variable's number.
const LONGEST: usize = 28;

pub(super) struct Labels<'a> {
    program: &'a Program,
    /// The words for each part of an evaluator.
    parts: HashMap<ExprId, [&'a str; 2]>,
}

impl<'a> Labels<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut parts = HashMap::new();
        for offer in program.choices.iter().flat_map(|choice| &choice.offers) {
            let name = &*program.evaluators[offer.evaluator].name;
            parts.extend([(offer.raw, [name, "raw"]), (offer.score, [name, "score"])]);
        }
        for evaluator in program.evaluators.iter() {
            parts.extend(evaluator.conditions.iter().map(|condition| (condition.holds, [condition.keyword, ""])));
            for pair in &evaluator.pairs {
                let family = pair.curve_text.split(['(', '{']).next().unwrap_or_default();
                parts.extend([(pair.value, [&*pair.input_text, family]), (pair.input, [&*pair.input_text, ""])]);
            }
        }
        Self { program, parts }
    }

    /// As in `v12_methane`. The number alone makes it unique.
    pub fn variable(&self, id: ExprId) -> String {
        let interface = &self.program.interface;
        let texts: [&str; 2] = match self.program.exprs.op(id) {
            Op::Leaf(_, Leaf::Key(cell)) => [&interface.keys[cell.key].name, ""],
            Op::Leaf(_, Leaf::Factor(id) | Leaf::RecordFactor(id)) => [&interface.factors[id].name, ""],
            Op::Leaf(_, Leaf::Field { list, field, .. }) => [&interface.lists[list].fields[field as usize].name, ""],
            Op::Leaf(_, Leaf::Count(list)) => ["count", &interface.lists[list].name],
            Op::Leaf(_, Leaf::Slot(slot, _)) => [&self.program.slots[slot].name, ""],
            _ => self.parts.get(&id).copied().unwrap_or_default(),
        };
        let mut name = format!("v{}", id.0);
        let room = name.len() + LONGEST;
        let words = texts.into_iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        for word in words.filter(|word| word.is_ascii() && word.starts_with(char::is_alphabetic)) {
            if name.len() + word.len() >= room {
                break;
            }
            name.extend(["_", word]);
        }
        name
    }

    /// What the names of a choice's functions end in. Other scripts could draw rustc's warnings of confusable names.
    pub fn choice(&self, id: ChoiceId) -> String {
        let name = &self.program.choices[id].name;
        if name.is_ascii() { name.clone() } else { id.0.to_string() }
    }
}
