//! `usl gen`, and the same generation from a build script.

use std::fs;
use std::time::SystemTime;

use usgraph_compiler::build::{Generator, Target};

use crate::folder::Folder;

const GEN: &str = "gen ai --target rust --out out";

fn project() -> Folder {
    Folder::with(&[
        ("ai/a.usl", "graph ant use \"lib/tasks.usl\" root -> dig"),
        ("ai/b.usl", "graph bee task fly root -> fly"),
        ("ai/lib/tasks.usl", "task dig"),
    ])
}

fn listing(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("out")).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name != ".usgraph-outputs");
    names.sort();
    names
}

#[test]
fn only_what_changed_is_rewritten() {
    let folder = project();
    assert_eq!(folder.usl(GEN).success().lines().count(), 2);
    assert!(folder.read("out/ant.rs").contains("pub mod ant"));
    let bee = || fs::File::options().write(true).open(folder.path("out/bee.rs")).unwrap();
    bee().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    folder.write("ai/lib/tasks.usl", "task dig(depth: int = 1)");
    assert!(folder.usl(GEN).success().ends_with("ant.rs\n"));
    assert_eq!(bee().metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
    assert_eq!(folder.usl(GEN).success(), "");
}

#[test]
fn the_output_of_a_deleted_or_renamed_graph_goes() {
    let folder = project();
    folder.usl(GEN).success();
    folder.write("out/copy.rs", folder.read("out/bee.rs"));
    fs::remove_file(folder.path("ai/b.usl")).unwrap();
    folder.write("ai/a.usl", "graph wasp task sting root -> sting");
    folder.usl(GEN).success();
    assert_eq!(listing(&folder), ["copy.rs", "wasp.rs"]);
    fs::remove_file(folder.path("ai/a.usl")).unwrap();
    folder.usl(GEN).success();
    assert_eq!(listing(&folder), ["copy.rs"]);
}

#[test]
fn graphs_and_targets_can_share_a_folder() {
    let folder = project();
    for arguments in ["ai/a.usl --target cpp", "ai/b.usl --target cpp", "ai/a.usl --target rust"] {
        folder.usl(&format!("gen {arguments} --out out")).success();
    }
    assert_eq!(
        listing(&folder),
        [
            "ant.hpp",
            "ant.record.hpp",
            "ant.reload.hpp",
            "ant.rs",
            "ant.save.hpp",
            "bee.hpp",
            "bee.record.hpp",
            "bee.reload.hpp",
            "bee.save.hpp",
            "usgraph"
        ]
    );
    for (graph, left) in [
        ("ai/b.usl", &["ant.hpp", "ant.record.hpp", "ant.reload.hpp", "ant.rs", "ant.save.hpp", "usgraph"][..]),
        ("ai/a.usl", &["ant.rs"]),
    ] {
        fs::remove_file(folder.path(graph)).unwrap();
        folder.usl("gen ai --target cpp --out out").success();
        assert_eq!(listing(&folder), left);
    }
}

#[test]
fn an_unreal_module_loses_the_classes_of_a_deleted_graph() {
    let (folder, unreal) = (project(), "gen ai --target unreal --module Hive --out out");
    let written = folder.usl(unreal).success();
    let of_bee: Vec<&str> = written.lines().filter(|line| line.to_lowercase().contains("bee")).collect();
    assert!(!of_bee.is_empty(), "{written}");
    assert_eq!(folder.usl(unreal).success(), "");
    fs::remove_file(folder.path("ai/b.usl")).unwrap();
    assert_eq!(folder.usl(unreal).success().replace("removed", "wrote").lines().collect::<Vec<_>>(), of_bee);
}

#[test]
fn a_file_that_is_not_ours_is_neither_replaced_nor_removed() {
    let folder = project();
    folder.write("out/bee.rs", "mine");
    assert!(folder.usl(GEN).failure(1).contains("bee.rs: usgraph did not write this"));
    assert_eq!(listing(&folder), ["bee.rs"]);

    fs::remove_file(folder.path("out/bee.rs")).unwrap();
    folder.usl(GEN).success();
    folder.write("out/bee.rs", "mine again");
    fs::remove_file(folder.path("ai/b.usl")).unwrap();
    folder.usl(GEN).success();
    assert_eq!(folder.read("out/bee.rs"), "mine again");
    assert!(folder.usl(&format!("{GEN} --depfile out/bee.rs")).failure(1).contains("not a depfile"));
}

#[test]
fn an_error_in_one_graph_stops_all_writing() {
    let folder = project();
    folder.write("ai/c.usl", "graph cat\nroot -> purr");
    let report = folder.usl(&format!("{GEN} --depfile out.d --message-format short")).failure(1);
    assert!(report.lines().count() == 1 && report.contains("c.usl(2,9): error E"), "{report}");
    folder.write("ai/c.usl", "graph Bee task t root -> t");
    assert!(folder.usl(GEN).failure(1).contains("would replace the output of"));
    folder.write("ai/c.usl", "graph cat task t task spare root -> t");
    folder.usl(&format!("{GEN} --deny-warnings")).failure(1);
    assert!(folder.usl("gen ai/lib/tasks.usl --target rust --out out").failure(1).contains("this is a library"));
    assert!(!folder.path("out").exists() && !folder.path("out.d").exists());
    folder.usl("gen ai --target unreal --out out").failure(2);
}

#[test]
fn check_fails_on_stale_output_and_changes_nothing() {
    let (folder, check) = (project(), format!("{GEN} --check"));
    assert!(folder.usl(&check).failure(1).contains("ant.rs is missing"));
    assert!(!folder.path("out").exists());
    folder.usl(GEN).success();
    folder.write("out/ant.rs", folder.read("out/ant.rs").replace('\n', "\r\n"));
    folder.usl(&check).success();
    folder.write("ai/lib/tasks.usl", "task dig(depth: int = 1)");
    fs::remove_file(folder.path("ai/b.usl")).unwrap();
    let report = folder.usl(&check).failure(1);
    assert!(report.contains("ant.rs is out of date") && report.contains("bee.rs is left from"), "{report}");
    assert_eq!(listing(&folder), ["ant.rs", "bee.rs"]);
}

#[test]
fn a_namesake_is_refused_for_as_long_as_the_first_is_there() {
    for target in ["rust", "cpp", "unreal --module Hive"] {
        let folder = Folder::with(&[("a.usl", "graph ant task a root -> a"), ("b.usl", "graph ant task b root -> b")]);
        let generate = |file: &str| folder.usl(&format!("gen {file} --target {target} --out out"));
        generate("a.usl").success();
        assert!(generate("b.usl").failure(1).contains("the graph `ant` would replace the output of"));
        assert_eq!(generate("a.usl").success(), "");
        folder.write("a.usl", "graph asp task a root -> a");
        generate("b.usl").success();
        fs::rename(folder.path("b.usl"), folder.path("c.usl")).unwrap();
        generate("c.usl").success();
    }
}

#[test]
fn a_build_script_gets_the_same_files() {
    let folder = project();
    let generator = Generator::new(Target::Rust).input(folder.path("ai")).cargo_metadata(false);
    let generator = generator.out_dir(folder.path("out"));
    assert!(generator.check().is_err());
    assert_eq!(generator.run().unwrap(), [folder.path("out/ant.rs"), folder.path("out/bee.rs")]);
    assert_eq!(folder.usl(GEN).success(), "");
    folder.write("ai/b.usl", "graph bee\nroot -> fly");
    assert!(format!("{:?}", generator.run().unwrap_err()).contains("2 │ root -> fly"));
}

/// Calls nested as far as brackets may be, around a ladder that takes the rest of the depth.
pub fn deepest_graph() -> String {
    let ladder = format!("{}{{ 7 }}", "if f > 1 { 1 } else ".repeat(136));
    format!("graph deep blackboard {{ f: float }} root -> set(f: {}{ladder}{})", "abs(".repeat(62), ")".repeat(62))
}

#[test]
fn a_build_script_needs_no_large_stack() {
    let folder = Folder::with(&[("deep.usl", &deepest_graph())]);
    for target in [Target::Rust, Target::Cpp, Target::Unreal { module: "Game".into() }] {
        let generator = Generator::new(target).input(folder.path("deep.usl")).out_dir(folder.path("out"));
        let thread = std::thread::Builder::new().stack_size(128 << 10);
        let outputs = thread.spawn(|| generator.cargo_metadata(false).run()).unwrap().join().unwrap();
        assert!(outputs.unwrap().iter().all(|path| path.is_file()));
    }
    assert!(folder.read("out/deep.rs").contains("pub mod deep"));
}
