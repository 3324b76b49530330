//! `usl test`.

use crate::folder::{Folder, Output};

const GUARD: &str = "graph guard
blackboard { fear: float, a: int = 1, b: int = 2 }
targets foes { near: float }
factor noise
task patrol
task flee
task fight
root -> act
choice act(rethink: 1s) {
    evaluator calm(weight: 0.5) { noise: falling } -> patrol -> wait(1s)
    evaluator afraid(cooldown: 2s) { fear: rising } -> flee
    evaluator angry(each: foes) { foes.near: rising } -> fight
}
";

fn test(statements: &str) -> Output {
    Folder::with(&[("guard.usl", &format!("{GUARD}test \"it\" {{\n{statements}\n}}"))]).usl("test guard.usl")
}

#[test]
fn every_statement_works() {
    let statements = "
        set(a: b, b: a) expect a == 2 && b == 1
        tick(50) expect running patrol expect status running
        finish success tick expect running wait
        set(fear: 1) rethink tick(dt: 0s) expect picked act.afraid
        finish failure tick expect status failure
        set(foes: [{ id: 4, near: 0.9 }]) expect count(foes) == 1
        tick expect running fight
        abort set(foes: [], noise: 1, fear: 0) tick expect picked act.none";
    assert_eq!(test(statements).success(), "ok      guard.usl: it\n1 test: 1 passed, 0 failed\n");
}

#[test]
fn a_failure_shows_its_line_and_the_scores() {
    let output = test("tick set(fear: 0.75) tick(3)\nexpect running flee");
    assert_eq!(output.stdout, "FAILED  guard.usl: it\n1 test: 0 passed, 1 failed\n");
    let report = output.failure(1);
    for part in [
        "guard.usl:16:1",
        "`patrol` is running",
        "its next rethink is in 0.7s",
        "afraid wins with 0.75, ahead of calm with 0.5",
        "calm: 0.5 (weight 0.5, running)",
    ] {
        assert!(report.contains(part), "{part}\n{report}");
    }
}

#[test]
fn each_failure_says_what_was_found() {
    for (statements, found) in [
        ("expect a > b", "`a` is 1, `b` is 2"),
        ("expect picked act.calm", "`act` has not been scored yet"),
        ("tick expect picked act.afraid", "`act` picked `calm`"),
        ("tick expect status success", "the last tick gave `running`"),
        ("finish success", "there is no task to finish"),
        ("set(fear: 1) tick finish success tick expect running flee", "the last tick ended the pass"),
        ("set(fear: 1) tick abort tick(5) expect running flee", "its cooldown has 1.5s left"),
    ] {
        let report = test(statements).failure(1);
        assert!(report.contains(found), "{found}\n{report}");
    }
}

#[test]
fn a_broken_file_fails_the_run_but_stops_no_other() {
    let good = format!("{GUARD}test \"one\" {{ tick }} test \"two\" {{ tick }}");
    let folder = Folder::with(&[("a.usl", "graph a root -> nowhere"), ("b.usl", &good), ("lib.usl", "task t")]);
    let output = folder.usl("test .");
    assert!(output.stdout.ends_with("2 tests: 2 passed, 0 failed; 1 file with errors\n"), "{output:?}");
    output.failure(1);
    assert!(folder.usl("test b.usl --filter tw").success().ends_with("1 test: 1 passed, 0 failed\n"));
    folder.usl("test b.usl --filter three").failure(2);
}

#[test]
fn the_examples_graphs_are_clean_and_pass_their_tests() {
    let folder = Folder::with(&[]);
    for command in ["check --deny-warnings", "test"] {
        let output =
            folder.command(command).arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
