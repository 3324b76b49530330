//! Short runs of both commands.

use std::process::Command;

fn run(args: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_virtual-mine")).args(args).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// The counts in each row of the shift's table, without the minute and the fires.
fn rows(text: &str) -> Vec<Vec<usize>> {
    let numbers = |line: &str| line.split_whitespace().map(|cell| cell.replace('.', "0").parse().ok()).collect();
    text.lines().filter_map(numbers).filter_map(|row: Vec<usize>| Some(row.get(2..)?.to_vec())).collect()
}

#[test]
fn a_shift_starts_with_drilling_and_ends_outside() {
    let (code, text) = run(&["--bots", "60"]);
    assert_eq!(code, Some(0), "{text}");
    let table = rows(&text);
    assert_eq!(table.len(), 15);
    assert!(table.iter().all(|row| row.iter().sum::<usize>() == 60), "{text}");
    assert!(table[0][0] > 30 && table[0][10] == 0 && table[14][10] > 40, "{text}");
    assert!(text.contains("108,000 ticks") && text.contains(" decisions to start a task"), "{text}");
    assert_eq!(rows(&run(&["--bots", "60"]).1), table);
    assert_ne!(rows(&run(&["--bots", "60", "--seed", "1"]).1), table);
}

#[test]
fn a_drill_writes_its_replay_and_plots() {
    let folder = tempfile::tempdir().unwrap();
    let (code, text) = run(&["drill", "--drills", "3", "--out", folder.path().to_str().unwrap()]);
    assert_eq!(code, Some(0), "{text}");
    assert!(text.contains("Mean evacuation time"), "{text}");
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let empty = example_replay::Replay::new("", [1.0; 2], 1.0).to_html();
    assert!(read("replay.html").len() > empty.len() + 50_000, "the page should hold a recording");
    assert!(read("plots.svg").contains("Workers outside"));
}

#[test]
fn one_drill_has_no_interval() {
    let folder = tempfile::tempdir().unwrap();
    let (code, text) = run(&["drill", "--drills", "1", "--out", folder.path().to_str().unwrap()]);
    assert!(code == Some(0) && text.contains("Carried out") && !text.contains('±'), "{text}");
}

#[test]
fn a_wrong_command_line_is_named_and_exits_with_2() {
    for (args, expected) in [
        (&["--bots", "0"][..], "--bots is `0`, but must be a whole number from 1 to 1000000"),
        (&["--bots", "2000000"], "--bots is `2000000`"),
        (&["--seed", "x"], "--seed is `x`"),
        (&["dril"], "no command `dril`"),
        (&["drill", "--bots", "5"], "unexpected argument `--bots`"),
    ] {
        let (code, text) = run(args);
        assert!(code == Some(2) && text.contains(expected), "{text}");
    }
}
