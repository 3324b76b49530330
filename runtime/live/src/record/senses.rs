//! A copy of all that the game's senses give at one moment.

use usgraph_program::expr::Word;
use usgraph_program::ids::{FactorId, Id, ListId};
use usgraph_program::interface::{Interface, Type};
use usgraph_program::interpret::{Game, Record};
use usgraph_runtime::Entity;

use super::values::{value, words};
use crate::trace::{Float, Senses, Target, Value, Values};

/// The bits of the NaN that stands for a factor which the game was not asked for.
pub(crate) const UNASKED: u32 = 0x7fd5_a5ed;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sensed {
    factors: Vec<f32>,
    lists: Vec<Vec<Copied>>,
}

#[derive(Clone, Debug)]
struct Copied {
    id: Entity,
    fields: Vec<[Word; 3]>,
    factors: Vec<f32>,
}

impl Record for Copied {
    fn id(&self) -> Entity {
        self.id
    }

    fn field(&self, field: u32, part: u8) -> Word {
        self.fields[field as usize][usize::from(part)]
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.factors[factor.index()]
    }
}

impl Sensed {
    /// Asks the game for each factor once.
    pub fn from_game(interface: &Interface, game: &dyn Game) -> Self {
        let factors = |of, ask: &dyn Fn(FactorId) -> f32| {
            interface.factors.entries().map(|(id, factor)| if factor.of == of { ask(id) } else { 0.0 }).collect()
        };
        let lists = interface.lists.entries().map(|(id, list)| {
            let mut records = Vec::new();
            game.records(id, &mut |record| {
                let fields = list.fields.iter().zip(0..).map(|(field, index)| {
                    [0, 1, 2].map(|part| if part < field.ty.parts() { record.field(index, part) } else { Word(0) })
                });
                let factors = factors(Some(id), &|factor| record.factor(factor));
                records.push(Copied { id: record.id(), fields: fields.collect(), factors });
            });
            records
        });
        Self { factors: factors(None, &|factor| game.factor(factor)), lists: lists.collect() }
    }

    /// Reads a recording by name. `missing` is told each name that it lacks, which then reads as zero or empty.
    pub fn from_trace(interface: &Interface, senses: &Senses, missing: &mut dyn FnMut(&str)) -> Self {
        let get = |values: &Values, name: &str, ty, missing: &mut dyn FnMut(&str)| {
            values.get(name).and_then(|value| words(interface, ty, value)).unwrap_or_else(|| {
                missing(name);
                [Word(0); 3]
            })
        };
        let factors = |of, values: &Values, missing: &mut dyn FnMut(&str)| -> Vec<f32> {
            let mut read = |name: &String| match senses.unasked.contains(name) && !values.contains_key(name) {
                true => f32::from_bits(UNASKED),
                false => get(values, name, Type::Float, missing)[0].float(),
            };
            interface.factors.iter().map(|factor| if factor.of == of { read(&factor.name) } else { 0.0 }).collect()
        };
        let mut lists = Vec::new();
        for (id, list) in interface.lists.entries() {
            let targets = senses.targets.get(&list.name);
            if targets.is_none() && !senses.unasked.contains(&list.name) {
                missing(&list.name);
            }
            let records = targets.into_iter().flatten().map(|target| Copied {
                id: Entity::new(target.id),
                fields: list.fields.iter().map(|field| get(&target.fields, &field.name, field.ty, missing)).collect(),
                factors: factors(Some(id), &target.factors, missing),
            });
            lists.push(records.collect());
        }
        Self { factors: factors(None, &senses.factors, missing), lists }
    }

    pub fn to_trace(&self, interface: &Interface) -> Senses {
        let factors = |of, values: &[f32]| {
            let factors = interface.factors.iter().zip(values).filter(|(factor, _)| factor.of == of);
            factors.map(|(factor, &value)| (factor.name.clone(), Value::Float(Float(value)))).collect()
        };
        let targets = interface.lists.entries().zip(&self.lists).map(|((id, list), records)| {
            let targets = records.iter().map(|record| Target {
                id: record.id.id(),
                fields: (list.fields.iter().zip(&record.fields))
                    .map(|(field, parts)| (field.name.clone(), value(interface, field.ty, |at| parts[usize::from(at)])))
                    .collect(),
                factors: factors(Some(id), &record.factors),
            });
            (list.name.clone(), targets.collect())
        });
        Senses { factors: factors(None, &self.factors), targets: targets.collect(), unasked: Vec::new() }
    }

    pub fn factor(&self, factor: FactorId) -> f32 {
        self.factors[factor.index()]
    }

    pub fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.lists[list.index()].iter().for_each(|record| visit(record));
    }
}
