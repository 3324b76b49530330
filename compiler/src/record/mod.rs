//! The code with which a compiled game records its agents: a stand-in for the game, which notes what passes through it.
//!
//! It lies outside the tick, so a recorded agent runs the same code as any other. The Rust is in `rust::features`.

pub mod cpp;
mod description;

pub use description::{Brains, Description};

use crate::interface::{Interface, List, Type, Variable};
use crate::program::{Program, SlotType};

/// How many bytes each word of a recording takes.
#[derive(Clone, Debug)]
pub struct Widths {
    pub slots: Vec<u8>,
    pub cells: Vec<u8>,
    /// A record's words are its id, and then its fields.
    pub lists: Vec<Vec<u8>>,
}

impl Widths {
    pub fn of(program: &Program) -> Self {
        let slots = program.slots.iter().map(|slot| match slot.ty {
            SlotType::Bool | SlotType::U8 => 1,
            SlotType::U16 => 2,
            SlotType::U32 | SlotType::Int | SlotType::Float => 4,
            SlotType::U64 | SlotType::Entity => 8,
        });
        let Interface { keys, lists, .. } = &program.interface;
        let row = |list: &List| [8].into_iter().chain(part_types(&list.fields).map(width)).collect();
        let cells = part_types(keys.iter()).map(width).collect();
        Self { slots: slots.collect(), cells, lists: lists.iter().map(row).collect() }
    }
}

/// Values side by side in words, the widest first, so that a game compares many at once.
#[derive(Clone, Debug)]
pub struct Packing {
    pub words: usize,
    /// Of each value: where its first byte is, and its width.
    places: Vec<(usize, u8)>,
}

impl Packing {
    pub fn new(widths: &[u8]) -> Self {
        let (mut places, mut next) = (vec![(0, 0); widths.len()], 0);
        for wanted in [8, 4, 2, 1] {
            for (place, &width) in places.iter_mut().zip(widths).filter(|(_, width)| **width == wanted) {
                *place = (next, width);
                next += usize::from(width);
            }
        }
        Self { words: next.div_ceil(8), places }
    }

    pub fn packed(&self, values: impl Iterator<Item = u64>) -> Vec<u64> {
        let mut words = vec![0; self.words];
        self.places.iter().zip(values).for_each(|(&(at, _), value)| words[at / 8] |= value << (at % 8 * 8));
        words
    }

    pub fn unpack(&self, words: &[u64]) -> impl Iterator<Item = u64> {
        self.places.iter().map(|&(at, width)| words[at / 8] >> (at % 8 * 8) & u64::MAX >> (64 - 8 * width))
    }

    /// For each word, its values, each with how many bits it is shifted by.
    pub(crate) fn pack<T>(&self, values: impl Iterator<Item = T>) -> Vec<Vec<(T, usize)>> {
        let mut words: Vec<Vec<_>> = (0..self.words).map(|_| Vec::new()).collect();
        self.places.iter().zip(values).for_each(|(&(at, _), value)| words[at / 8].push((value, at % 8 * 8)));
        words
    }
}

/// The type of each word of these variables.
pub fn part_types<'a>(variables: impl IntoIterator<Item = &'a Variable>) -> impl Iterator<Item = Type> {
    variables.into_iter().flat_map(|variable| std::iter::repeat_n(variable.ty, variable.ty.parts().into()))
}

fn width(ty: Type) -> u8 {
    match ty {
        Type::Bool | Type::Enum(_) => 1,
        Type::Float | Type::Int | Type::Vec3 | Type::Rotator | Type::Name | Type::Class => 4,
        Type::Entity => 8,
    }
}
