//! Records of why agents chose as they did: writing them to a buffer, a file or a stream, and reading them back.

mod format;
mod reader;
mod recorder;
mod stream;

#[doc(hidden)]
pub use format::header;
pub use format::{
    Branch, Call, Choice, Evaluator, Event, Graph, Outcome, Pair, Record, Score, Senses, Set, Target, Tick, Value,
    Values,
};
pub use reader::{ReadError, Reader};
pub use recorder::Recorder;
#[doc(hidden)]
pub use recorder::Tag;
pub use usgraph_runtime::save::Float;

/// The port that usgraph's tools try when they are given none.
pub const PORT: u16 = 7468;
