//! Snapshots of the interfaces that are kept for good. A release may add lines to them, and never take one away.

mod cpp;
mod declarations;
mod lookup;
mod signatures;

use std::path::Path;

use usgraph_compiler::build::check_file;
use usgraph_compiler::lower;
use usgraph_compiler::rust::{self, Features, Live};

#[test]
fn crates() {
    for name in ["usgraph", "usgraph_bevy", "usgraph_clustering", "usgraph_compiler", "usgraph_immunity"] {
        let mut lines = Vec::new();
        signatures::of_module(&lookup::root(name).unwrap(), name, &mut lines);
        insta::assert_snapshot!(name, lines.join("\n"));
    }
}

fn generated(features: &Features) -> String {
    let graph = Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime/usgraph/tests/it/everything.usl");
    let checked = check_file(&graph).unwrap();
    let runtime = rust::RUNTIME.parse().unwrap();
    let code =
        rust::tokens(&lower::lower(checked.graph.as_ref().unwrap(), &checked.sources), features, &runtime).to_string();
    let mut lines = Vec::new();
    signatures::of_generated(&syn::parse_file(&code).unwrap().items, &mut lines);
    lines.join("\n")
}

#[test]
fn a_generated_module() {
    let live = Live { trace: true, reload: true, program: Vec::new(), files: Vec::new(), base: String::new() };
    insta::assert_snapshot!(generated(&Features { serde: true, live: Some(live), ..Features::default() }));
}

#[test]
fn a_generated_module_for_bevy() {
    insta::assert_snapshot!(generated(&Features { bevy: true, ..Features::default() }));
}
