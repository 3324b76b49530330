//! Generates a Rust file in `OUT_DIR` for each graph under `ai/`.

use usgraph_compiler::build::{Error, Generator, Target};

fn main() -> Result<(), Error> {
    Generator::new(Target::Rust).input("ai").deny_warnings(true).run()?;
    Ok(())
}
