//! Collects and prints the moments at which an edited graph parts from a recording.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use usgraph_compiler::lower::lower;
use usgraph_live::record::Named;
use usgraph_live::replay::{Decision, Difference, Replay, Shadow};
use usgraph_live::trace::{Event, Outcome, Record};
use usgraph_runtime::save::LoadError;

use super::{line, moment, pick, standings};
use crate::error::{Error, Result};
use crate::{graphs, traces};

pub struct Differences {
    file: PathBuf,
    graph: String,
    replay: Replay,
    /// Each agent's shadow, and the run of like differences that it is in.
    agents: HashMap<String, (Shadow, Option<usize>)>,
    runs: Vec<Run>,
    ticks: u64,
    other_graphs: BTreeSet<String>,
}

/// A difference, and its repeats at the scorings that follow.
struct Run {
    moment: String,
    difference: Difference,
    repeats: u64,
    until: f64,
}

impl Differences {
    pub fn new(file: &Path) -> Result<Self> {
        let (graph, checked) = graphs::load(file)?;
        Ok(Self {
            file: file.to_owned(),
            replay: Replay::new(Named::new(lower(&graph, &checked.sources), "")),
            graph: graph.interface.name,
            agents: HashMap::new(),
            runs: Vec::new(),
            ticks: 0,
            other_graphs: BTreeSet::new(),
        })
    }

    pub fn take(&mut self, record: &Record) -> std::result::Result<(), LoadError> {
        let Record::Tick(tick) = record else { return Ok(()) };
        if tick.graph != self.graph {
            self.other_graphs.insert(traces::printable(&tick.graph));
            return Ok(());
        }
        self.ticks += u64::from(tick.status != Outcome::Aborted);
        let (shadow, open) = self.agents.entry(tick.agent.clone()).or_default();
        let run = open.map(|index| &mut self.runs[index]);
        let same = |a: &Difference, b: &Difference| {
            a.recorded.branch == b.recorded.branch && a.edited.branch == b.edited.branch
        };
        match (self.replay.tick(shadow, tick)?, run) {
            (Some(difference), Some(run)) if same(&run.difference, &difference) => {
                (run.repeats, run.until) = (run.repeats + 1, tick.time);
            }
            (Some(difference), _) => {
                *open = Some(self.runs.len());
                self.runs.push(Run { moment: moment(tick), difference, repeats: 0, until: tick.time });
            }
            (None, Some(run)) => {
                let choice = &run.difference.recorded.branch.choice;
                if tick.events.iter().any(|it| matches!(it, Event::Choose { branch, .. } if branch.choice == *choice)) {
                    *open = None;
                }
            }
            (None, None) => {}
        }
        Ok(())
    }

    pub fn print(self, trace: &Path) -> Result {
        let file = self.file.display();
        if self.ticks == 0 {
            let others = Vec::from_iter(self.other_graphs).join("`, `");
            let cause = format!("the trace is of `{others}`, but {file} is the graph `{}`", self.graph);
            return Err(Error::in_file(trace, cause));
        }
        for name in &self.replay.missing {
            errln!("warning: the trace has no `{name}` that fits {file}, so it was played with its default");
        }
        let side = |label: &str, Decision { branch, scores }: &Decision| {
            let why = scores.as_deref().map_or("not due for a rethink".to_owned(), standings);
            line(&format!("{:12}{label} {}  ({why})", "", pick(branch)))
        };
        for Run { moment, difference, repeats, until } in &self.runs {
            let again = if *repeats > 0 { format!(", and {repeats} more up to {until:.3}s") } else { String::new() };
            line(&format!("{moment}  {}{again}", difference.recorded.branch.choice))?;
            side("recorded:", &difference.recorded)?;
            side("edited:  ", &difference.edited)?;
        }
        match self.runs.iter().map(|run| run.repeats + 1).sum::<u64>() {
            0 => outln!("{file} chooses as recorded in all {} ticks", self.ticks),
            count => outln!("{file} chooses differently in {count} of {} ticks", self.ticks),
        }
    }
}
