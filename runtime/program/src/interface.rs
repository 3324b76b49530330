//! What a graph and its game agree on: keys, target lists, the game's factors, and tasks.

use crate::expr::{Kind, Word};
use crate::ids::{EnumId, FactorId, Id, KeyId, ListId, Table, TaskId};
use crate::source::Span;

/// Every declaration is here, used or not, so that unplugging a node never breaks a game's build.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Interface {
    pub name: String,
    pub doc: String,
    pub enums: Table<EnumId, Enum>,
    pub keys: Table<KeyId, Variable>,
    pub lists: Table<ListId, List>,
    /// Their ids go on from those of `lists`.
    pub events: Vec<Event>,
    pub factors: Table<FactorId, GameFactor>,
    pub tasks: Table<TaskId, Task>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Type {
    Float,
    Int,
    Bool,
    Vec3,
    Entity,
    Enum(EnumId),
}

impl Type {
    /// How many scalars a value is: a vector is three floats.
    pub fn parts(self) -> u8 {
        if self == Type::Vec3 { 3 } else { 1 }
    }

    /// The name of each scalar of a variable: its own, or for a vector `NAME.x`, `NAME.y` and `NAME.z`.
    pub fn scalar_names(self, name: &str) -> Vec<String> {
        let parts: &[&str] = if self == Type::Vec3 { &[".x", ".y", ".z"] } else { &[""] };
        parts.iter().map(|part| format!("{name}{part}")).collect()
    }

    /// The kind of each part. A variant is an int, counted from 0.
    pub fn kind(self) -> Kind {
        match self {
            Type::Float | Type::Vec3 => Kind::Float,
            Type::Int | Type::Enum(_) => Kind::Int,
            Type::Bool => Kind::Bool,
            Type::Entity => Kind::Entity,
        }
    }
}

/// It has from 1 to 254 variants, which is what Unreal can reflect.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Enum {
    pub name: EnumName,
    pub doc: String,
    pub variants: Vec<Variant>,
    pub span: Span,
}

/// What an enum's generated name follows from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum EnumName {
    /// `enum role { … }`.
    Declared(String),
    /// Written in place as this key's type. No declared enum has the same name.
    Key(String),
    /// Written in place as the type of a field of a list or an event.
    Field { list: String, field: String },
    /// Written in place as the type of a task's parameter.
    Param { task: String, param: String },
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Variant {
    pub name: String,
    pub doc: String,
}

/// A key, a record's field or a task's parameter.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Variable {
    pub name: String,
    pub doc: String,
    pub ty: Type,
    /// A word a part. Zero for a parameter, whose default the checks put into each step.
    pub default: Vec<Word>,
    /// The usual range of a number. Nothing enforces it.
    pub range: Option<[f32; 2]>,
    /// The `Actor` of `entity(Actor)`.
    pub base_class: Option<String>,
    /// The name's place.
    pub span: Span,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct List {
    pub name: String,
    pub doc: String,
    /// Without the `id` that every record has.
    pub fields: Vec<Variable>,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GameFactor {
    pub name: String,
    pub doc: String,
    pub of: Option<ListId>,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Task {
    pub name: String,
    pub doc: String,
    pub params: Vec<Variable>,
    pub span: Span,
}

/// One scalar of the blackboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    pub key: KeyId,
    /// 0, or 0 to 2 in a vector.
    pub part: u8,
}

/// A list that the brain holds, and that the game sends records to.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Event {
    /// Its fields are without the `age` that every event has.
    pub list: List,
    /// In microseconds.
    pub keep: u64,
    /// From 1 to 32.
    pub most: u32,
}

impl Interface {
    /// The target lists, and then the events.
    pub fn list_ids(&self) -> impl Iterator<Item = ListId> + use<> {
        (0..self.lists.len() + self.events.len()).map(ListId::new)
    }

    pub fn events(&self) -> impl Iterator<Item = (ListId, &Event)> {
        self.list_ids().skip(self.lists.len()).zip(&self.events)
    }

    pub fn event(&self, id: ListId) -> Option<&Event> {
        self.events.get(id.index().checked_sub(self.lists.len())?)
    }

    /// A target list or an event's.
    pub fn list(&self, id: ListId) -> &List {
        self.event(id).map_or_else(|| &self.lists[id], |event| &event.list)
    }

    pub fn list_mut(&mut self, id: ListId) -> &mut List {
        match id.index().checked_sub(self.lists.len()) {
            Some(event) => &mut self.events[event].list,
            None => &mut self.lists[id],
        }
    }
}
