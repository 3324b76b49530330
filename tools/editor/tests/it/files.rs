//! Opening and saving.

use std::fs;

use serde_json::{Value, json};

use crate::client::Client;

fn save(client: &Client, opened: &Value, text: &str) -> Result<Value, String> {
    client.call(
        "save",
        json!([{ "path": "a.usl", "text": text, "positions": opened["positions"], "version": opened["version"] }]),
    )
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let forms: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replacen('\n', "\r\n", 1).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let text = "graph  café // 🙂\n\n\ttask rest \nroot->rest";
    for form in forms {
        let client = Client::with(&[("a.usl", &form(text))]);
        let opened = client.call("open", json!("a.usl")).unwrap();
        let shown = opened["text"].as_str().unwrap();
        assert_eq!(save(&client, &opened, shown).unwrap()[0]["version"], opened["version"]);
        assert_eq!(fs::read(client.path("a.usl")).unwrap(), form(text));

        let renamed = client.change(shown, json!({ "rename": ["task:rest", "nap"] })).unwrap();
        save(&client, &opened, renamed["text"].as_str().unwrap()).unwrap();
        assert_eq!(fs::read(client.path("a.usl")).unwrap(), form(&text.replace("rest", "nap")));
        assert_eq!(fs::read_dir(client.path("")).unwrap().count(), 1);
    }
}

#[test]
fn a_file_that_changed_or_exists_is_not_overwritten() {
    let client = Client::with(&[("a.usl", b"graph a")]);
    let opened = client.call("open", json!("a.usl")).unwrap();
    fs::write(client.path("a.usl"), "graph b").unwrap();
    assert_eq!(save(&client, &opened, "graph c").unwrap_err(), "a.usl has changed on the disk");
    assert_eq!(save(&client, &json!({ "version": "" }), "graph c").unwrap_err(), "a.usl exists already");
    assert_eq!(fs::read(client.path("a.usl")).unwrap(), b"graph b");
}

#[test]
fn a_file_that_cannot_be_read_or_written_says_why() {
    let client = Client::with(&[("a.usl", b"graph a"), ("old.usl", b"graph a\n// caf\xe9")]);
    assert!(client.call("open", json!("old.usl")).unwrap_err().starts_with("old.usl: line 2: this is not UTF-8"));
    let opened = client.call("open", json!("a.usl")).unwrap();
    let mut permissions = fs::metadata(client.path("a.usl")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(client.path("a.usl"), permissions).unwrap();
    assert!(save(&client, &opened, "graph b").unwrap_err().contains("read-only"));
}

#[test]
fn a_save_writes_all_its_files_or_none() {
    let client = Client::with(&[("a.usl", b"task a"), ("b.usl", b"task b")]);
    let files = ["a.usl", "b.usl"].map(|path| {
        json!({ "path": path, "text": "task c", "version": client.call("open", json!(path)).unwrap()["version"] })
    });
    fs::write(client.path("b.usl"), "task d").unwrap();
    assert_eq!(client.call("save", json!(files)).unwrap_err(), "b.usl has changed on the disk");
    assert_eq!(fs::read(client.path("a.usl")).unwrap(), b"task a");
    assert_eq!(fs::read_dir(client.path("")).unwrap().count(), 2);
}

#[test]
fn a_file_moves_with_its_layout_and_every_use_follows() {
    let client = Client::with(&[
        ("a.usl", b"graph a\r\nuse \"lib.usl\" // lib.usl\r\n"),
        ("lib.usl", b"use \"base.usl\""),
        ("lib.usl.layout", b"usgraph-layout 1\n"),
        ("base.usl", b"task t"),
    ]);
    assert_eq!(client.call("move", json!(["lib.usl", "a.usl"])).unwrap_err(), "a.usl exists already");
    assert!(client.call("move", json!(["lib.usl", "../b.usl"])).unwrap_err().contains("outside the opened folder"));
    assert_eq!(client.call("move", json!(["lib.usl", "shared/body.usl"])).unwrap(), json!(["a.usl"]));
    assert_eq!(fs::read(client.path("a.usl")).unwrap(), b"graph a\r\nuse \"shared/body.usl\" // lib.usl\r\n");
    assert_eq!(fs::read(client.path("shared/body.usl")).unwrap(), b"use \"../base.usl\"");
    assert!(client.path("shared/body.usl.layout").exists() && !client.path("lib.usl").exists());

    assert!(client.call("delete", json!(["shared/body.usl", "0"])).unwrap_err().contains("has changed"));
    let opened = client.call("open", json!("shared/body.usl")).unwrap();
    client.call("delete", json!(["shared/body.usl", opened["version"]])).unwrap();
    assert_eq!(fs::read_dir(client.path("shared")).unwrap().count(), 0);
}
