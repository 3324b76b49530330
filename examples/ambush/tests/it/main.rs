//! Runs the game as a user does, and the tests in its graph.

use std::process::Command;
use std::sync::Arc;

use usgraph_compiler::{build, lower::lower, testing};

#[test]
fn a_short_game_writes_a_replay_and_plots() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_example-ambush"));
    let output = command.args(["--seeds", "2", "--minutes", "1", "--out"]).arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8(output.stdout).unwrap().contains("| On, never forgets |"));
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    // The recording inside the page is compressed.
    assert!(read("replay.html").starts_with("<!doctype html>"));
    assert!(read("plots.svg").contains("Deaths per crossing"));
}

#[test]
fn the_graph_passes_its_own_tests() {
    let checked = build::check_file("ai/runner.usl".as_ref()).unwrap();
    let graph = checked.graph.as_ref().unwrap();
    let program = Arc::new(lower(graph, &checked.sources));
    assert!(checked.diagnostics.is_empty() && !checked.tests.is_empty());
    for test in &checked.tests {
        assert!(testing::run(graph, &program, test).is_ok(), "run `usl test` to see why {:?} fails", test.name);
    }
}
