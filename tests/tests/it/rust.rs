//! Generated Rust does what the interpreter does, to the bit, on three kinds of processor.

use std::path::Path;

use usgraph_compiler::check::MemoryLoader;
use usgraph_compiler::ids::KeyId;
use usgraph_compiler::interface::Cell;
use usgraph_tests::rust::{Build, assert_same};
use usgraph_tests::script::Order;
use usgraph_tests::{Trial, random};

use crate::batches;

fn check(build: Build, graphs: u64) {
    batches::each(graphs, |trials| assert_same(trials, build, Path::new(env!("CARGO_TARGET_TMPDIR"))));
}

#[test]
fn debug() {
    check(Build::Debug, 40);
}

#[test]
fn release() {
    check(Build::Release, 12);
}

#[test]
fn aarch64() {
    check(Build::Aarch64, 4);
}

#[test]
fn wasm32() {
    check(Build::Wasm32, 4);
}

/// It has more choices, `do`s and steps than one generated function takes.
#[test]
fn long_matches() {
    const COUNT: usize = 270;
    let lines = |line: fn(usize) -> String| (0..COUNT).map(line).collect::<String>();
    let text = format!(
        "graph long blackboard {{ f: float }} task t(n: int) task u root -> top choice top(rethink: 0s) {{ {} }} {}",
        lines(|n| format!("evaluator e{n} {{ when f < {} / {COUNT} }} -> do c{n} else u -> t({n})\n", n + 1)),
        lines(|n| format!("choice c{n} {{}} -> t(-{n})\n"))
    );
    let mut trial = Trial::new("long", "long.usl", &text, &mut MemoryLoader::default());
    trial.script = random::script(&trial.program.interface, 0, 6, 60, random::Inputs::Hostile);
    let last = COUNT as f32 - 0.5;
    trial.script.turns[0].orders[0].push(Order::Write(Cell { key: KeyId(0), part: 0 }, (last / COUNT as f32).into()));
    let log = trial.expected_with_slots();
    assert_same(&[(trial, log)], Build::Debug, &Path::new(env!("CARGO_TARGET_TMPDIR")).join("long"));
}
