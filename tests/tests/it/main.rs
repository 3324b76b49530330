//! The tests that reach across crates.

mod batches;
mod interpreter;
mod rust;
