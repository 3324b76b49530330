//! A blackboard as it is stored: a map from names to typed values, in binary formats too.

use alloc::{collections::BTreeMap, string::String};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Float, LoadError};
use crate::Entity;

/// The version of a saved blackboard.
const VERSION: u32 = 1;

/// A key's name and type. A blackboard's words are those of its keys in order: three for a vector or a rotator, two
/// for a name, and otherwise one.
pub type Key = (&'static str, KeyType);

/// The type of a key.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the language's own types")]
pub enum KeyType {
    Float,
    Int,
    Bool,
    Vec3,
    Entity,
    Enum(&'static [&'static str]),
    Rotator,
    /// Also a class.
    Name,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Blackboard", deny_unknown_fields)]
struct Saved<Name: Ord> {
    version: u32,
    graph: Name,
    keys: BTreeMap<Name, Value<Name>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Value<Name> {
    Float(Float),
    Int(i32),
    Bool(bool),
    Vec3([Float; 3]),
    Entity(Option<Entity>),
    Enum(Name),
    Rotator([Float; 3]),
    Name(crate::Name),
}

/// Each key with the index of its first word.
fn starts(keys: &[Key]) -> impl Iterator<Item = (Key, usize)> {
    keys.iter().scan(0, |next, &key| {
        let start = *next;
        *next += match key.1 {
            KeyType::Vec3 | KeyType::Rotator => 3,
            KeyType::Name => 2,
            _ => 1,
        };
        Some((key, start))
    })
}

/// Writes the words that `read` gives.
///
/// # Errors
/// The serializer's own.
pub fn serialize_blackboard<S: Serializer>(
    graph: &str,
    keys: &[Key],
    read: impl Fn(usize) -> u64,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let float = |at| Float(f32::from_bits(read(at) as u32));
    let keys = starts(keys).map(|((name, ty), at)| {
        let value = match ty {
            KeyType::Float => Value::Float(float(at)),
            KeyType::Int => Value::Int(read(at) as i32),
            KeyType::Bool => Value::Bool(read(at) != 0),
            KeyType::Vec3 => Value::Vec3([at, at + 1, at + 2].map(float)),
            KeyType::Entity => Value::Entity(Entity::from_word(read(at))),
            KeyType::Enum(variants) => Value::Enum(variants[read(at) as usize]),
            KeyType::Rotator => Value::Rotator([at, at + 1, at + 2].map(float)),
            KeyType::Name => Value::Name(crate::Name::from_parts(read(at) as i32, read(at + 1) as i32)),
        };
        (name, value)
    });
    Saved { version: VERSION, graph, keys: keys.collect() }.serialize(serializer)
}

/// Gives `write` the words of each saved key that the graph still has.
///
/// # Errors
/// If the input is not a blackboard of this graph.
pub fn deserialize_blackboard<'de, D: Deserializer<'de>>(
    graph: &str,
    keys: &[Key],
    mut write: impl FnMut(usize, u64),
    deserializer: D,
) -> Result<(), D::Error> {
    let saved = Saved::<String>::deserialize(deserializer)?;
    if saved.version != VERSION {
        return Err(D::Error::custom(LoadError::Version(saved.version)));
    } else if saved.graph != graph {
        return Err(D::Error::custom(LoadError::OtherGraph { saved: saved.graph, wanted: graph.into() }));
    }
    for ((name, ty), at) in starts(keys) {
        let Some(value) = saved.keys.get(name) else { continue };
        let word = match (ty, value) {
            (KeyType::Float, Value::Float(value)) => Some(value.0.to_bits()),
            (KeyType::Float, &Value::Int(value)) => Some((value as f32).to_bits()),
            (KeyType::Int, &Value::Int(value)) => Some(value as u32),
            (KeyType::Int, Value::Float(value)) => Some(value.0 as i32 as u32),
            (KeyType::Bool, &Value::Bool(value)) => Some(value.into()),
            (KeyType::Enum(variants), Value::Enum(variant)) => {
                variants.iter().position(|it| it == variant).map(|index| index as u32)
            }
            (KeyType::Name, Value::Name(value)) => {
                write(at + 1, value.high.cast_unsigned().into());
                Some(value.low.cast_unsigned())
            }
            (KeyType::Vec3, Value::Vec3(parts)) | (KeyType::Rotator, Value::Rotator(parts)) => {
                parts.iter().zip(at..).for_each(|(part, at)| write(at, part.0.to_bits().into()));
                continue;
            }
            (KeyType::Entity, &Value::Entity(entity)) => {
                write(at, Entity::to_word(entity));
                continue;
            }
            _ => None,
        };
        match word {
            Some(word) => write(at, word.into()),
            None => log::warn!("the saved `{name}` of `{graph}` no longer fits its type, so it takes its default"),
        }
    }
    Ok(())
}
