//! The `usl` program.

fn main() {}
