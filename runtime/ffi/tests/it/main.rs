//! Checks the committed header, and runs the programs in `tests/c` against the built libraries.

use std::path::{Path, PathBuf};
use std::process::Command;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_header_matches_the_source() {
    let config = cbindgen::Config::from_root_or_default(CRATE);
    let bindings = cbindgen::Builder::new().with_config(config).with_src(format!("{CRATE}/src/lib.rs")).generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    // The Unreal plugin is installed on its own, so it carries the header too.
    for path in ["include/usgraph.h", "../unreal/plugin/Source/UsgraphWorld/Private/UsgraphInterface.h"] {
        if std::env::var_os("UPDATE_HEADER").is_some() {
            std::fs::write(path, &header).unwrap();
        }
        assert!(std::fs::read(path).unwrap() == header, "{path} is stale: run this test with UPDATE_HEADER=1");
    }
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Builds a program with the address sanitizer, which also fails it for a leak, and returns what it prints.
/// Without `-no-pie`, older sanitizers crash at random on kernels that spread programs widely in memory.
fn build_and_run(source: &Path, language: [&str; 3], library: &str) -> String {
    let libraries = std::env::current_exe().unwrap().with_file_name("");
    let program =
        PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(source.file_stem().unwrap()).with_extension(language[0]);
    run(Command::new(language[0])
        .args([
            "-x",
            language[1],
            language[2],
            "-Wall",
            "-Wextra",
            "-pedantic",
            "-Werror",
            "-fsanitize=address",
            "-no-pie",
        ])
        .args([format!("-I{CRATE}/include"), format!("-Wl,-rpath,{}", libraries.display())])
        .args([source, Path::new("-o"), &program])
        .args(["-x", "none"])
        .arg(libraries.join(library))
        .args(["-lpthread", "-ldl", "-lm"]));
    run(&mut Command::new(program))
}

const C: [&str; 3] = ["cc", "c", "-std=c99"];
const CPP: [&str; 3] = ["c++", "c++", "-std=c++17"];

#[test]
fn clustering_works_from_c_with_the_static_library() {
    build_and_run(&Path::new(CRATE).join("tests/c/clustering.c"), C, "libusgraph_ffi.a");
}

#[test]
fn immunity_works_from_c_with_the_shared_library() {
    let library = format!("libusgraph_ffi{}", std::env::consts::DLL_SUFFIX);
    build_and_run(&Path::new(CRATE).join("tests/c/immunity.c"), C, &library);
}

#[test]
fn the_manual_s_example_prints_what_it_says_in_c_and_cpp() {
    let manual = std::fs::read_to_string(format!("{CRATE}/../../docs/c-interface.md")).unwrap();
    let block = |tag: &str| manual.split_once(tag).unwrap().1.split_once("```").unwrap().0;
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual.c");
    std::fs::write(&source, block("```c\n")).unwrap();
    for language in [C, CPP] {
        assert_eq!(build_and_run(&source, language, "libusgraph_ffi.a"), block("```text\n"));
    }
}
