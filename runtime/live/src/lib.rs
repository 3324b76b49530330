//! Tracing and hot reload: what runs a compiled game's agents on the interpreter.
//!
//! Games reach this through the `trace` and `reload` features of `usgraph`. The hidden modules serve generated code
//! and usgraph's own tools, and change with them.

#[doc(hidden)]
pub mod glue;
mod graph;
#[doc(hidden)]
pub mod record;
#[cfg(feature = "compiler")]
#[doc(hidden)]
pub mod recording;
#[doc(hidden)]
pub mod replay;
pub mod trace;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use graph::Reloader;

/// A panic in a game's task must not take tracing and reloading down with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
