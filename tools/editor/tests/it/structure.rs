//! Adding, linking, deleting and pasting nodes.

use serde_json::{Value, json};

use crate::client::{Client, edit, try_edit};

const GRAPH: &str = "graph g

task a
task b  // second
task c(speed: float, loud: bool = true)

root -> top

/// Decides.
choice top {
    // The usual.
    evaluator one {} -> a /* then */ -> b
    evaluator two {} -> inner
}

choice inner {
    evaluator only {}
} -> a
";

fn connect(from: &str, to: &str) -> Value {
    json!({ "op": "connect", "from": from, "port": "next", "to": to })
}

fn delete(targets: &[&str]) -> Value {
    json!({ "op": "delete", "targets": targets })
}

#[test]
fn a_new_step_is_a_draft_until_it_is_linked() {
    let add = json!({ "op": "add", "kind": "step", "name": "c" });
    assert_eq!(edit(GRAPH, add.clone()), format!("{GRAPH}\nsequence draft_1 = c(speed: 0)\n"));
    assert_eq!(
        edit(GRAPH, json!([add, connect("evaluator:inner.only", "new")])),
        GRAPH.replace("only {}", "only {} -> c(speed: 0)")
    );
}

#[test]
fn unlinking_keeps_the_steps_and_linking_again_restores_every_byte() {
    let client = Client::with(&[]);
    let unlink = json!({ "edits": [{ "op": "disconnect", "from": "evaluator:top.one", "port": "next" }] });
    let loose = client.change(GRAPH, unlink).unwrap();
    let text = loose["text"].as_str().unwrap();
    assert_eq!(text, GRAPH.replace(" -> a /* then */ -> b", "") + "\nsequence draft_1 = a /* then */ -> b\n");
    assert_eq!(loose["moves"], json!({ "top.one/a": "draft_1/a", "top.one/b": "draft_1/b" }));
    assert_eq!(edit(text, connect("evaluator:top.one", "draft_1/a")), GRAPH);
}

#[test]
fn a_second_link_to_a_step_makes_a_sequence() {
    let shared = GRAPH.replace("*/ -> b", "*/ -> b_steps").replace("only {}", "only {} -> b_steps");
    assert_eq!(edit(GRAPH, connect("evaluator:inner.only", "top.one/b")), shared + "\nsequence b_steps = b\n");
}

#[test]
fn a_failure_can_be_linked() {
    let rescue = json!({ "op": "connect", "from": "top.one/a", "port": "else", "to": "choice:inner" });
    let linked = edit(GRAPH, rescue);
    assert_eq!(linked, GRAPH.replace("a /* then", "a else inner /* then"));
    assert_eq!(edit(&linked, json!({ "op": "disconnect", "from": "top.one/a", "port": "else" })), GRAPH);
}

#[test]
fn a_loop_is_refused_with_its_way() {
    let refusal = |from, to| try_edit(GRAPH, connect(from, to)).unwrap_err();
    assert_eq!(refusal("evaluator:top.one", "choice:top"), "A node cannot lead to itself.");
    assert!(refusal("inner/a", "choice:top").starts_with("That link would close a cycle: a → top → inner → a."));
    assert!(refusal("top.one/b", "root").starts_with("A link ends at the input"));
}

#[test]
fn a_chain_closes_over_a_deleted_step() {
    assert_eq!(edit(GRAPH, delete(&["top.one/a"])), GRAPH.replace("{} -> a /*", "{} /*"));
    let sequence = "graph g\nsequence s = a -> b -> c\nroot -> do s -> a\n";
    assert_eq!(edit(sequence, delete(&["s/a"])), sequence.replace("a -> b", "b"));
    assert_eq!(edit(sequence, delete(&["s/a", "s/b", "s/c"])), "graph g\nroot -> a\n");
}

#[test]
fn deleting_a_choice_cuts_its_links_and_keeps_its_steps() {
    let rest = GRAPH.replace(" -> inner", "");
    assert_eq!(
        edit(GRAPH, delete(&["choice:inner"])),
        rest.replace("choice inner {\n    evaluator only {}\n} -> a", "sequence draft_1 = a")
    );
    let all = ["root", "choice:top", "choice:inner", "top.one/a", "top.one/b", "inner/a"];
    assert_eq!(edit(GRAPH, delete(&all)), GRAPH[..GRAPH.find("\nroot").unwrap()]);
}

