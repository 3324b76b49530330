//! Tuning graphs by their tests and by examples.

mod by_example;
mod by_test;
mod numbers;

use usgraph_compiler::check::{Checked, MemoryLoader, check};
use usgraph_tune::{Edit, Example, Outcome, Selection, Tuner};

const MINE: &str = include_str!("../../../../examples/virtual-mine/ai/miner.usl");

fn checked(text: &str) -> Checked {
    let checked = check("g.usl", text, &mut MemoryLoader::default());
    assert!(checked.graph.is_some(), "{:?}", checked.diagnostics);
    checked
}

fn edited(text: &str, edits: &[Edit]) -> String {
    usgraph_tune::apply(&checked(text), edits).into_values().next().unwrap_or_else(|| text.to_owned())
}

fn tune(text: &str, examples: &[Example]) -> Outcome {
    Tuner::new(&checked(text), &Selection::default()).unwrap().tune(examples, 0, &mut |_, _| {})
}

fn shown(edits: &[Edit]) -> Vec<String> {
    edits.iter().map(|edit| format!("{} = {}", edit.name, edit.new)).collect()
}
