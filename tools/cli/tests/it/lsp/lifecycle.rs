//! Starting and stopping, and diagnostics that follow the text.

use serde_json::{Value, json};

use super::editor::Editor;
use super::{GUARD, SHARED, editor};

const NONE: [&str; 0] = [];

#[test]
fn the_exit_code_tells_whether_shutdown_came_first() {
    let mut orderly = editor();
    assert_eq!(orderly.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(orderly.request("workspace/symbol", json!({})).unwrap_err()["code"], -32600);
    assert_eq!(orderly.exit(), Some(0));
    assert_eq!(editor().exit(), Some(1));
}

#[test]
fn a_wrong_request_gets_an_error_and_the_server_goes_on() {
    assert_eq!(Editor::uninitialized(&[]).request("workspace/symbol", json!({})).unwrap_err()["code"], -32002);
    let mut editor = editor();
    assert_eq!(editor.request("no/such", json!({})).unwrap_err()["code"], -32601);
    assert_eq!(editor.request("textDocument/hover", json!({ "position": 3 })).unwrap_err()["code"], -32602);
    let far = |uri: String| json!({ "textDocument": { "uri": uri }, "position": { "line": 900, "character": 900 } });
    assert_eq!(editor.request("textDocument/hover", far(editor.uri("missing.usl"))).unwrap_err()["code"], -32803);
    assert_eq!(editor.request("textDocument/hover", far(editor.uri("guard.usl"))), Ok(Value::Null));
}

#[test]
fn diagnostics_follow_the_typing_and_a_quick_fix_mends_a_misspelling() {
    let mut editor = editor();
    assert_eq!(editor.problems(), NONE);
    editor.replace("guard.usl", "alarm", "alram");
    assert_eq!(editor.problems(), ["E0003 guard.usl:13 alram"]);
    let fixes = editor.ask("codeAction", "guard.usl", "al‸ram");
    assert_eq!(fixes[0]["title"], "Change to `alarm`");
    editor.apply(&fixes[0]["edit"]);
    assert_eq!(editor.text("guard.usl"), GUARD);
    assert_eq!(editor.problems(), NONE);
}

#[test]
fn an_unsaved_library_counts_until_it_is_closed() {
    let mut editor = editor();
    editor.replace("shared parts.usl", "curve alarm", "curve other");
    assert_eq!(editor.problems(), ["E0003 guard.usl:13 alarm"]);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri("shared parts.usl") } }));
    assert_eq!(editor.problems(), NONE);
}

#[test]
fn a_library_that_changes_on_the_disk_is_read_again() {
    let mut editor = editor();
    for (text, expected) in
        [(format!("{SHARED}task a;"), &["E0001 shared parts.usl:4 ;"][..]), (SHARED.to_owned(), &[])]
    {
        editor.save_elsewhere("shared parts.usl", &text);
        assert_eq!(editor.problems(), expected);
    }
}

#[test]
fn typing_in_a_library_does_not_search_the_folders() {
    let graph = "graph g use \"../lib.usl\" blackboard { hp: float } task t(a: float) root -> t(hurt)";
    let mut editor = Editor::with(&[("lib.usl", "factor hurt = 1 - hp")]);
    let alone = ["E0003 lib.usl:1 hp"];
    assert_eq!(editor.problems(), alone);
    // Only a search could find a graph of which the server is not told.
    editor.folder.write("deep/g.usl", graph);
    editor.replace("lib.usl", "1 -", "2 -");
    assert_eq!(editor.problems(), alone);
    editor.save_elsewhere("deep/g.usl", graph);
    assert_eq!(editor.problems(), NONE);
    editor.replace("deep/g.usl", "use \"../lib.usl\"", "factor hurt = hp");
    assert_eq!(editor.problems(), alone);
    editor.replace("deep/g.usl", "factor hurt = hp", "use \"../lib.usl\"");
    assert_eq!(editor.problems(), NONE);
}

#[test]
fn a_missing_library_is_found_when_it_comes() {
    let mut editor = Editor::with(&[("g.usl", "graph g use \"lib.usl\" root -> t")]);
    assert_ne!(editor.problems(), NONE);
    editor.save_elsewhere("lib.usl", "task t");
    assert_eq!(editor.problems(), NONE);
}

#[test]
fn a_document_need_not_be_a_file() {
    let mut editor = editor();
    editor.open("untitled:1", "graph a root -> b");
    assert_eq!(editor.problems(), ["E0003 untitled:1:1 b"]);
}

#[test]
fn every_request_is_answered_at_every_stage_of_typing() {
    let mut editor = editor();
    for (end, _) in GUARD.char_indices().step_by(3) {
        editor.open("guard.usl", &GUARD[..end]);
        for method in ["completion", "hover", "definition", "documentSymbol", "semanticTokens/full", "formatting"] {
            editor.ask(method, "guard.usl", &format!("{}‸", &GUARD[..end]));
        }
    }
}
