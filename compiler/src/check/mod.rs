//! From text to the typed graph: resolves names, checks types, and says what is wrong.

mod advice;
mod arguments;
mod arms;
mod blocks;
mod census;
mod chain;
mod checker;
mod choice;
mod cost;
mod curves;
mod declare;
mod effects;
mod evaluator;
mod events;
mod expr;
mod files;
mod flow;
mod functions;
mod header;
pub mod limits;
mod literals;
mod loader;
mod names;
mod nodes;
mod operators;
mod parameters;
mod records;
mod repeats;
mod report;
mod resolve;
mod scenario;
mod sums;
mod unused;
mod value;
mod variables;
mod variants;

pub use choice::{CHOICE_OPTIONS, PICKS};
pub use evaluator::EVALUATOR_OPTIONS;
pub use events::EVENT_OPTIONS;
pub use functions::{FUNCTIONS, Function};
pub use loader::{Loaded, Loader, MemoryLoader, Origin, relative_to};

use crate::analysis;
use crate::diagnostic::{self, Diagnostic, Style};
use crate::graph::{Graph, Node};
use crate::ids::{FileId, Table};
use crate::index::Index;
use crate::play::scenario::Test;
use crate::source::Sources;
use checker::Checker;
use report::Report;

/// All that the checks found out.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// Every file that was read; the first is the one that was checked.
    pub sources: Sources,
    /// The loader's identity of each file in `sources`.
    pub identities: Vec<String>,
    /// For each file, those that its `use`s gave.
    pub uses: Table<FileId, Vec<FileId>>,
    /// In the order of their places. Warnings are given only when there is no error.
    pub diagnostics: Vec<Diagnostic>,
    /// Apart from the diagnostics, since no build shows it. Empty if there is an error.
    pub advice: Vec<Diagnostic>,
    /// None if there is an error, or if the file is a library.
    pub graph: Option<Graph>,
    /// Empty if there is no graph.
    pub tests: Vec<Test>,
    pub index: Index,
}

impl Checked {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn has_warnings(&self) -> bool {
        !self.diagnostics.iter().all(Diagnostic::is_error)
    }

    /// All of the diagnostics as text.
    pub fn render(&self, style: Style) -> String {
        diagnostic::render(&self.diagnostics, &self.sources, style)
    }
}

/// Checks a graph or a library. `name` is what diagnostics call the file.
pub fn check(name: &str, text: &str, loader: &mut dyn Loader) -> Checked {
    // Nothing after the checks walks a syntax tree, so only they need the room.
    usgraph_dsl::with_stack(|| check_on_this_thread(name, text, loader))
}

fn check_on_this_thread(name: &str, text: &str, loader: &mut dyn Loader) -> Checked {
    let mut report = Report::default();
    let files = files::read(name, text, loader, &mut report);
    let mut checker = Checker::new(&files, report);
    let header = checker.header();
    let outline = checker.declare();
    checker.resolve_values();
    checker.settle_params();
    checker.settle_sequences(&outline);
    let (root, root_span) = checker.root(header).unzip();
    let mut graph = checker.nodes(&outline);
    graph.root = root.unwrap_or_default();

    let unreached = flow::check(&graph, &checker.exprs, root_span, &mut checker.report);
    if header.is_some() {
        unused::warn(&graph, &unreached, &checker.index, &mut checker.report);
    }
    let tests = checker.tests(&mut graph.probes);

    let Checker { mut report, interface, exprs, mut index, .. } = checker;
    index.references.sort_unstable();
    index.key_defaults = interface.keys.iter().map(|key| key.default.clone()).collect();
    index.exprs = exprs.snapshot();
    let graph = Graph { interface, exprs, ..graph };
    if report.errors.is_empty() {
        arms::check(&graph, &mut report);
    }
    if report.errors.is_empty() {
        let reached = |node: &Node| unreached.binary_search(node).is_err();
        report.errors.extend(repeats::check(&graph, graph.nodes().filter(reached)));
        let choices: Vec<_> = graph.choices.ids().filter(|&choice| reached(&Node::Choice(choice))).collect();
        analysis::findings(&graph, choices.iter().copied())
            .into_iter()
            .for_each(|finding| report.add(finding.warning(&graph)));
        let may_be_empty = analysis::may_be_empty(&graph);
        let evaluators = choices.iter().flat_map(|&choice| &graph.choices[choice].evaluators);
        report.advice.extend(
            evaluators.filter_map(|&id| advice::dead_end(&graph, &graph.evaluators[id], |it| may_be_empty[it])),
        );
    }
    let advice =
        if report.errors.is_empty() { advice::wanted(std::mem::take(&mut report.advice), &files) } else { Vec::new() };
    let graph = (header.is_some() && report.errors.is_empty()).then_some(graph);
    let tests = if graph.is_some() { tests } else { Vec::new() };
    Checked {
        sources: files.sources,
        identities: files.identities,
        uses: files.uses,
        diagnostics: report.finish(),
        advice,
        graph,
        tests,
        index,
    }
}
