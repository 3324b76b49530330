//! Snapshots of the C++ and Unreal interfaces. Assets and settings files store the reflected names, and leave out a
//! property that has its default, so the defaults are kept too.

use std::path::Path;

use usgraph_compiler::build::check_file;
use usgraph_compiler::program::Program;
use usgraph_compiler::record::Description;
use usgraph_compiler::{cpp, lower, unreal};

use super::declarations;

/// A graph with one of each kind of declaration, and one with names that have to be changed.
fn programs() -> [(Program, Description); 2] {
    ["usgraph/tests/it/everything.usl", "unreal/plugin/Proof/AI/awkward.usl"].map(|graph| {
        let checked = check_file(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime").join(graph)).unwrap();
        let program = lower::lower(checked.graph.as_ref().unwrap(), &checked.sources);
        let description = Description::new(&checked, &program);
        (program, description)
    })
}

fn listing(headers: impl Iterator<Item = (String, String)>) -> String {
    let public = headers.filter(|(path, _)| !path.to_lowercase().contains("/detail/"));
    public.map(|(path, text)| format!("// {path}\n{}\n", declarations::of(&text))).collect()
}

#[test]
fn generated_headers() {
    let [everything, awkward] = programs().map(|(program, _)| cpp::files(&program));
    // The comment on `Brain` lists what the game's class must have.
    let members = everything[0].1.lines().filter_map(|line| line.strip_prefix("///     "));
    let members: String = members.filter(|line| !line.starts_with("//")).map(|line| format!("{line}\n")).collect();
    let headers = listing(everything.iter().chain(&awkward[..1]).cloned());
    insta::assert_snapshot!(format!("// The game of everything.hpp\n{members}\n{headers}"));
}

#[test]
fn generated_components() {
    let files = unreal::files(&programs(), "Game").unwrap();
    let headers = listing(files.into_iter().filter(|(path, _)| Path::new(path).extension().unwrap() == "h"));
    // Each of these only repeats its event.
    let lines: Vec<&str> = headers.lines().filter(|line| !line.contains("_Implementation(")).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn the_plugin() {
    let headers = usgraph_unreal::FILES.iter().filter(|(path, _)| path.contains("/Public/"));
    insta::assert_snapshot!(listing(headers.map(|&(path, text)| (path.to_owned(), text.to_owned()))));
}
