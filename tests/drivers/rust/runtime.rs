//! Stands in for `usgraph::__generated` with no feature on, since that crate would build the compiler for its macro.

pub use usgraph_runtime::*;

pub fn entity_from_word(word: u64) -> Option<Entity> {
    Entity::from_word(word)
}

macro_rules! drop_items {
    ($($items:tt)*) => {};
}

pub(crate) use {drop_items as with_rayon, drop_items as with_serde};
