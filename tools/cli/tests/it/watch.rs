//! `usl gen --watch`, and the machine files from which a C++ game reloads.

use std::fs;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::folder::Folder;

const OWL: &str = "graph owl use \"../pace.usl\" root -> wait(pause)";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn holds(folder: &Folder, file: &str, text: &str) -> bool {
    fs::read(folder.path(file)).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(text))
}

#[track_caller]
fn eventually(check: impl Fn() -> bool) {
    let start = Instant::now();
    while !check() {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn it_follows_libraries_errors_and_new_graphs() {
    let folder = Folder::with(&[("ai/owl.usl", OWL)]);
    let mut command = folder.command("gen ai --target cpp --out out --watch");
    let _usl =
        Running(command.stdout(Stdio::null()).stderr(fs::File::create(folder.path("log")).unwrap()).spawn().unwrap());
    eventually(|| holds(&folder, "log", "there is no file"));
    folder.write("pace.usl", "let pause = 1s");
    eventually(|| holds(&folder, "ai/owl.usl.machine", "pause = 1s") && holds(&folder, "out/owl.hpp", "1000000"));

    folder.write("ai/bat.usl", "graph bat root -> nowhere");
    eventually(|| holds(&folder, "log", "nowhere"));
    folder.write("pace.usl", "let pause = 25s");
    eventually(|| holds(&folder, "ai/owl.usl.machine", "pause = 25s"));
    folder.write("ai/bat.usl", "graph bat root -> wait(1s)");
    eventually(|| holds(&folder, "out/owl.hpp", "25000000") && folder.path("out/bat.reload.hpp").exists());
    fs::remove_file(folder.path("ai/bat.usl")).unwrap();
    eventually(|| !folder.path("out/bat.hpp").exists());
}

#[test]
fn a_machine_file_is_made_on_request_and_then_never_left_stale() {
    let folder = Folder::with(&[("ai/owl.usl", OWL), ("pace.usl", "let pause = 1s")]);
    folder.usl("gen ai --target cpp --out out").success();
    assert!(!folder.path("ai/owl.usl.machine").exists());
    assert!(folder.usl("gen ai --target cpp --out out --machines").success().ends_with("owl.usl.machine\n"));
    folder.write("pace.usl", "let pause = 2s");
    folder.usl("gen ai --target cpp --out out").success();
    assert!(holds(&folder, "ai/owl.usl.machine", "pause = 2s"));

    folder.write("ai/owl.usl.machine", "my notes");
    assert!(folder.usl("gen ai --target cpp --out out --machines").failure(1).contains("did not write this"));
    assert_eq!(folder.read("ai/owl.usl.machine"), "my notes");
    assert!(folder.usl("gen nest --target cpp --out out --watch").failure(1).contains("no such file or folder"));
}

#[test]
fn rust_names_its_graph_from_its_own_folder() {
    let folder = Folder::with(&[("ai/owl.usl", OWL), ("pace.usl", "let pause = 1s")]);
    folder.usl("gen ai --target rust --out src/made").success();
    assert!(folder.read("src/made/owl.rs").contains("#[::usgraph::__generated::reloadable(\"../../ai/owl.usl\")]\n"));
}
