//! `usl fmt`.

use std::fs::{self, File};

use crate::folder::Folder;

const UNTIDY: &str = "graph g\n\ntask   a // ü\nroot->a";
const TIDY: &str = "graph g\n\ntask a // ü\nroot -> a\n";

#[test]
fn check_names_the_line_and_changes_nothing() {
    let folder = Folder::with(&[("a.usl", UNTIDY), ("b.usl", TIDY)]);
    assert_eq!(folder.usl("fmt --check a.usl b.usl").failure(1), "a.usl:3: not formatted\n");
    assert_eq!(folder.read("a.usl"), UNTIDY);
    folder.usl("fmt .").success();
    assert_eq!(folder.read("a.usl"), TIDY);
    folder.usl("fmt --check .").success();
}

#[test]
fn a_file_with_a_syntax_error_is_left_alone_and_the_rest_are_formatted() {
    let folder = Folder::with(&[("a.usl", "task   a("), ("b.usl", UNTIDY)]);
    let errors = folder.usl("fmt a.usl missing.usl b.usl").failure(1);
    assert!(errors.contains("a.usl:1:9") && errors.contains("missing.usl"), "{errors}");
    assert_eq!([folder.read("a.usl"), folder.read("b.usl")], ["task   a(", TIDY]);
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let windows = |text: &str| -> Vec<u8> {
        format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let folder = Folder::with(&[]);
    folder.write("a.usl", windows(UNTIDY));
    folder.usl("fmt a.usl").success();
    assert_eq!(fs::read(folder.path("a.usl")).unwrap(), windows(TIDY));
}

#[test]
fn a_dash_filters_standard_input() {
    let folder = Folder::with(&[("a.usl", UNTIDY)]);
    let output = folder.command("fmt -").stdin(File::open(folder.path("a.usl")).unwrap()).output().unwrap();
    assert_eq!(output.stdout, TIDY.as_bytes());
}
