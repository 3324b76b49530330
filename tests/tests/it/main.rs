//! The tests that reach across crates.

mod analysis;
mod batches;
mod bounds;
mod cpp;
mod edits;
mod interpreter;
mod links;
mod live;
mod manual;
mod public;
mod recipes;
mod rust;
mod tuning;
