//! `usl replay`: prints what recorded agents decided, or where an edited graph would have decided otherwise.

mod decisions;
mod differences;
mod verify;

use std::collections::BTreeSet;
use std::path::PathBuf;

use usgraph_live::recording::Detail;
use usgraph_live::trace::{Record, Tick};

use self::decisions::Decisions;
use self::differences::Differences;
use crate::error::{Error, Result};
use crate::traces;

/// Print the decisions in a trace, or where an edited graph would have chosen differently
#[derive(clap::Args)]
pub struct Args {
    /// A trace or a recording, from a game or from `usl run --trace`
    trace: PathBuf,
    /// Play this graph against the recorded inputs, and print the moments at which it chooses differently
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// Only the agent that the game traced under this name
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Also print the rethinks that changed nothing, and every condition, input and curve
    #[arg(long, conflicts_with = "graph")]
    all: bool,
    /// Name the first tick of a recording in which the compiled game differs from the interpreter, and fail if there is one
    #[arg(long, conflicts_with_all = ["graph", "all"])]
    verify: bool,
}

pub fn run(args: Args) -> Result {
    if args.verify {
        return verify::run(&args.trace, args.agent.as_deref());
    }
    let detail = if args.all || args.graph.is_some() { Detail::Everything } else { Detail::Scores };
    let mut differences = args.graph.as_deref().map(|graph| Differences::new(graph, &args.trace)).transpose()?;
    let mut decisions = Decisions::new(args.all);
    let mut agents = BTreeSet::new();
    let mut source = traces::open(&args.trace, detail)?;
    source.keep_to(args.agent.as_deref());
    traces::read(&args.trace, &mut source, |record| {
        if let Record::Tick(tick) = &record {
            agents.insert(tick.agent.clone());
            if args.agent.as_ref().is_some_and(|wanted| *wanted != tick.agent) {
                return Ok(());
            }
        }
        match &mut differences {
            Some(differences) => differences.take(&record),
            None => decisions.print(record),
        }
    })?;
    agents.extend(source.passed_over().cloned());
    if agents.is_empty() {
        return Err(Error::in_file(&args.trace, "the trace has no ticks"));
    }
    if let Some(wanted) = args.agent.filter(|wanted| !agents.contains(wanted)) {
        let some: Vec<String> = agents.iter().take(10).map(|name| traces::printable(name)).collect();
        let more = if agents.len() > some.len() { ", …" } else { "" };
        let cause = format!("the trace has no agent `{wanted}`; it has {}{more}", some.join(", "));
        return Err(Error::in_file(&args.trace, cause));
    }
    differences.map_or(Ok(()), Differences::finish)
}

fn moment(tick: &Tick) -> String {
    format!("{:>9.3}s  tick {:<5} {}", tick.time, tick.tick, tick.agent)
}

fn line(text: &str) -> Result {
    outln!("{}", traces::printable(text))
}
