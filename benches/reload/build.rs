//! Generates the graph without any feature's code, to compare with.

use usgraph_compiler::build::{Error, Generator, Target};

fn main() -> Result<(), Error> {
    Generator::new(Target::Rust).input("../graphs/standard.usl").run()?;
    Ok(())
}
