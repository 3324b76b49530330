//! The `usl` program: reads the command line, runs one command, and turns its result into an exit code.
// `println!` panics on a closed pipe or a full disk. `terminal` has the replacements.
#![deny(clippy::print_stdout, clippy::print_stderr)]

#[macro_use]
mod terminal;

mod columns;
mod commands;
mod error;
mod files;
mod graphs;
mod interrupt;
mod markup;
mod numbers;
mod sheet;
mod traces;
mod watch;

use std::process::ExitCode;

use clap::Parser;

/// Checks, runs, tests, draws and compiles .usl utility graphs.
#[derive(Parser)]
#[command(
    name = "usl",
    version,
    after_help = "Exit codes: 0 on success, 1 for a fault in your files or a failed test, 2 for a wrong command line."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    // Some commands walk a syntax tree themselves.
    usgraph_dsl::with_stack(run)
}

fn run() -> ExitCode {
    let result = Cli::parse().command.run();
    let flushed = terminal::flush();
    result.and(flushed).map_or_else(error::Error::report, |()| ExitCode::SUCCESS)
}
