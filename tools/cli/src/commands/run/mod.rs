//! `usl run`: plays a graph against a scripted game, and prints each tick.

mod inputs;
pub mod sends;
mod table;
mod trace;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use usgraph_compiler::ids::{Id, TaskId};
use usgraph_compiler::lower::lower;
use usgraph_compiler::play::script::{Ending, Session, value};

use self::inputs::Inputs;
use self::table::Table;
use crate::error::{Error, Result};
use crate::graphs;

const TICKS_WITHOUT_INPUTS: u64 = 10;

/// Run a graph against a scripted game
#[derive(clap::Args)]
pub struct Args {
    /// The .usl file
    graph: PathBuf,
    /// A CSV file with a row a tick. Its columns are keys and the game's factors, such as `methane`, `exit.x` and
    /// `threats.0.id`; with a `tick` column, rows name their ticks; a `send` column holds an event
    #[arg(long, value_name = "FILE.csv")]
    inputs: Option<PathBuf>,
    /// How many ticks to run [default: through the last row of the inputs, or 10]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// The length of a tick, such as 16ms, 0.5s or 2min
    #[arg(long, default_value = "100ms", value_parser = seconds, value_name = "DURATION")]
    dt: f32,
    /// The seed of the brain's random numbers
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Make a task end in its CALLS-th call, with failure if `:fail` follows [default: success in the first call]
    #[arg(long = "task", value_parser = ending, value_name = "NAME=CALLS[:fail]")]
    tasks: Vec<(String, Ending)>,
    /// How to print the ticks
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Also record the run, for `usl replay` and `usl report`
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For reading.
    Table,
    /// A line of JSON a tick.
    Jsonl,
}

pub fn run(args: Args) -> Result {
    let (mut graph, checked) = graphs::load(&args.graph)?;
    let inputs = args.inputs.as_ref().map(|path| Inputs::read(path, &mut graph.interface, &args.graph, &checked));
    let mut session = Session::new(lower(&graph, &checked.sources), args.seed);
    let tasks = || graph.interface.tasks.iter().map(|task| task.name.as_str());
    for (name, ending) in &args.tasks {
        let Some(task) = value::position(tasks(), name) else {
            return Err(Error::usage(format!(
                "--task: the graph has no task `{name}`{}",
                value::suggestion(tasks(), name)
            )));
        };
        session.world.endings[TaskId::new(task)] = *ending;
    }
    let mut inputs = inputs.transpose()?.unwrap_or_default();
    let ticks = args.ticks.or(inputs.ticks()).unwrap_or(TICKS_WITHOUT_INPUTS);
    if let Some(path) = &args.trace {
        let run = trace::Run { session: session.clone(), inputs: inputs.clone(), ticks, dt: args.dt };
        trace::write(path, &args.graph, run)?;
    }

    let mut out = BufWriter::new(io::stdout().lock());
    let mut table = Table::new(&session, ticks, args.dt);
    if let Format::Table = args.format {
        out.write_all(table.header().as_bytes()).map_err(Error::output)?;
    }
    for number in 0..ticks {
        let sent = inputs.apply(number, &mut session);
        let text = match args.format {
            Format::Table => table.tick(&mut session, &sent),
            Format::Jsonl => {
                let tick = session.tick(args.dt);
                session.json(&tick) + "\n"
            }
        };
        out.write_all(text.as_bytes()).map_err(Error::output)?;
    }
    out.flush().map_err(Error::output)
}

/// A duration as a graph writes it. A bare number is in seconds, as in an expression.
fn seconds(text: &str) -> std::result::Result<f32, String> {
    let units = [("ms", 1.0, 1000.0), ("min", 60.0, 1.0), ("s", 1.0, 1.0), ("", 1.0, 1.0)];
    let read = |(unit, times, over): (&str, f64, f64)| {
        let number: f64 = text.strip_suffix(unit)?.trim().parse().ok()?;
        Some((number * times / over) as f32).filter(|seconds| seconds.is_finite() && *seconds >= 0.0)
    };
    units.into_iter().find_map(read).ok_or_else(|| "expected a duration such as 100ms, 1.5s or 2min".into())
}

fn ending(text: &str) -> std::result::Result<(String, Ending), String> {
    let read = || {
        let (name, rest) = text.split_once('=')?;
        let failing = rest.strip_suffix(":fail");
        let calls = failing.unwrap_or(rest).parse().ok().filter(|&calls| calls > 0)?;
        Some((name.to_owned(), Ending { calls, success: failing.is_none() }))
    };
    read().ok_or_else(|| "expected a task and a number of calls from 1 up, such as walk=3 or walk=3:fail".into())
}
