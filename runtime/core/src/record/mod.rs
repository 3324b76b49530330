//! Records what compiled agents are told and what they do, for usgraph's tools to play again with every score.

#[doc(hidden)]
pub mod bytes;
mod disk;
#[doc(hidden)]
pub mod format;
#[doc(hidden)]
pub mod glue;
mod recorder;
mod stream;
mod tape;
mod track;

pub use recorder::Recorder;
pub use tape::{Tape, tick_all};

/// The port that usgraph's tools try when they are given none.
pub const PORT: u16 = 7468;
