//! The `space` program, and the experiment's verdicts.

use std::path::Path;
use std::process::Command;

use example_space::experiment::{Results, SETTINGS};
use example_space::game::stint::Tally;

/// The exit code, and all that was printed.
fn space(folder: &Path, arguments: &str) -> (i32, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_space")).current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_resumed_run_ends_where_an_unbroken_one_does() {
    let folder = tempfile::tempdir().unwrap();
    let runs = [
        "--ships 20 --minutes 2 --out whole",
        "--ships 20 --minutes 1 --out first",
        "--resume first/session.save --minutes 1 --out second",
    ];
    for arguments in runs {
        let (code, printed) = space(folder.path(), arguments);
        assert_eq!(code, 0, "{printed}");
    }
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("whole/session.save") == read("second/session.save"));
    assert!(
        read("whole/actions.csv") == read("first/actions.csv") + read("second/actions.csv").split_once('\n').unwrap().1
    );
    assert!(read("whole/replay.html").starts_with("<!doctype html>") && read("whole/classes.svg").contains("Robber"));
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, expected_code, expected) in [
        ("--ships 999999", 2, "--ships is 999999, but must be from 0 to 2000"),
        ("play --crystal-chance NaN", 2, "--crystal-chance is NaN"),
        ("--resume missing.save", 1, "cannot resume missing.save"),
        ("--resume missing.save --side 500", 2, "cannot be used with"),
    ] {
        let (code, printed) = space(folder.path(), arguments);
        assert!(code == expected_code && printed.contains(expected), "{code} {printed}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_short_experiment_reports_on_every_claim() {
    let folder = tempfile::tempdir().unwrap();
    let (code, printed) = space(folder.path(), "experiment --seeds 2 --minutes 1 --out .");
    assert!(code == 0 && printed.contains("\n4. Robber") && !printed.contains("NaN"), "{printed}");
    let rows = std::fs::read_to_string(folder.path().join("experiment.csv")).unwrap().lines().count();
    assert_eq!(rows, 1 + SETTINGS.len() * 2 * 6);
}

#[test]
fn verdicts_follow_the_intervals() {
    let tally = |setting: &str, seed: u32| {
        let (rich, crowded) = (u32::from(setting == "Rich"), u32::from(setting == "400 ships"));
        // Robbers gain from riches and not from crowds. Scouts and workers swing about one half.
        let realised = [30 + 10 * rich, 30 + 10 * rich, 40 + 10 * seed, 40 + 10 * seed, 30 + 10 * crowded, 1 + rich];
        Tally { stints: [100; 6], realised }
    };
    let report = Results(SETTINGS.map(|(name, _)| (0..3).map(|seed| tally(name, seed)).collect()).to_vec()).report();
    let verdicts: Vec<_> = report.split("**").skip(1).step_by(2).collect();
    assert_eq!(verdicts, ["held", "unclear", "held in part", "did not hold"]);
}
