//! The CMake function, through a copy of its example.

use std::process::Command;

use crate::folder::Folder;

const GRAPH: &str = include_str!("../../../../examples/cmake/ai/sentry.usl");
const GAME: &str = include_str!("../../../../examples/cmake/main.cpp");

#[test]
fn the_example_rebuilds_exactly_when_its_graph_changes() {
    let folder = Folder::with(&[
        ("runtime/cpp/Usgraph.cmake", include_str!("../../../../runtime/cpp/Usgraph.cmake")),
        ("my games/sentry/CMakeLists.txt", include_str!("../../../../examples/cmake/CMakeLists.txt")),
        ("my games/sentry/main.cpp", GAME),
        ("my games/sentry/ai/sentry.usl", GRAPH),
    ]);
    let run = |command: &mut Command| {
        let output = command.current_dir(folder.path("")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let build = || run(Command::new("cmake").args(["--build", "build"]));
    let play = || run(&mut Command::new(folder.path("build/sentry")));
    let usl = concat!("-DUSL_EXECUTABLE=", env!("CARGO_BIN_EXE_usl"));
    run(Command::new("cmake").args(["-S", "my games/sentry", "-B", "build", usl]));
    assert!(build().contains("Building"));

    // An intruder outscores the patrol's 0.3 within 21 m, and the sentry rethinks twice a second.
    let story = play();
    assert!(story.contains("2.50 s  breaks off pace\n2.50 s  shoots the thief at 20.8 m\n"), "{story}");
    assert!(story.contains("6.25 s  shoots the spy at 20.5 m\n") && story.ends_with("ammo left: 1\n"), "{story}");

    assert!(!build().contains("Building"));
    folder.write("my games/sentry/ai/sentry.usl", GRAPH.replace("= 3\n", "= 2\n"));
    build();
    assert!(play().ends_with("ammo left: 0\n"));
}

#[test]
fn the_manual_quotes_the_example() {
    let page = include_str!("../../../../docs/cpp.md");
    for (language, source) in [("usl\n", GRAPH), ("cpp\n", GAME)] {
        let blocks: Vec<&str> = page.split("```").filter_map(|block| block.strip_prefix(language)).collect();
        assert!(!blocks.is_empty());
        for line in blocks.iter().flat_map(|block| block.lines()).map(str::trim).filter(|line| *line != "// …") {
            assert!(source.contains(line), "docs/cpp.md has `{line}`, and the example does not");
        }
    }
}
