//! `usl check`, and how graphs and libraries are found and read.

use crate::folder::Folder;

const GOOD: &str = "graph g\ntask dig\nroot -> dig\n";
const WARNED: &str = "graph g\ntask dig\ntask spare\nroot -> dig\n";
const BROKEN: &str = "graph g\ntask dig\nroot -> dug\n";

#[test]
fn only_errors_fail_unless_warnings_are_denied() {
    let folder = Folder::with(&[("good.usl", GOOD), ("warned.usl", WARNED), ("broken.usl", BROKEN)]);
    assert_eq!(folder.usl("check good.usl warned.usl").success(), "");
    assert!(folder.usl("check warned.usl --deny-warnings").failure(1).contains("warned.usl:3:6"));
    let report = folder.usl("check missing.usl broken.usl warned.usl").failure(1);
    assert!(report.starts_with("error: missing.usl: cannot read it"), "{report}");
    assert!(report.contains("broken.usl:3:9") && report.contains("checked 3 files: 2 errors"), "{report}");
    assert!(folder.usl("check broken.usl --message-format short").failure(1).starts_with("broken.usl(3,9): error E"));
}

#[test]
fn a_folder_is_searched_without_its_hidden_files_and_caches() {
    let files = [("ai/deep/a.USL", GOOD), ("ai/.#a.usl", BROKEN), ("ai/t/CACHEDIR.TAG", ""), ("ai/t/b.usl", BROKEN)];
    let folder = Folder::with(&files);
    assert_eq!(folder.usl("check ai ai/deep/a.USL").stderr, "checked 1 file: no problems\n");
    folder.write("empty/notes.txt", "");
    assert!(folder.usl("check empty").failure(1).contains("no .usl file"));
}

#[test]
fn a_library_is_found_from_its_user_and_its_fault_is_shown_once() {
    let user = "graph g\nuse \"../lib/tasks.usl\"\nroot -> dig\n";
    let folder = Folder::with(&[("ai/a.usl", user), ("ai/b.usl", user), ("lib/tasks.usl", "task dig\n")]);
    folder.usl("check ai").success();
    folder.write("lib/tasks.usl", "task dig\nlet n = 1 + true\n");
    assert_eq!(folder.usl("check .").failure(1).matches("lib/tasks.usl:2:").count(), 1);
    std::fs::remove_file(folder.path("lib/tasks.usl")).unwrap();
    let report = folder.usl("check ai/a.usl").failure(1);
    assert!(report.contains("ai/a.usl:2:5") && report.contains("there is no file lib/tasks.usl"), "{report}");
}

#[test]
fn utf_16_is_read_and_an_oversized_file_is_not() {
    let folder = Folder::with(&[]);
    folder.write("wide.usl", format!("\u{feff}{GOOD}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.usl("check wide.usl").success();
    std::fs::File::create(folder.path("huge.usl")).unwrap().set_len(17 << 20).unwrap();
    assert!(folder.usl("check huge.usl").failure(1).contains("huge.usl: the file is larger than the limit"));
}

#[test]
fn every_command_judges_a_library_as_part_of_its_graph() {
    let graph = "graph g use \"lib.usl\" task dig root -> work";
    let folder = Folder::with(&[("ai/g.usl", graph), ("ai/lib.usl", "sequence work = dig")]);
    let commands = ["check ai", "test ai", "gen ai --target rust --out out"];
    commands.iter().for_each(|command| drop(folder.usl(command).success()));
    folder.write("ai/a.usl", "use \"b.usl\"");
    folder.write("ai/b.usl", "use \"a.usl\"");
    commands.iter().for_each(|command| assert!(folder.usl(command).failure(1).contains("E0014"), "{command}"));
}

#[test]
fn the_short_format_holds_for_a_file_that_cannot_be_read() {
    for command in ["check", "test", "gen --target rust --out out"] {
        let report = Folder::with(&[]).usl(&format!("{command} none.usl --message-format short")).failure(1);
        assert!(report.starts_with("none.usl: error: cannot read it"), "{report}");
    }
}

#[test]
fn advice_fails_no_run() {
    let graph = "graph g blackboard { x: float } task t root -> c
        choice c(rethink: 1s) { evaluator a(commit: true) { x: rising } -> t  evaluator b { x: falling } -> t }";
    let output = Folder::with(&[("g.usl", graph)]).usl("check g.usl --deny-warnings");
    assert!(
        output.stderr.contains("advice[A0001]") && output.stderr.contains("1 piece of advice"),
        "{}",
        output.stderr
    );
    output.success();
}
