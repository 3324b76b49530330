//! What a graph and its game agree on: keys, target lists, the game's factors, and tasks.

use std::collections::BTreeMap;

use usgraph_runtime::Name;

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
    /// One spelling of each name that the graph writes, by its number.
    pub names: BTreeMap<u64, String>,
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
    Rotator,
    Name,
    /// The name of a class. Only the checks and Unreal tell it from any other name.
    Class,
}

impl Type {
    pub fn is_name(self) -> bool {
        matches!(self, Type::Name | Type::Class)
    }

    /// The parts that a graph can read by themselves, which are floats.
    pub fn axes(self) -> &'static [&'static str] {
        match self {
            Type::Vec3 => &["x", "y", "z"],
            Type::Rotator => &["pitch", "yaw", "roll"],
            _ => &[],
        }
    }

    /// The members of both runtimes' struct, for a type of several scalars.
    pub fn members(self) -> &'static [&'static str] {
        if self.is_name() { &["low", "high"] } else { self.axes() }
    }

    /// How many scalars a value is.
    pub fn parts(self) -> u8 {
        self.members().len().max(1) as u8
    }

    /// The type of each of those.
    pub fn part(self) -> Type {
        match self {
            Type::Vec3 | Type::Rotator => Type::Float,
            Type::Name | Type::Class => Type::Int,
            scalar => scalar,
        }
    }

    /// The name of one scalar of a variable: its own, or such as `NAME.x`.
    pub fn scalar_name(self, name: &str, part: u8) -> String {
        self.members().get(usize::from(part)).map_or_else(|| name.to_owned(), |member| format!("{name}.{member}"))
    }

    pub fn scalar_names(self, name: &str) -> Vec<String> {
        (0..self.parts()).map(|part| self.scalar_name(name, part)).collect()
    }

    /// The kind of each part. A variant is an int, counted from 0.
    pub fn kind(self) -> Kind {
        match self {
            Type::Float | Type::Vec3 | Type::Rotator => Kind::Float,
            Type::Int | Type::Enum(_) | Type::Name | Type::Class => Kind::Int,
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
    /// The `Actor` of `entity(Actor)` or `class(Actor)`, or the `String` of `name(String)`.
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
    /// Below its type's [`Type::parts`].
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

/// The two ints that a name is to a graph.
pub fn name_parts(name: Name) -> [Word; 2] {
    [name.low.into(), name.high.into()]
}

pub fn name_from(parts: &[Word]) -> Name {
    Name::from_parts(parts[0].int(), parts[1].int())
}

impl Interface {
    /// A text that gives this name: the graph's own, if it has one.
    pub fn spelling(&self, name: Name) -> String {
        self.names.get(&name.to_bits()).cloned().unwrap_or_else(|| name.to_string())
    }

    /// Gives the text's name, and keeps the text unless the name has a spelling.
    pub fn learn(&mut self, text: &str) -> Name {
        let name = Name::new(text);
        let is_number = text.starts_with('#') && text.eq_ignore_ascii_case(&name.to_string());
        if name != Name::NONE && !is_number && !text.contains(char::is_control) {
            self.names.entry(name.to_bits()).or_insert_with(|| text.to_owned());
        }
        name
    }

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
