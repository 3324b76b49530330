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
pub mod explain;
#[doc(hidden)]
pub mod expr;
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod ids;
#[doc(hidden)]
pub mod index;
#[doc(hidden)]
pub mod interface;
#[doc(hidden)]
pub mod interpret;
#[doc(hidden)]
pub mod layout;
#[doc(hidden)]
pub mod lower;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod rust;
#[doc(hidden)]
pub mod scenario;
#[doc(hidden)]
pub mod script;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod testing;
#[doc(hidden)]
pub mod unreal;
