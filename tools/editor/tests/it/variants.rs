//! Extending and overriding a library.

use serde_json::json;

use crate::client::Client;

#[test]
fn a_variant_is_made_without_touching_its_library() {
    let library = "let greed = 1.0 task t choice live { evaluator eat {} -> t, evaluator work(weight: greed) {} -> t }";
    let client = Client::with(&[("lib.usl", library.as_bytes())]);
    let start = "graph a\nuse \"lib.usl\"\nroot -> live\n";
    let edits = json!([
        { "op": "vary", "target": "choice:live" },
        { "op": "vary", "target": "evaluator:live.eat", "remove": true },
        { "op": "vary", "target": "evaluator:live.work" },
        { "op": "vary", "target": "let:greed" },
    ]);
    let varied = client.change(start, json!({ "edits": edits })).unwrap();
    let extension = "\nextend choice live {\n    remove eat\n    override evaluator work(weight: greed) {} -> t\n}\n";
    let text = start.replace("\nroot", "\n\noverride let greed = 1.0\nroot") + extension;
    assert_eq!((&varied["text"], &varied["model"]["compiles"]), (&json!(text), &json!(true)));

    let gone = json!([{ "op": "delete", "targets": ["choice:live", "live.work/t", "let:greed"] }]);
    let plain = client.change(&text, json!({ "edits": gone })).unwrap();
    assert!(plain["text"].as_str().unwrap().ends_with("root -> live\n"), "{}", plain["text"]);
}
