//! The `usl` program: reads the command line, runs one command, and turns its result into an exit code.
// `println!` panics on a closed pipe or a full disk. `terminal` has the replacements.
#![deny(clippy::print_stdout, clippy::print_stderr)]

#[macro_use]
mod terminal;

mod commands;
mod error;
mod files;
mod graphs;
mod markup;
mod sheet;
mod traces;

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

/// Windows gives the main thread 1 MiB, which the deepest expressions that the language allows can overflow.
const STACK: usize = 8 << 20;

fn main() -> ExitCode {
    match std::thread::Builder::new().name("usl".into()).stack_size(STACK).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => run(),
    }
}

fn run() -> ExitCode {
    let result = Cli::parse().command.run();
    let flushed = terminal::flush();
    result.and(flushed).map_or_else(error::Error::report, |()| ExitCode::SUCCESS)
}
