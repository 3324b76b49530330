//! An editor gets only what it says that it understands.

use serde_json::{Value, json};

use super::editor::Editor;
use super::{GUARD, SHARED, each, editor, texts};

fn capable_of(capabilities: Value) -> Editor {
    Editor::capable_of(capabilities, &[("guard.usl", GUARD), ("shared parts.usl", SHARED)])
}

#[test]
fn a_plain_editor_gets_plain_answers() {
    let mut plain = capable_of(json!({}));
    let offered = &plain.offered;
    assert!(offered["codeActionProvider"].is_null() && offered["semanticTokensProvider"].is_null());
    assert_eq!(offered["renameProvider"], true);

    let hover = plain.ask("hover", "guard.usl", "speed: ‸müde");
    assert_eq!(hover["contents"], json!({ "kind": "plaintext", "value": "müde: float\n\nHow tired the guard is." }));

    let is_old = |item: &Value| item["kind"].as_u64().unwrap() <= 18;
    let items = plain.ask("completion", "guard.usl", "== ‸scout");
    assert!(texts(&items, "label").contains(&"medic".into()));
    assert!(items.as_array().unwrap().iter().all(|item| is_old(item) && item["documentation"].is_string()));

    let outline = plain.ask("documentSymbol", "guard.usl", "‸graph");
    assert!(outline.as_array().unwrap().iter().all(|symbol| is_old(symbol) && symbol["location"].is_object()));
    let nesting = each(&outline, |symbol| format!("{} {}", symbol["containerName"], symbol["name"]));
    assert!(nesting.contains(&r#""watch" "rest""#.into()), "{nesting:?}");
}

#[test]
fn diagnostics_have_tags_and_related_places_only_on_request() {
    for (mut editor, is_capable) in [(editor(), true), (capable_of(json!({})), false)] {
        editor.open("guard.usl", &format!("{GUARD}task spare"));
        assert_eq!(editor.problems().len(), 1);
        for field in ["tags", "relatedInformation"] {
            assert_eq!(editor.diagnostics["guard.usl"][0].get(field).is_some(), is_capable, "{field}");
        }
    }
}

#[test]
fn a_quick_fix_is_not_offered_as_another_kind_of_action() {
    let mut editor = editor();
    editor.replace("guard.usl", "alarm", "alram");
    let context = json!({ "context": { "diagnostics": [], "only": ["source.organizeImports"] } });
    assert_eq!(editor.ask_with("codeAction", "guard.usl", "al‸ram", context), Ok(Value::Null));
}

#[test]
fn columns_count_what_the_editor_prefers() {
    for (encoding, column) in [("utf-8", 18), ("utf-16", 15), ("utf-32", 14)] {
        let mut editor = capable_of(json!({ "general": { "positionEncodings": ["ebcdic", encoding, "utf-16"] } }));
        assert_eq!(editor.offered["positionEncoding"], encoding);
        editor.open("a.usl", "// a lone CR\r/* 😀é */ task t\r\n");
        let start = json!({ "line": 1, "character": column });
        for character in [column, u32::MAX] {
            let position = json!({ "line": 1, "character": character });
            let params = json!({ "textDocument": { "uri": editor.uri("a.usl") }, "position": position });
            assert_eq!(editor.request("textDocument/definition", params).unwrap()["range"]["start"], start);
        }
    }
}
