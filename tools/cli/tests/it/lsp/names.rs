//! Definitions, references, renaming and symbols.

use serde_json::{Value, json};

use super::editor::Editor;
use super::{GUARD, each, editor, texts};

fn rename(editor: &mut Editor, name: &str, marked: &str, new: &str) -> Result<(), String> {
    let edit = editor.ask_with("rename", name, marked, json!({ "newName": new }));
    edit.map(|edit| editor.apply(&edit)).map_err(|error| error["message"].as_str().unwrap().to_owned())
}

#[test]
fn go_to_definition() {
    let mut editor = editor();
    for (from, to) in [
        ("speed: ‸müde", "guard.usl:6 müde"),
        ("alarm‸", "shared parts.usl:2 alarm"),
        ("‸speed", "shared parts.usl:3 speed"),
        ("== sc‸out", "guard.usl:3 scout"),
        ("threats.‸distance", "guard.usl:10 distance"),
        ("watch.‸rest", "guard.usl:13 rest"),
        ("shared ‸parts", "shared parts.usl:1 "),
    ] {
        let found = editor.ask("definition", "guard.usl", from);
        assert_eq!(editor.location(&found), to);
    }
    assert_eq!(editor.ask("definition", "guard.usl", "‸falling"), Value::Null);
}

#[test]
fn references_reach_graphs_that_are_not_open() {
    let mut editor = editor();
    let uses = [
        "guard.usl:13 walk",
        "guard.usl:14 walk",
        "guard.usl:16 walk",
        "more/other.usl:3 walk",
        "shared parts.usl:3 walk",
    ];
    for (include, count) in [(false, 4), (true, 5)] {
        let context = json!({ "context": { "includeDeclaration": include } });
        let found = editor.ask_with("references", "guard.usl", "‸walk", context).unwrap();
        assert_eq!(each(&found, |location| editor.location(location)), uses[..count]);
    }
    assert_eq!(editor.ask("documentHighlight", "guard.usl", "‸müde").as_array().unwrap().len(), 4);
}

#[test]
fn rename_changes_every_use_and_no_namesake() {
    let mut editor = editor();
    rename(&mut editor, "guard.usl", "‸walk", "stroll").unwrap();
    rename(&mut editor, "guard.usl", "speed: mü‸de", "tired").unwrap();
    assert_eq!(editor.text("guard.usl"), GUARD.replace("walk", "stroll").replace("müde", "tired"));
    assert!(
        editor.text("shared parts.usl").contains("task stroll(")
            && editor.text("more/other.usl").contains("-> stroll(")
    );
    assert!(!editor.text("unrelated.usl").contains("stroll"));
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn graphs_that_supply_a_librarys_key_are_renamed_together() {
    let graph = "graph g use \"lib.usl\" blackboard { hp: float } task t(a: float) root -> t(hurt)";
    let mut editor = Editor::with(&[("lib.usl", "factor hurt = 1 - hp"), ("a.usl", graph), ("b.usl", graph)]);
    assert_eq!(editor.problems(), [""; 0]);
    rename(&mut editor, "a.usl", "‸hp", "health").unwrap();
    assert_eq!(editor.text("lib.usl"), "factor hurt = 1 - health");
    assert_eq!(editor.text("b.usl"), graph.replace("hp", "health"));
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let mut editor = editor();
    for (marked, new, reason) in [
        ("‸alarm", "root", "reserved word"),
        ("‸alarm", "a b", "not a name"),
        ("‸alarm", "job", "would cause an error at guard.usl:7"),
        ("‸alarm", "falling", "already means something else"),
        ("‸falling", "down", "only a name that a .usl file declares"),
    ] {
        let refusal = rename(&mut editor, "guard.usl", marked, new).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    editor.folder.write("more/other.usl", "graph other use \"../shared parts.usl\" root -> walk(");
    assert!(rename(&mut editor, "guard.usl", "‸walk", "go").unwrap_err().contains("other.usl:1 first"));
}

#[test]
fn symbols() {
    let mut editor = editor();
    let outline = editor.ask("documentSymbol", "guard.usl", "‸graph");
    assert_eq!(
        texts(&outline, "name"),
        ["guard", "role", "müde", "job", "victim", "threats", "root", "watch", "test \"rests\""]
    );
    assert_eq!(texts(&outline[7]["children"], "name"), ["rest", "fight"]);
    let found = editor.request("workspace/symbol", json!({ "query": "WLK" })).unwrap();
    assert_eq!(
        each(&found, |symbol| editor.location(&symbol["location"])),
        ["shared parts.usl:3 walk", "unrelated.usl:2 walk"]
    );
}
