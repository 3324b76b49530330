//! Blocks and their arms, events and parameters.

use serde_json::{Value, json};

use crate::client::{Client, edit, try_edit};

const HEAD: &str = "graph g\ntask a\ntask b\nroot -> ";

/// The root's chain after some edits.
fn chain(before: &str, edits: Value) -> String {
    edit(&format!("{HEAD}{before}\n"), edits)[HEAD.len()..].trim_end().to_owned()
}

#[test]
fn steps_go_into_a_block_and_out_again() {
    let wrap = |word| json!({ "op": "wrap", "word": word, "targets": ["root/b", "root/a"] });
    assert_eq!(chain("a -> b -> wait(1s)", wrap("loop")), "loop { a -> b } -> wait(1s)");
    assert_eq!(chain("a -> b", wrap("race")), "race { a -> b, wait(0s) }");
    for word in ["group", "if", "within", "all"] {
        assert_eq!(chain("a -> b", json!([wrap(word), { "op": "unwrap", "target": "new" }])), "a -> b");
    }
    let across = try_edit(&format!("{HEAD}a -> loop {{ b }}"), wrap("loop"));
    assert_eq!(across.unwrap_err(), "A block goes around steps of one chain.");
}

#[test]
fn an_arm_is_filled_emptied_added_and_removed() {
    let delete = |target| json!({ "op": "delete", "targets": [target] });
    let fill = json!({ "op": "insert", "from": "root/all[1]", "target": "root/b" });
    assert_eq!(chain("all { a, wait(0s) } -> b", fill), "all { a, b }");
    assert_eq!(chain("all { a, b finally a }", delete("root/b")), "all { a, wait(0s) finally a }");
    assert_eq!(chain("loop { a -> b }", delete("root/a")), "loop { b }");
    assert_eq!(chain("all { a, b }", delete("root/all[0]")), "all { b }");
    assert_eq!(chain("loop { a } -> b", delete("root/loop")), "b");

    let arm = |parent| json!({ "op": "add", "kind": "arm", "parent": parent });
    assert_eq!(chain("race {\n    a,\n}", arm("root/race")), "race {\n    a,\n    wait(0s),\n}");
    let cases = "if true { a } else if true { wait(0s) } else { wait(0s) }";
    assert_eq!(chain("if true { a }", json!([arm("root/if"), arm("root/if")])), cases);
    assert_eq!(chain(cases, delete("root/if[0]")), "if true { wait(0s) } else { wait(0s) }");
}

#[test]
fn a_blocks_kind_arguments_and_clean_up_are_set() {
    let retarget = |target, name| json!({ "op": "retarget", "target": target, "name": name });
    assert_eq!(chain("repeat(5) { a }", retarget("root/repeat", "attempt")), "attempt(5) { a }");
    let every = json!({ "op": "argument", "target": "root/group", "name": "every", "value": "1s" });
    assert_eq!(chain("{ a }", json!([retarget("root/group", "loop"), every])), "loop(every: 1s) { a }");
    let finally = json!({ "op": "set", "target": "root/loop[0]", "slots": { "finally": "b -> a" } });
    assert_eq!(chain("loop { a }", finally), "loop { a finally b -> a }");
}

#[test]
fn a_copy_holds_a_whole_block_or_steps_without_theirs() {
    let (client, text) = (Client::with(&[]), format!("{HEAD}loop {{ all {{ a, b }} }}"));
    assert_eq!(client.copy(&text, &["root/all"]), "task a\ntask b\nsequence draft_1 = all { a, b }\n");
    assert_eq!(client.copy(&text, &["root/b"]), "task b\nsequence draft_1 = b\n");
}

#[test]
fn events_and_sequences_get_fields_and_parameters() {
    let edits = json!([
        { "op": "add", "kind": "field", "parent": "event:hit" },
        { "op": "argument", "target": "event:hit", "name": "keep", "value": "1s" },
        { "op": "add", "kind": "param", "parent": "sequence:s" },
        { "op": "connect", "from": "root/wait", "port": "next", "to": "sequence:s" },
    ]);
    let after = "event hit(keep: 1s) { new_field: float }\nroot -> wait(1s) -> s(value: 0)\nsequence s(value: float) = { wait(1s) }";
    assert_eq!(edit("event hit\nroot -> wait(1s)\nsequence s = { wait(1s) }", edits), after);
    assert!(edit(after, json!({ "op": "delete", "targets": ["param:s.value"] })).ends_with("s = { wait(1s) }"));
}
