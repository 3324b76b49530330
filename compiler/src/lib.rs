//! Checks `.usl` utility graphs and compiles them.
//!
//! The hidden modules serve usgraph's own macro and tools, and change with them.

#[doc(hidden)]
pub mod analysis;
pub mod build;
#[doc(hidden)]
pub mod check;
mod code;
#[doc(hidden)]
pub mod cpp;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod family;
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod index;
#[doc(hidden)]
pub mod lower;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod reload;
#[doc(hidden)]
pub mod rename;
#[doc(hidden)]
pub mod rust;
#[doc(hidden)]
pub mod unreal;

#[doc(hidden)]
pub use usgraph_program::{expr, ids, interface, interpret, layout, program, source};
