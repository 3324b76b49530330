//! The language's scalars and keys as Rust: their types, their literals and their places.

use super::names;
use crate::expr::{Kind, Word};
use crate::interface::{Cell, Interface, Type};

pub(super) fn scalar(kind: Kind) -> &'static str {
    match kind {
        Kind::Float => "f32",
        Kind::Int => "i32",
        Kind::Bool => "bool",
        Kind::Entity => "Option<rt::Entity>",
    }
}

/// The only constant entity is `none`.
pub(super) fn literal(kind: Kind, word: Word) -> String {
    match (kind, word.float()) {
        (Kind::Float, value) if value.is_nan() => "f32::NAN".to_owned(),
        (Kind::Float, f32::INFINITY) => "f32::INFINITY".to_owned(),
        (Kind::Float, f32::NEG_INFINITY) => "f32::NEG_INFINITY".to_owned(),
        (Kind::Float, value) => format!("{value:?}_f32"),
        (Kind::Int, _) => word.int().to_string(),
        (Kind::Bool, _) => word.bool().to_string(),
        (Kind::Entity, _) => "::core::option::Option::None".to_owned(),
    }
}

/// A value of a game's type from the text of its scalars. `module` is as for `names::type_path`.
pub(super) fn assemble(interface: &Interface, ty: Type, parts: &[String], module: &str) -> String {
    let path = names::type_path(interface, ty, module);
    match (ty, parts[0].parse::<usize>()) {
        (Type::Vec3, _) => format!("{path}::new({})", parts.join(", ")),
        (Type::Enum(id), Ok(index)) => format!("{path}::{}", names::variant(&interface.enums[id].variants[index].name)),
        (Type::Enum(_), Err(_)) => format!("{path}::ALL[{} as usize]", parts[0]),
        _ => parts[0].clone(),
    }
}

pub(super) fn cell_place(interface: &Interface, cell: Cell) -> String {
    let key = &interface.keys[cell.key];
    format!("blackboard.{}{}", names::value(&key.name), part_of(key.ty, cell.part))
}

pub(super) fn part_of(ty: Type, part: u8) -> &'static str {
    if ty == Type::Vec3 { [".x", ".y", ".z"][usize::from(part)] } else { "" }
}
