//! Bots for a game that trains miners for fires underground. `ai/miner.usl` decides what they do.

mod crowd;
mod drill;
mod mine;
mod script;
mod shift;

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

usgraph::usgraph!("ai/miner.usl");

const USAGE: &str = "\
Usage: virtual-mine [--bots 10000] [--seed 0]
           Runs bots through a shift, in crews of 25, each in a mine of its own.
       virtual-mine drill [--drills 400] [--seed 0] [--out out/virtual-mine]
           Runs fire drills with the graph and with a fixed-priority script, and writes a replay and plots.";

const MOST_BOTS: u32 = 1_000_000;
const MOST_DRILLS: u32 = 100_000;

enum Command {
    Help,
    Shift { bots: usize, seed: u64 },
    Drill { drills: usize, seed: u64, out: PathBuf },
}

fn main() -> ExitCode {
    let out = &mut io::stdout().lock();
    let result = match command(pico_args::Arguments::from_env()) {
        Ok(Command::Help) => writeln!(out, "{USAGE}"),
        Ok(Command::Shift { bots, seed }) => shift::run(bots, seed, out),
        Ok(Command::Drill { drills, seed, out: folder }) => drill::run(drills, seed, &folder, out),
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn command(mut args: pico_args::Arguments) -> Result<Command, Box<dyn Error>> {
    if args.contains(["-h", "--help"]) {
        return Ok(Command::Help);
    }
    let name = args.subcommand()?;
    let seed = args.opt_value_from_str("--seed")?.unwrap_or(0);
    let mut count = |option, default, most| match args.opt_value_from_str(option)?.map_or(default, NonZeroU32::get) {
        count if count > most => Err(Box::<dyn Error>::from(format!("{option} may be at most {most}"))),
        count => Ok(count as usize),
    };
    let command = match name.as_deref() {
        None => Command::Shift { bots: count("--bots", 10_000, MOST_BOTS)?, seed },
        Some("drill") => Command::Drill {
            drills: count("--drills", 400, MOST_DRILLS)?,
            seed,
            out: args.opt_value_from_str("--out")?.unwrap_or_else(|| "out/virtual-mine".into()),
        },
        Some(other) => return Err(format!("there is no command `{other}`").into()),
    };
    match args.finish().first() {
        Some(extra) => Err(format!("unexpected argument `{}`", extra.display()).into()),
        None => Ok(command),
    }
}
