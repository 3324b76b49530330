//! The project that a studio runs in its engine, here on the stand-in.

use std::process::Command;

use usgraph_tests::{cases, unreal};

use crate::project::{Project, files, path, succeed};

#[test]
fn it_passes_and_notices_one_wrong_bit() {
    let folder = tempfile::tempdir().unwrap();
    let tests = unreal::write_project(folder.path(), &cases::all()).unwrap();
    let private = folder.path().join("Source/UsgraphProof/Private");
    let graphs = files(&[folder.path().join("AI")], "usl");
    let project = Project::new(&["Usgraph"], &graphs, &[private.clone(), private.join("Cases")]);
    let mut compiler = project.compiler("clang++");
    compiler.arg("-DUSGRAPHPROOF_API=").arg(project.unity()).arg(path("tests/game/Main.cpp"));
    succeed(compiler.arg("-o").arg(folder.path().join("game")));
    let mut game = Command::new(folder.path().join("game"));
    assert_eq!(succeed(game.current_dir(folder.path())), format!("{tests} scenes passed\n"));

    let log = folder.path().join("Cases/case_curves.log");
    let mut bytes = std::fs::read(&log).unwrap();
    bytes[8000] ^= 1;
    std::fs::write(log, bytes).unwrap();
    let errors = String::from_utf8(game.arg("case_curves").output().unwrap().stderr).unwrap();
    assert!(errors.contains("Usgraph.Cases.case_curves: this build differs from the interpreter at line"), "{errors}");
}
