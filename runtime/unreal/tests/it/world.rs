//! The module for deadly areas and immunity: with its library, and without.

use crate::project::{Project, path, succeed};

const MODULES: [&str; 2] = ["Usgraph", "UsgraphWorld"];

#[test]
fn the_subsystems_pass_their_scenes_under_sanitizers() {
    let project = Project::new(&MODULES, &[], &[path("tests/world")]);
    let written = project.sources.iter().map(|file| std::fs::read_to_string(file).unwrap().matches("\nSCENE(").count());
    // Cargo builds it beside this test, since it is a development dependency.
    let library = std::env::current_exe().unwrap().with_file_name("libusgraph_ffi.a");
    let runtime = format!("-DRUNTIME_FOLDER={:?}", path(".."));
    let printed =
        project.run_sanitized(&["-DWITH_USGRAPH_LIBRARY=1", &runtime, library.to_str().unwrap(), "-lpthread", "-ldl"]);
    assert_eq!(printed, format!("{} scenes passed\n", written.sum::<usize>()));
}

#[test]
fn without_the_library_a_shipping_build_needs_none_of_its_symbols() {
    let project = Project::new(&MODULES, &[], &[]);
    let flags = ["-DWITH_USGRAPH_LIBRARY=0", "-DUE_BUILD_SHIPPING=1", "-S", "-o-"];
    let assembly = succeed(project.compiler("clang++").args(flags).arg(project.unity()));
    assert!(assembly.contains("ReportDeath"));
    assert!(!assembly.contains("usgraph_clustering_") && !assembly.contains("usgraph_immunity_"));
}

#[test]
fn each_file_compiles_alone() {
    Project::new(&MODULES, &[path("tests/world/wary.usl")], &[]).compile_each_file(&["-DWITH_USGRAPH_LIBRARY=1"]);
}
