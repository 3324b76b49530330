//! Reads a variant of a graph's enum by its name.

use alloc::string::String;

use serde::de::{Deserialize, Deserializer, Error};

pub fn deserialize_variant<'de, T: Copy, D: Deserializer<'de>>(
    all: &[T],
    name: fn(T) -> &'static str,
    deserializer: D,
) -> Result<T, D::Error> {
    let stored = String::deserialize(deserializer)?;
    let found = all.iter().copied().find(|&variant| name(variant) == stored);
    found.ok_or_else(|| D::Error::custom(format_args!("the graph no longer has `{stored}`")))
}
