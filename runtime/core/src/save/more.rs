//! The parts of a save that version 1 lacks: steps' marks, arms, parameters, loops, events and barred records.

use alloc::{string::String, vec::Vec};

use super::{Mark, SavedLevel, Scalar, ValueType};
use crate::Entity;

macro_rules! stored {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(deny_unknown_fields, rename_all = "lowercase"))]
        $item
    )*};
}

stored! {
    #[derive(Default)]
    pub(super) struct More {
        /// The running steps, and the `do`s and blocks around them.
        pub steps: Vec<SavedStep>,
        /// Every strand but the first.
        pub arms: Vec<SavedArm>,
        /// Those of `remember` after each evaluator's first.
        pub bars: Vec<SavedBar>,
        pub inboxes: Vec<SavedInbox>,
        /// The evaluators whose targets are the numbers of events, and not entities.
        pub listeners: Vec<String>,
    }

    pub(super) struct SavedStep {
        pub path: String,
        pub mark: Mark,
        pub locals: Vec<(String, Value)>,
    }

    /// Its fields are as those of the save itself.
    pub(super) struct SavedArm {
        pub name: String,
        pub step: Option<String>,
        pub finished: Option<bool>,
        pub ticket: u32,
        pub wait: u64,
        pub levels: Vec<SavedLevel>,
    }

    pub(super) struct SavedBar {
        pub name: String,
        pub position: u32,
        pub retry: u64,
        pub barred: Option<Entity>,
    }

    pub(super) struct SavedInbox {
        pub name: String,
        pub sent: u32,
        /// Newest first.
        pub events: Vec<SavedEvent>,
    }

    pub(super) struct SavedEvent {
        pub number: u32,
        /// 0 before its first tick, and then its microseconds plus 1.
        pub age: u64,
        pub taken: bool,
        pub fields: Vec<(String, Value)>,
    }

    pub(super) enum Value {
        /// Its bits.
        Float(u32),
        Int(i32),
        Bool(bool),
        Entity(Option<Entity>),
        Enum(String),
        Count(u64),
    }
}

impl Scalar {
    pub(super) fn save(&self, word: u64) -> (String, Value) {
        let value = match &self.ty {
            ValueType::Float => Value::Float(word as u32),
            ValueType::Int => Value::Int(word as i32),
            ValueType::Bool => Value::Bool(word != 0),
            ValueType::Entity => Value::Entity(Entity::from_word(word)),
            ValueType::Enum(variants) => Value::Enum(String::from(&*variants[word as usize])),
            ValueType::Count(_) => Value::Count(word),
        };
        (String::from(&*self.name), value)
    }

    /// None if no value of its name fits its type. A part of a loop is 0 then.
    pub(super) fn load(&self, saved: &[(String, Value)]) -> Option<u64> {
        let value = saved.iter().find(|(name, _)| *name == self.name).map(|(_, value)| value);
        Some(match (&self.ty, value) {
            (ValueType::Float, Some(&Value::Float(bits))) => bits.into(),
            (ValueType::Float, Some(&Value::Int(value))) => (value as f32).to_bits().into(),
            (ValueType::Int, Some(&Value::Int(value))) => (value as u32).into(),
            (ValueType::Int, Some(&Value::Float(bits))) => (f32::from_bits(bits) as i32 as u32).into(),
            (ValueType::Bool, Some(&Value::Bool(value))) => value.into(),
            (ValueType::Entity, Some(&Value::Entity(value))) => Entity::to_word(value),
            (ValueType::Enum(variants), Some(Value::Enum(name))) => variants.iter().position(|it| it == name)? as u64,
            (&ValueType::Count(largest), Some(&Value::Count(count))) => count.min(largest),
            (ValueType::Count(_), _) => 0,
            _ => return None,
        })
    }
}
