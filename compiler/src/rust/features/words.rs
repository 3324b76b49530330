//! Brains and blackboards as plain words, which is how saves and the interpreter see them.

use crate::code::put;
use crate::interface::{Type, Variable};
use crate::program::SlotType;
use crate::rust::{Out, names};

/// The words of a value, from the text that names it.
pub(super) fn to_words(ty: Type, place: &str) -> Vec<String> {
    let float = |part| format!("u64::from({place}{part}.to_bits())");
    match ty {
        Type::Float => vec![float("")],
        Type::Vec3 => [".x", ".y", ".z"].map(float).into(),
        Type::Int | Type::Bool | Type::Enum(_) => vec![format!("u64::from({place} as u32)")],
        Type::Entity => vec![format!("rt::entity_to_word({place})")],
    }
}

impl Out<'_> {
    /// One scalar of a type, from the text of its word.
    pub(super) fn scalar_of(&self, ty: Type, word: &str) -> String {
        match ty {
            Type::Float | Type::Vec3 => format!("f32::from_bits({word} as u32)"),
            Type::Int => format!("{word} as i32"),
            Type::Bool => format!("{word} != 0"),
            Type::Entity => format!("rt::entity_from_word({word})"),
            Type::Enum(_) => {
                format!("{}::ALL[{word} as usize]", names::type_path(&self.program.interface, ty, "super"))
            }
        }
    }

    /// The text that reads each cell of `blackboard`.
    pub(super) fn cell_words(&self) -> Vec<String> {
        self.program.interface.keys.iter().flat_map(|key| to_words(key.ty, &place(key))).collect()
    }

    pub(super) fn words(&mut self) {
        let program = self.program;
        put!(self, "\nfn slots(brain: &Brain) -> [u64; {}] {{\n[", program.slots.len());
        for (id, slot) in program.slots.entries() {
            match slot.ty {
                SlotType::Float => put!(self, "u64::from({}.to_bits()),", self.slot(id)),
                SlotType::Entity => put!(self, "rt::entity_to_word({}),", self.slot(id)),
                _ => put!(self, "u64::from({}),", self.slot(id)),
            }
        }
        self.lines("]\n}\n\nfn set_slots(brain: &mut Brain, words: &[u64]) {");
        for (id, slot) in program.slots.entries() {
            let word = format!("words[{}]", id.0);
            let value = match slot.ty {
                SlotType::Bool => self.scalar_of(Type::Bool, &word),
                SlotType::Float => self.scalar_of(Type::Float, &word),
                SlotType::Entity => self.scalar_of(Type::Entity, &word),
                _ => format!("{word} as _"),
            };
            put!(self, "{} = {value};", self.slot(id));
        }
        self.lines("}\n\nfn read_cell(blackboard: &Blackboard, cell: usize) -> u64 {\nmatch cell {");
        for (cell, word) in self.cell_words().iter().enumerate() {
            put!(self, "{cell} => {word},");
        }
        self.lines(
            "_ => 0,\n}\n}\n\nfn write_cell(blackboard: &mut Blackboard, cell: usize, word: u64) {\nmatch cell {",
        );
        let parts = |key: &Variable| if key.ty == Type::Vec3 { &[".x", ".y", ".z"][..] } else { &[""] };
        let cells = program.interface.keys.iter().flat_map(|key| parts(key).iter().map(move |part| (key, part)));
        for (cell, (key, part)) in cells.enumerate() {
            put!(self, "{cell} => {}{part} = {},", place(key), self.scalar_of(key.ty, "word"));
        }
        self.lines("_ => {}\n}\n}");
    }
}

fn place(key: &Variable) -> String {
    format!("blackboard.{}", names::value(&key.name))
}
