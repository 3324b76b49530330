//! Prints the moments at which an edited graph parts from a recording, as it finds them.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::path::{Path, PathBuf};

use usgraph_compiler::lower::lower;
use usgraph_live::record::Named;
use usgraph_live::replay::{Difference, Replay, Shadow, Side, Topic};
use usgraph_live::trace::{Event, Graph, Outcome, Record, Tick};

use super::{line, moment};
use crate::error::{Error, Result};
use crate::{graphs, traces};

/// How many runs may wait for an earlier one to end, before that is printed as it stands.
const WAITING: usize = 256;

pub struct Differences {
    file: PathBuf,
    trace: PathBuf,
    replay: Replay,
    /// Each agent's shadow, and the number of the run of like differences that it is in.
    agents: HashMap<String, (Shadow, Option<usize>)>,
    /// The runs after those that are printed.
    runs: VecDeque<Run>,
    printed: usize,
    ticks: u64,
    differing: u64,
    other_graphs: BTreeSet<String>,
    warnings: BTreeSet<String>,
}

/// A difference, and its repeats at the ticks that follow.
struct Run {
    moment: String,
    difference: Difference,
    repeats: u64,
    until: f64,
    ended: bool,
}

impl Differences {
    pub fn new(file: &Path, trace: &Path) -> Result<Self> {
        let (graph, checked) = graphs::load(file)?;
        Ok(Self {
            file: file.to_owned(),
            trace: trace.to_owned(),
            replay: Replay::new(Named::new(lower(&graph, &checked.sources), "")),
            agents: HashMap::new(),
            runs: VecDeque::new(),
            printed: 0,
            ticks: 0,
            differing: 0,
            other_graphs: BTreeSet::new(),
            warnings: BTreeSet::new(),
        })
    }

    pub fn take(&mut self, record: &Record) -> Result {
        let name = &self.replay.named.graph.name;
        match record {
            Record::Graph(graph) if graph.name == *name => self.match_choices(graph),
            Record::Tick(tick) if tick.graph == *name => self.tick(tick)?,
            Record::Tick(tick) => _ = self.other_graphs.insert(traces::printable(&tick.graph)),
            _ => {}
        }
        while self.runs.front().is_some_and(|run| run.ended) || self.runs.len() > WAITING {
            self.print_run()?;
        }
        Ok(())
    }

    fn match_choices(&mut self, recorded: &Graph) {
        let (edited, file) = (&*self.replay.named.graph, self.file.display().to_string());
        for (has, lacks, place) in [(recorded, edited, "the trace"), (edited, recorded, &*file)] {
            let own = has.choices.iter().filter(|choice| lacks.choices.iter().all(|it| it.name != choice.name));
            let warning =
                |name| format!("only {place} has the choice `{name}`, so it is judged by the tasks that it runs");
            self.warnings.extend(own.map(|choice| warning(traces::printable(&choice.name))));
        }
    }

    fn tick(&mut self, tick: &Tick) -> Result {
        self.ticks += u64::from(tick.status != Outcome::Aborted);
        if tick.calls.is_none() && self.ticks == 1 {
            self.warnings
                .insert("the trace is too old to hold arguments, so they and the keys were not compared".into());
        }
        let (shadow, open) = self.agents.entry(tick.agent.clone()).or_default();
        let found = self.replay.tick(shadow, tick).map_err(|cause| Error::in_file(&self.trace, cause))?;
        self.differing += u64::from(found.is_some());
        if let Some(run) = open.and_then(|number| self.runs.get_mut(number.checked_sub(self.printed)?)) {
            let scores = |choice| {
                tick.events.iter().any(|it| matches!(it, Event::Choose { branch, .. } if branch.choice == choice))
            };
            match (&found, &run.difference.topic) {
                (Some(difference), _) if run.difference.is_like(difference) => {
                    (run.repeats, run.until) = (run.repeats + 1, tick.time);
                    return Ok(());
                }
                (None, Topic::Choice(choice)) if !scores(&**choice) => return Ok(()),
                _ => run.ended = true,
            }
        }
        *open = found.is_some().then_some(self.printed + self.runs.len());
        let run = |difference| Run { moment: moment(tick), difference, repeats: 0, until: tick.time, ended: false };
        self.runs.extend(found.map(run));
        Ok(())
    }

    fn print_run(&mut self) -> Result {
        let Some(Run { moment, difference, repeats, until, .. }) = self.runs.pop_front() else { return Ok(()) };
        self.printed += 1;
        let again = if repeats > 0 { format!(", and {repeats} more up to {until:.3}s") } else { String::new() };
        line(&format!("{moment}  {}{again}", difference.topic))?;
        [("recorded:", difference.recorded), ("edited:  ", difference.edited)].into_iter().try_for_each(
            |(label, side)| {
                let Side { what, why } = side;
                line(&format!("{:12}{label} {what}{}", "", if why.is_empty() { why } else { format!("  ({why})") }))
            },
        )
    }

    pub fn finish(mut self) -> Result {
        while !self.runs.is_empty() {
            self.print_run()?;
        }
        let file = self.file.display();
        if self.ticks == 0 {
            let others = Vec::from_iter(self.other_graphs).join("`, `");
            let cause =
                format!("the trace is of `{others}`, but {file} is the graph `{}`", self.replay.named.graph.name);
            return Err(Error::in_file(&self.trace, cause));
        }
        for name in &self.replay.missing {
            errln!("warning: the trace has no `{name}` that fits {file}, so it was played with its default");
        }
        for (name, ticks) in &self.replay.unasked {
            errln!(
                "warning: {file} needs `{name}` in {ticks} ticks in which the game was not asked, and got 0 or no records"
            );
        }
        for warning in &self.warnings {
            errln!("warning: {warning}");
        }
        match self.differing {
            0 => outln!("{file} chooses as recorded in all {} ticks", self.ticks),
            count => outln!("{file} chooses differently in {count} of {} ticks", self.ticks),
        }
    }
}
