//! The tests that reach across crates.

mod interpreter;
