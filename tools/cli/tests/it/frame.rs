//! What holds for every command.

use crate::folder::Folder;

#[test]
fn a_wrong_command_line_exits_with_2() {
    assert!(Folder::with(&[]).usl("frobnicate").failure(2).contains("frobnicate"));
}

#[test]
fn the_version_is_the_crate_s() {
    assert_eq!(Folder::with(&[]).usl("--version").success(), format!("usl {}\n", env!("CARGO_PKG_VERSION")));
}
