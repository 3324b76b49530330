//! Compiles the two workloads that the libraries are compared on.

#[path = "../../graphs/edits.rs"]
mod edits;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use usgraph_compiler::build::{Generator, Target};

fn main() -> Result<(), Box<dyn Error>> {
    let (out, graphs) = (PathBuf::from(std::env::var("OUT_DIR")?), PathBuf::from("../../graphs"));
    let (mixed, real) = (graphs.join("mixed.usl"), out.join("real.usl"));
    println!("cargo::rerun-if-changed={}", mixed.display());
    fs::write(&real, edits::derived("real", "mixed", &fs::read_to_string(mixed)?, &[edits::sensed, edits::listed]))?;
    Generator::new(Target::Rust).input(graphs.join("standard.usl")).input(real).out_dir(out.join("rust")).run()?;
    Ok(())
}
