//! The values of `name`, `class` and `rotator`. They are apart, since Bevy's prelude has a `Name` of its own.

pub use usgraph::{Name, Rotator};
