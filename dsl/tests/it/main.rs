//! The parser and the formatter, through the crate's public interface.

mod decoding;
mod errors;
mod formatting;
mod grammar;
mod invariants;
mod limits;
