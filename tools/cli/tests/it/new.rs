//! `usl new`.

use std::path::Path;
use std::process::Command;

use crate::folder::Folder;

#[test]
fn the_game_builds_without_warnings_and_plays() {
    let folder = Folder::with(&[("Cargo.toml", "[workspace]\n")]);
    folder.usl("new my-game").success();
    for command in ["check --deny-warnings", "test", "fmt --check"] {
        folder.usl(&format!("{command} my-game/ai")).success();
    }
    // With this checkout's versions and build folder, little has to be compiled again.
    let lock = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../Cargo.lock");
    std::fs::copy(lock, folder.path("my-game/Cargo.lock")).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--offline"])
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .current_dir(folder.path("my-game"))
        .output()
        .unwrap();
    let [story, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && !errors.contains("warning"), "{errors}");
    assert!(["patrol", "chase", "caught", "rest"].iter().all(|event| story.contains(event)), "{story}");
}

#[test]
fn the_dependency_may_be_a_git_repository() {
    let folder = Folder::with(&[]);
    folder.usl(r#"new game --git file:///a"b\c"#).success();
    assert!(folder.read("game/Cargo.toml").ends_with("usgraph = { git = \"file:///a\\\"b\\\\c\" }\n"));
}

#[test]
fn nothing_is_overwritten_or_half_made() {
    let folder = Folder::with(&[("mine/src/main.rs", "mine")]);
    assert!(folder.usl("new mine").failure(1).contains("exists already"));
    assert_eq!(folder.read("mine/src/main.rs"), "mine");
    assert!(folder.usl("new 3d").failure(2).contains("start with a letter"));
    assert!(folder.usl("new usgraph").failure(2).contains("another name"));
    assert!(folder.usl("new game --path mine").failure(1).contains("not a checkout"));
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}
