//! The parser and the formatter, through the crate's public interface.

mod grammar;
