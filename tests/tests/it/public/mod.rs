//! Snapshots of the Rust interfaces that are kept for good. A release may add lines to them, and never take one away.

mod lookup;
mod signatures;

use std::path::Path;

use usgraph_compiler::build::check_file;
use usgraph_compiler::{lower, rust};

#[test]
fn crates() {
    for name in ["usgraph", "usgraph_bevy", "usgraph_clustering", "usgraph_compiler", "usgraph_immunity"] {
        let mut lines = Vec::new();
        signatures::of_module(&lookup::root(name).unwrap(), name, &mut lines);
        insta::assert_snapshot!(name, lines.join("\n"));
    }
}

#[test]
fn a_generated_module() {
    let graph = Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime/usgraph/tests/it/everything.usl");
    let checked = check_file(&graph).unwrap();
    let code = rust::file(&lower::lower(checked.graph.as_ref().unwrap(), &checked.sources));
    let mut lines = Vec::new();
    signatures::of_generated(&syn::parse_file(&code).unwrap().items, &mut lines);
    insta::assert_snapshot!(lines.join("\n"));
}
