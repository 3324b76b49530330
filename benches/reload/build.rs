//! Generates the graph without any feature's code, to compare with.

use std::fs;

use usgraph_compiler::build::{Generator, Target};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for file in Generator::new(Target::Rust).input("../graphs/standard.usl").run()? {
        let text = fs::read_to_string(&file)?;
        fs::write(file, text.split_inclusive('\n').filter(|line| !line.contains("::reloadable(")).collect::<String>())?;
    }
    Ok(())
}