#[test]
fn a_copy_pastes_under_free_names_with_its_inner_links() {
    let copy = Client::with(&[]).copy(GRAPH, &["choice:top", "choice:inner", "inner/a"]);
    let paste = json!({ "op": "paste", "text": copy });
    let pasted = edit(GRAPH, paste.clone());
    assert!(pasted.starts_with(GRAPH) && pasted.contains("/// Decides.\nchoice top_2 {"), "{pasted}");
    assert!(pasted.ends_with("two {} -> inner_2\n}\n\nchoice inner_2 {\n    evaluator only {}\n} -> a\n"), "{pasted}");
    assert!(edit("graph other\n", paste).starts_with("graph other\n\ntask a\n\n/// Decides.\nchoice top {"));
    assert!(
        try_edit(GRAPH, json!({ "op": "paste", "text": "Dear team," })).unwrap_err().contains("does not hold nodes")
    );
}

#[test]
fn an_evaluator_is_pasted_with_its_comment_and_its_steps() {
    let copy = Client::with(&[]).copy(GRAPH, &["evaluator:top.one"]);
    let row = "// The usual.\n    evaluator one {} -> a /* then */ -> b";
    let paste = |target: Value| edit(GRAPH, json!({ "op": "paste", "text": copy, "target": target }));
    assert_eq!(paste(json!("choice:inner")), GRAPH.replace("only {}", &format!("only {{}}\n    {row}")));
    let again = format!("{row}\n    {}", row.replace("one", "one_2"));
    assert_eq!(paste(json!("evaluator:top.one")), GRAPH.replace(row, &again));
    assert_eq!(paste(Value::Null), format!("{GRAPH}\nchoice new_choice {{\n    {row}\n}}\n"));
}

#[test]
fn a_paste_brings_what_it_reads_and_the_file_lacks() {
    let from = "graph g enum mood { calm, wild }
blackboard { hp: float, unread: int, state: mood }
factor hurt = 1 - hp
task rest
choice c { evaluator e { hurt: rising, when state == calm } -> rest }";
    let client = Client::with(&[]);
    for parts in [json!(["evaluator:c.e"]), json!(["choice:c", "c.e/rest"])] {
        let copy = client.call("copy", json!([{ "path": "a.usl", "text": from }, parts])).unwrap();
        let paste = json!({ "op": "paste", "text": copy["text"], "needs": copy["needs"] });
        let pasted = client
            .change("graph h\nblackboard { hp: float = 1 }\nroot -> wait(1s)\n", json!({ "edits": [paste] }))
            .unwrap();
        let text = pasted["text"].as_str().unwrap();
        assert_eq!(pasted["model"]["compiles"], true, "{text}");
        assert!(text.contains("blackboard { hp: float = 1, state: mood }"), "{text}");
    }
}

#[test]
fn a_step_is_put_on_a_link() {
    let insert = |from, target| json!({ "op": "insert", "from": from, "target": target });
    let add = json!({ "op": "add", "kind": "step", "name": "wait" });
    assert_eq!(edit(GRAPH, json!([add, insert("root", "new")])), GRAPH.replace("-> top", "-> wait(1s) -> top"));
    let moved = GRAPH.replace("*/ -> b", "*/").replace("-> inner", "-> b -> inner");
    assert_eq!(edit(GRAPH, insert("evaluator:top.two", "top.one/b")), moved);
}

#[test]
fn an_evaluator_moves_to_another_choice_with_its_comment() {
    let place = |target, to| try_edit(GRAPH, json!({ "op": "place", "target": target, "to": to }));
    let row = "    // The usual.\n    evaluator one {} -> a /* then */ -> b\n";
    let rest = GRAPH.replace(row, "");
    assert_eq!(
        place("evaluator:top.one", "choice:inner").unwrap(),
        rest.replace("inner {\n", &format!("inner {{\n{row}"))
    );
    assert_eq!(
        place("evaluator:top.one", "evaluator:top.two").unwrap(),
        rest.replace("-> inner\n", &format!("-> inner\n{row}"))
    );
    assert_eq!(place("evaluator:top.one", "choice:top").unwrap(), GRAPH);
    assert_eq!(place("evaluator:top.two", "choice:inner").unwrap_err(), "A node cannot lead to itself.");
}

#[test]
fn a_box_is_a_comment_whatever_its_title() {
    let edits = json!([{ "op": "add", "kind": "box" }, { "op": "doc", "target": "new", "doc": "Night\ntask u" }]);
    let boxed = edit(GRAPH, edits);
    assert_eq!(boxed, format!("{GRAPH}\n// box: Night task u\n"));
    assert_eq!(edit(&boxed, delete(&["box:Night_task_u"])), GRAPH);
}

#[test]
fn a_graph_with_a_syntax_error_can_still_be_edited() {
    let broken = GRAPH.replace("task a\n", "task a\nfactor f = 1 +\n");
    assert_eq!(edit(&broken, connect("evaluator:inner.only", "inner/a")).matches("factor f = 1 +\n").count(), 1);
}
