//! The side file with the places of nodes.

use std::fs;

use serde_json::{Value, json};

use crate::client::Client;

const STORED: &str = include_str!("../stored/version-1.usl.layout");
/// It has a node for each form of id.
const GRAPH: &str = "graph a task walk task rest task größe
root -> rest -> shift
sequence pause = wait(1s)
choice shift { evaluator flee {} -> walk else pause -> walk } -> größe";

/// What opening tells, and the layout file after the root has been moved and the text changed.
fn open_and_move(layout: &[u8]) -> (Value, Vec<u8>) {
    let client = Client::with(&[("a.usl", GRAPH.as_bytes()), ("a.usl.layout", layout)]);
    let opened = client.call("open", json!("a.usl")).unwrap();
    let mut positions = opened["positions"].clone();
    positions["root"] = json!([5, 6]);
    let save = json!({ "path": "a.usl", "text": "graph b", "positions": positions, "version": opened["version"] });
    assert_eq!(client.call("save", json!([save])).unwrap()[0]["layoutFault"], opened["layoutFault"]);
    assert_eq!(fs::read(client.path("a.usl")).unwrap(), b"graph b");
    (opened, fs::read(client.path("a.usl.layout")).unwrap())
}

#[test]
fn the_stored_layout_places_every_node_of_its_graph() {
    let (opened, _) = open_and_move(STORED.as_bytes());
    assert_eq!(opened["positions"]["choice:shift"], json!([180, -20]));
    let model = &Client::with(&[]).change(GRAPH, json!({})).unwrap()["model"];
    let nodes = model["parts"].as_array().unwrap().iter();
    let nodes = nodes.filter(|part| ["root", "choice", "sequence", "step"].iter().any(|kind| part["kind"] == *kind));
    let mut ids: Vec<&str> = nodes.map(|part| part["id"].as_str().unwrap()).collect();
    ids.sort_unstable();
    assert_eq!(ids, opened["positions"].as_object().unwrap().keys().collect::<Vec<_>>());
}

#[test]
fn a_move_changes_one_line_in_the_files_own_encoding() {
    let forms: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for form in forms {
        assert_eq!(open_and_move(&form(STORED)).1, form(&STORED.replace("root 0 0", "root 5 6")));
    }
    assert_eq!(open_and_move(b"").1, b"usgraph-layout 1\n\nroot 5 6\n");
}

#[test]
fn a_later_or_damaged_layout_is_reported_and_never_replaced() {
    let merged = b"usgraph-layout 1\r\n<<<<<<< ours\r\nroot 1 2\r\n=======\r\nroot 3 4\r\n>>>>>>> theirs\r\n";
    let cases: [(&[u8], &str, Value); 8] = [
        (b"usgraph-layout 2 more\nroot 1 2\n", "it has version 2 of the format", Value::Null),
        (b"\nroot 1 2\n", "line 2: a layout starts with `usgraph-layout 1`", Value::Null),
        (b"usgraph-layout 1.5\nroot 1 2\n", "line 1: a layout starts with", Value::Null),
        (b"usgraph-layout 1\ncaf\xe9/a 1 2\n", "line 2: this is not UTF-8", Value::Null),
        (merged, "line 2: a merge conflict", json!([3, 4])),
        (b"usgraph-layout 1\nroot 1 2\nroot/a 1.5 2\n", "line 3: expected a node and two", json!([1, 2])),
        (b"usgraph-layout 1\nroot 1 2\nroot/a 1", "line 3: expected a node and two", json!([1, 2])),
        (b"usgraph-layout 1\nroot 1 2\nroot 3 4\n", "line 3: `root` already has another place", json!([3, 4])),
    ];
    for (layout, cause, root) in cases {
        let (opened, after) = open_and_move(layout);
        assert!(opened["layoutFault"].as_str().unwrap().starts_with(&format!("a.usl.layout: {cause}")), "{opened}");
        assert_eq!(opened["positions"]["root"], root);
        assert_eq!(after, layout);
    }
}

#[test]
fn the_manuals_example_is_what_the_editor_writes() {
    let manual = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/editor.md")).unwrap();
    let example = manual[manual.find("usgraph-layout").unwrap()..].split("```").next().unwrap();
    assert_eq!(open_and_move(example.as_bytes()).1, example.replace("root 0 0", "root 5 6").as_bytes());
}
