//! Completion, hover, formatting and colours.

use serde_json::{Value, json};

use super::{GUARD, editor, texts};

#[test]
fn completion_offers_what_fits_in_unfinished_text() {
    let mut editor = editor();
    for (typed, first, absent) in [
        ("", "graph", "walk"),
        ("sequence s = ", "walk", "müde"),
        ("sequence s = wait(1s) -> try wa", "walk", "müde"),
        ("sequence s = walk(", "speed: ", "walk"),
        ("sequence s = set(job: scout, ", "müde: ", "min"),
        ("blackboard { a: ", "float", "müde"),
        ("factor f = 1 - ", "müde", "alarm"),
        ("factor f = threats.", "distance", "x"),
        ("blackboard { gaze: rotator } factor f = gaze.", "pitch", "x"),
        ("factor f(of: ", "threats", "müde"),
        ("curve c = ", "alarm", "walk"),
        ("curve c = logistic(", "mid: ", "walk"),
        ("curve c = keys { 0: 1 c", "linear", "müde"),
        ("choice c(", "pick: ", "weight"),
        ("choice c(pick: ", "best", "müde"),
        ("choice c { ", "evaluator", "task"),
        ("choice c { evaluator e(rank: 1, ", "weight: ", "pick"),
        ("choice c { evaluator e(combine: ", "product", "best"),
        ("choice c { evaluator e(rank: 1) { ", "when", "alarm"),
        ("choice c { evaluator e { müde: ", "alarm", "when"),
        ("choice c { evaluator e { müde: alarm when ", "müde", "alarm"),
        ("choice c { evaluator e {} -> ", "walk", "müde"),
        ("test \"t\" { tick ", "tick", "müde"),
        ("test \"t\" { expect running ", "walk", "watch"),
        ("test \"t\" { expect picked watch.", "rest", "x"),
    ] {
        editor.open("guard.usl", &format!("{GUARD}/**/{typed}"));
        let items = editor.ask("completion", "guard.usl", &format!("/**/{typed}‸"));
        assert_eq!(items[0]["insertText"], first, "{typed}");
        assert!(!texts(&items, "label").iter().any(|label| label == absent), "{typed}");
    }
    assert_eq!(editor.ask("completion", "guard.usl", "How ti‸red"), json!([]));
}

#[test]
fn hover_shows_documentation() {
    let mut editor = editor();
    for (marked, expected) in [
        ("speed: ‸müde", "```usl\nmüde: float\n```\n\nHow tired the guard is."),
        ("‸rethink", "Scores again this often"),
        ("‸choice", "Scores its evaluators"),
        ("‸falling", "`1 - x`"),
        ("‸falling", "y  1.00      0.75      0.50      0.25      0.00"),
    ] {
        let hover = editor.ask("hover", "guard.usl", marked);
        assert!(hover["contents"]["value"].as_str().unwrap().contains(expected), "{hover}");
    }
}

#[test]
fn hover_draws_a_curve() {
    let mut editor = editor();
    editor.replace("shared parts.usl", "power(exponent: 2)", "0.5 * step");
    let hover = editor.ask("hover", "guard.usl", "‸alarm");
    let expected = "```usl\ncurve alarm = 0.5 * step\n```\n\nRises steeply.\n\n```text
1 ┤
  │
  │
  │                    █████████████████████
  │                    █████████████████████
0 ┤                    █████████████████████
  └┬─────────┬─────────┬─────────┬─────────┬
x  0         0.25      0.5       0.75      1
y  0.00      0.00      0.50      0.50      0.50
```";
    assert_eq!(hover["contents"]["value"], expected);
    assert_eq!(editor.show("guard.usl", &hover["range"]), "guard.usl:13 alarm");
}

#[test]
fn formatting_matches_usl_fmt_and_leaves_broken_text_alone() {
    let mut editor = editor();
    let edits = editor.ask("formatting", "guard.usl", "‸graph");
    editor.edit("guard.usl", &edits);
    editor.folder.usl("fmt guard.usl").success();
    assert_eq!(editor.text("guard.usl"), editor.folder.read("guard.usl"));
    assert_eq!(editor.ask("formatting", "guard.usl", "‸graph"), json!([]));
    editor.replace("guard.usl", "root ->", "root  =");
    assert_eq!(editor.ask("formatting", "guard.usl", "‸graph"), Value::Null);
}

#[test]
fn colours_count_utf16_and_split_at_line_ends() {
    let mut editor = editor();
    editor.open("a.usl", "/* 😀\r\né */ task gö");
    let [comment, keyword, method] = [0, 3, 12];
    let expected = [[0, 0, 5, comment, 0], [1, 0, 4, comment, 0], [0, 5, 4, keyword, 0], [0, 5, 2, method, 0]];
    assert_eq!(editor.ask("semanticTokens/full", "a.usl", "‸task")["data"], json!(expected.concat()));
}
