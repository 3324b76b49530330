//! Reads a recording of a compiled game, and plays it on the interpreter to give the records of a trace.
#![allow(missing_docs, reason = "hidden")]

mod answers;
mod bytes;
mod player;
mod reader;
mod reel;
mod source;
mod writer;

pub use player::Player;
pub use reader::Frame;
pub use source::Source;
pub use usgraph_program::interpret::Detail;
pub use writer::write;
