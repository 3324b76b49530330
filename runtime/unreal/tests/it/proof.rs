//! `usl unreal verify`, with two scripts for the engine's programs, which run what was compiled against the stand-in.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::project::{Project, files, path, succeed, usl};

const BUILD: &str = "Engine/Build/BatchFiles/Linux/Build.sh";
const EDITOR: &str = "Engine/Binaries/Linux/UnrealEditor";

fn script(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, format!("#!/bin/sh\n{text}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// Whether it passed, and all that it printed.
fn verify(folder: &Path, args: &[&str]) -> (bool, String) {
    let output = Command::new(usl()).current_dir(folder).args(["unreal", "verify"]).args(args).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn fails((passed, printed): (bool, String), parts: &[&str]) {
    assert!(!passed && parts.iter().all(|part| printed.contains(part)), "{printed}");
}

#[test]
fn it_passes_and_notices_one_wrong_bit() {
    let folder = tempfile::tempdir().unwrap();
    let (root, engine) = (folder.path(), folder.path().join("UE 5"));
    script(
        &engine.join(BUILD),
        r#"test "$1 $2 $3 $4" = "UsgraphProofEditor Linux Development -Project=$PWD/UsgraphProof/UsgraphProof.uproject""#,
    );
    script(&engine.join(EDITOR), "exit 3");
    fails(verify(root, &["UE 5"]), &["Tests.log: the editor ended without a report"]);

    let private = root.join("UsgraphProof/Source/UsgraphProof/Private");
    let graphs = files(&[root.join("UsgraphProof/AI")], "usl");
    let project =
        Project::new(&["Usgraph"], &graphs, &["", "Cases", "Scenes"].map(|part| private.join(part))).for_editor();
    succeed(
        project
            .compiler("clang++")
            .arg(project.unity())
            .arg(path("tests/engine/Editor.cpp"))
            .arg("-o")
            .arg(root.join("editor")),
    );
    let editor = |first: &str| format!("cd UsgraphProof && mkdir Report && {first} && ../editor \"$@\"");
    script(&engine.join(EDITOR), &editor("true"));
    let (passed, printed) = verify(root, &["UE 5"]);
    assert!(passed && printed.ends_with(" tests passed in the engine\n"), "{printed}");

    // A studio's copy of the plugin has one more scene, which this editor was built without.
    fs::rename(root.join("UsgraphProof/Plugins/Usgraph"), root.join("Ours")).unwrap();
    fs::write(root.join("Ours/Proof/Source/UsgraphProof/Private/Own.cpp"), "SCENE(Own)\r\n").unwrap();
    fs::write(root.join("Ours/Source/Usgraph/Private/UsgraphRun.cpp"), "changed").unwrap();
    let mut log = fs::read(root.join("UsgraphProof/Cases/case_curves.log")).unwrap();
    log[8000] ^= 1;
    fs::write(root.join("wrong.log"), log).unwrap();
    script(&engine.join(EDITOR), &editor("cp ../wrong.log Cases/case_curves.log"));
    let wrong = "Usgraph.Cases.case_curves: Fail\n  this build differs from the interpreter at line";
    fails(verify(root, &["UE 5", "--plugin", "Ours"]), &[wrong, "Usgraph.Scenes.Own: not run", "error: 2 of "]);
    let built = root.join("UsgraphProof/Plugins/Usgraph/Source/Usgraph/Private/UsgraphRun.cpp");
    assert_eq!(fs::read(built).unwrap(), b"changed");
}

#[test]
fn wrong_folders_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    fails(verify(root, &["."]), &["Build.sh: there is no such file"]);
    script(&root.join(BUILD), "exit 1");
    script(&root.join("Game/Source/kept"), "");
    fails(verify(root, &[".", "--out", "Game"]), &["Game: this folder holds other files"]);
    fails(verify(root, &[".", "--plugin", "Game"]), &["Game: this is not the plugin"]);
    assert!(root.join("Game/Source/kept").exists() && !root.join("UsgraphProof").exists());
}
