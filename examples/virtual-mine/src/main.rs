//! Bots for a game that trains miners for fires underground. `ai/miner.usl` decides what they do.

mod crowd;
mod drill;
mod mine;
mod script;
mod shift;

use std::error::Error;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

usgraph::usgraph!("ai/miner.usl");

const USAGE: &str = "\
Usage: virtual-mine [--bots 10000] [--seed 0]
           Runs bots through a shift, in crews of 25, each in a mine of its own.
       virtual-mine drill [--drills 400] [--seed 0] [--out out/virtual-mine]
           Runs fire drills with the graph and with a fixed-priority script, and writes a replay and plots.";

const MOST_BOTS: u64 = 1_000_000;
const MOST_DRILLS: u64 = 100_000;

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
    let seed = number(&mut args, "--seed", 0, 0..=u64::MAX)?;
    let command = match name.as_deref() {
        None => Command::Shift { bots: number(&mut args, "--bots", 10_000, 1..=MOST_BOTS)? as usize, seed },
        Some("drill") => Command::Drill {
            drills: number(&mut args, "--drills", 400, 1..=MOST_DRILLS)? as usize,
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

fn number(
    args: &mut pico_args::Arguments,
    option: &'static str,
    default: u64,
    range: RangeInclusive<u64>,
) -> Result<u64, Box<dyn Error>> {
    let Some(text) = args.opt_value_from_str::<_, String>(option)? else { return Ok(default) };
    let refusal = format!("{option} is `{text}`, but must be a whole number from {} to {}", range.start(), range.end());
    Ok(text.parse().ok().filter(|number| range.contains(number)).ok_or(refusal)?)
}
