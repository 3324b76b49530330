//! The tests that reach across crates.

mod batches;
mod cpp;
mod interpreter;
mod rust;
