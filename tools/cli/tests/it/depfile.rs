//! `usl gen --depfile` in real builds, as the manual shows them.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::folder::Folder;

fn manual(language: &str) -> &'static str {
    let page = include_str!("../../../../docs/generating.md");
    page.split("```").find_map(|block| block.strip_prefix(language)).unwrap()
}

/// Builds in `project` after each kind of change to the graphs in its folder `graphs`.
fn follows_every_change(project: &str, graphs: &str, (file, text): (&str, &str), commands: &[&str], out: &str) {
    let folder = Folder::with(&[(&format!("{project}/{file}"), text)]);
    let path = |name: &str| format!("{project}/{graphs}/{name}");
    folder.write(&path("a.usl"), "graph a use \"../lib.usl\" root -> dig");
    folder.write(&path("../lib.usl"), "task dig");
    let tools = Path::new(env!("CARGO_BIN_EXE_usl")).parent().unwrap().display();
    let run = |command: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).env("PATH", format!("{tools}:{}", std::env::var("PATH").unwrap()));
        let output = shell.current_dir(folder.path(project)).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "{command}: {text}");
        text
    };
    let (build, setup) = commands.split_last().unwrap();
    setup.iter().for_each(|command| drop(run(command)));
    let settles = |change: &str| {
        assert!(run(build).contains("usl gen"), "no run after {change}");
        let again = run(build);
        assert!(!again.contains("usl gen"), "another run after {change}: {again}");
        // File times are only as fine as the kernel's tick.
        std::thread::sleep(Duration::from_millis(25));
    };
    settles("nothing");
    folder.write(&path("../lib.usl"), "task dig");
    settles("a touch");
    folder.write(&path("../lib.usl"), "task dig(depth: int = 1)");
    settles("an edit");
    assert!(folder.read(&format!("{project}/{out}/a.hpp")).contains("depth"));
    fs::rename(folder.path(&path("a.usl")), folder.path(&path("b.usl"))).unwrap();
    // CMake's Makefiles keep every input that a depfile has ever named.
    if folder.path(&format!("{project}/build/Makefile")).exists() {
        assert!(run(build).contains("usl gen"));
    } else {
        settles("a rename");
    }
}

#[test]
fn make() {
    follows_every_change("my #1 game", "ai", ("Makefile", manual("make")), &["make"], "generated");
    let plain = "gen/a.hpp:\n\tusl gen 'a=b;c:d%/ai' --target cpp --out gen --depfile gen.d\n-include gen.d\n";
    follows_every_change("game", "a=b;c:d%/ai", ("Makefile", plain), &["make"], "gen");
}

#[test]
fn ninja() {
    follows_every_change("my game", "ai", ("build.ninja", manual("ninja")), &["ninja"], "generated");
    let plain =
        "rule usl\n command = usl gen ai --target cpp --out gen --depfile d\n depfile = d\nbuild gen/a.hpp: usl\n";
    follows_every_change("a=b", "ai", ("build.ninja", plain), &["ninja"], "gen");
}

#[test]
fn cmake() {
    let lists = format!("cmake_minimum_required(VERSION 3.20)\nproject(game NONE){}", manual("cmake"));
    for generator in ["Ninja", "'Unix Makefiles'"] {
        let commands = [&format!("cmake -B build -G {generator}"), "cmake --build build --verbose"];
        follows_every_change("my game", "ai", ("CMakeLists.txt", &lists), &commands, "build/generated");
    }
}
