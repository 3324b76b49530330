//! Generating code from a Cargo build script, as `usl gen` does from the command line.
//!
//! ```no_run
//! // The body of `main` in build.rs.
//! use usgraph_compiler::build::{Generator, Target};
//!
//! Generator::new(Target::Rust).input("ai").run()?;
//! # Ok::<(), usgraph_compiler::build::Error>(())
//! ```
//!
//! The crate then holds `include!(concat!(env!("OUT_DIR"), "/miner.rs"));` for the graph `miner`.

// This is the only module of the compiler that touches the disk.

mod compile;
mod depfile;
mod error;
mod generator;
mod loader;
mod machines;
mod manifest;
mod namesakes;
mod plan;
mod read;
mod together;
mod write;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/generating.md")]
struct Manual;

pub use error::Error;
pub use generator::{Generator, Target};
#[doc(hidden)]
pub use loader::{DiskLoader, Found, absolute, check_file, find_sources, read_source};
#[doc(hidden)]
pub use machines::{machine_path, write_machine};
#[doc(hidden)]
pub use plan::Plan;
#[doc(hidden)]
pub use read::{read_bytes, read_text};
#[doc(hidden)]
pub use together::{check_files, distinct_advice, distinct_diagnostics};
#[doc(hidden)]
pub use write::{Changes, write_atomically};
