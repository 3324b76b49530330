//! Values, arguments, doc comments and the entries of lists.

use serde_json::json;

use crate::client::{edit, try_edit};

#[test]
fn an_argument_is_set_added_and_left_out() {
    let argument = |curve: &str, name, value| {
        let edited = edit(
            &format!("curve c = {curve}"),
            json!({ "op": "argument", "target": "curve:c", "name": name, "value": value }),
        );
        edited["curve c = ".len()..].to_owned()
    };
    assert_eq!(argument("bell", "mid", "0.2"), "bell(mid: 0.2)");
    assert_eq!(argument("bell( 0.1 /* m */,0.3 )", "width", "0.4"), "bell( 0.1 /* m */,0.4 )");
    assert_eq!(argument("1 - bell(mid: 0.1)", "width", "0.4"), "1 - bell(mid: 0.1, width: 0.4)");
    assert_eq!(argument("bell(\n  mid: 0.1, // m\n)", "width", "1"), "bell(\n  mid: 0.1, // m\n  width: 1,\n)");
    assert_eq!(argument("bell(0.1, 0.3)", "mid", ""), "bell(width: 0.3)");
    assert_eq!(argument("bell(mid: 0.1, width: 0.3)", "width", ""), "bell(mid: 0.1)");
    assert_eq!(argument("bell(mid: 0.1)", "mid", ""), "bell");
}

#[test]
fn keys_are_added_retyped_and_deleted_among_their_comments() {
    let text = "graph g\n\nblackboard {\n\t/// How full.\n\tfood: float = 1\n\tage: int // years\n}\n";
    let add = json!({ "op": "add", "kind": "key", "name": "hurt" });
    assert_eq!(edit(text, add.clone()), text.replace("years\n", "years\n\thurt: float\n"));
    assert_eq!(edit("graph g\ntask t\n", add), "graph g\n\nblackboard {\n    hurt: float\n}\ntask t\n");
    let retype = json!({ "op": "set", "target": "key:food", "slots": { "type": "bool", "default": "" } });
    assert_eq!(edit(text, retype), text.replace("float = 1", "bool"));
    assert_eq!(
        edit(text, json!({ "op": "delete", "targets": ["key:food"] })),
        text.replace("\t/// How full.\n\tfood: float = 1\n", "")
    );
}

#[test]
fn a_curves_key_goes_in_by_its_time() {
    let text = "curve c = keys { 0.2: 0, 1: 1 }";
    let add = |value| edit(text, json!({ "op": "add", "kind": "point", "parent": "curve:c", "value": value }));
    assert_eq!(add("0.5: 0.1"), "curve c = keys { 0.2: 0, 0.5: 0.1, 1: 1 }");
    assert_eq!(add("0: 1"), "curve c = keys { 0: 1, 0.2: 0, 1: 1 }");
    let drag =
        json!({ "op": "set", "target": "curve:c[0]", "slots": { "time": "0.3", "value": "0.1", "mode": "cubic" } });
    assert_eq!(edit(text, drag), "curve c = keys { 0.3: 0.1 cubic, 1: 1 }");
}

#[test]
fn a_description_stays_a_comment_whatever_it_holds() {
    let doc = |text, doc| edit(text, json!({ "op": "doc", "target": "task:t", "doc": doc }));
    assert_eq!(doc("// Mine.\n/// Old.\ntask t\n", "New.\rtask u"), "// Mine.\n/// New.\n/// task u\ntask t\n");
    assert_eq!(doc("/// Old.\ntask t\n", ""), "task t\n");
}

#[test]
fn a_value_cannot_spill_out_of_its_field() {
    for value in ["1 // c", "1 task t", "1 }", "(1", "1, other: int", "1 +", "\"open"] {
        let set = json!({ "op": "set", "target": "key:k", "slots": { "default": value } });
        assert!(try_edit("blackboard { k: float }", set).is_err(), "{value}");
    }
}

#[test]
fn evaluators_swap_with_their_comments() {
    let [one, two] = [
        "    /// First.\n    evaluator one {} -> a // why\n",
        "    // Second,\n    /* and last. */\n    evaluator two {} -> b\n",
    ];
    let moved =
        edit(&format!("choice c {{\n{one}{two}}}"), json!({ "op": "move", "target": "evaluator:c.two", "up": true }));
    assert_eq!(moved, format!("choice c {{\n{two}{one}}}"));
}

#[test]
fn prefixes_keep_their_order() {
    let prefix = |word, on| json!({ "op": "prefix", "target": "root/s", "word": word, "on": on });
    let text = "sequence s = a root -> do s";
    assert_eq!(edit(text, json!([prefix("atomic", true), prefix("try", true)])), text.replace("do", "try atomic do"));
    assert_eq!(edit(text, json!([prefix("try", true), prefix("try", false)])), text);
}
