//! Runs the game as a user does.

use std::process::Command;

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
