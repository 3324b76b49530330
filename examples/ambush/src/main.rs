//! Ambush: runners cross a building while a hidden shooter kills them, and learn from where they fall.

mod game;
mod level;
mod navigation;
mod recording;
mod runner;
mod shooter;
mod study;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, value_parser};
use example_replay::{Plot, write_file};

use study::Study;

/// Plays Ambush with clustering on and off, and writes a replay and plots.
#[derive(Parser)]
struct Args {
    /// The seed of the replay, and the first of the study
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many seeds the study plays
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(2..=10_000))]
    seeds: u32,
    /// How long runners keep setting out; the shooter moves halfway through
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=120))]
    minutes: u32,
    /// The folder for replay.html and plots.svg
    #[arg(long, default_value = "out/ambush")]
    out: PathBuf,
}

fn run(Args { seed, seeds, minutes, out }: Args) -> io::Result<()> {
    let study = Study::run(seed, seeds, minutes * 60);
    let (mut replay, plots) = (recording::record(seed, minutes * 60), study.plots());
    plots.iter().for_each(|plot| replay.plot(plot));
    write_file(out.join("replay.html"), replay.to_html())?;
    write_file(out.join("plots.svg"), Plot::grid(&plots, 2))?;
    let (table, page) = (study.table(), out.join("replay.html"));
    writeln!(io::stdout(), "Per crossing, with 95% intervals over {seeds} seeds:\n{table}Open {}", page.display())
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
