//! Renaming.

use serde_json::json;

use crate::client::Client;

const GRAPH: &str = "graph g
blackboard { gas: float, other: float }
task gas(gas: float)
root -> c
// gas
choice c { evaluator gas { when gas > other, gas: falling } -> gas(gas: gas) -> set(gas: 0) }
test \"t\" { set(gas: 1) tick expect picked c.gas }
";

fn rename(target: &str, name: &str) -> Result<String, String> {
    Ok(Client::with(&[]).change(GRAPH, json!({ "rename": [target, name] }))?["text"].as_str().unwrap().to_owned())
}

#[test]
fn only_the_uses_of_that_declaration_change() {
    let key =
        GRAPH.replace("{ gas:", "{ air:").replace("gas > other, gas", "air > other, air").replace(": gas)", ": air)");
    assert_eq!(rename("key:gas", "air").unwrap(), key.replace("set(gas", "set(air"));
    assert_eq!(rename("task:gas", "vent").unwrap(), GRAPH.replace("gas(", "vent("));
    assert_eq!(rename("param:gas.gas", "n").unwrap(), GRAPH.replace("gas(gas", "gas(n"));
    assert_eq!(
        rename("evaluator:c.gas", "e").unwrap(),
        GRAPH.replace("evaluator gas", "evaluator e").replace("c.gas", "c.e")
    );
}

#[test]
fn a_name_that_is_taken_reserved_or_would_change_the_meaning_is_refused() {
    assert!(rename("key:gas", "other").unwrap_err().contains("would cause an error at a.usl:2"));
    assert!(rename("key:gas", "when").unwrap_err().contains("reserved"));
    assert!(rename("key:gas", "two words").unwrap_err().contains("is not a name"));
    assert!(rename("key:other", "falling").is_err());
}

#[test]
fn a_name_in_a_library_changes_in_every_graph_that_uses_it() {
    let user = "graph b use \"a.usl\" root -> rest";
    let client = Client::with(&[
        ("a.usl", b"task rest"),
        ("b.usl", user.as_bytes()),
        ("c.usl", b"graph c task rest root -> rest"),
    ]);
    let changed = client.change("task rest", json!({ "rename": ["task:rest", "nap"] })).unwrap();
    assert_eq!(changed["text"], "task nap");
    assert_eq!(changed["others"], json!({ "b.usl": [user, user.replace("rest", "nap")] }));
}

#[test]
fn graphs_that_supply_a_librarys_key_are_renamed_together() {
    let graph = "graph g use \"lib.usl\" blackboard { hp: float } task t(a: float) root -> t(hurt)";
    let client = Client::with(&[("lib.usl", b"factor hurt = 1 - hp"), ("b.usl", graph.as_bytes())]);
    let changed = client.change(graph, json!({ "rename": ["key:hp", "life"] })).unwrap();
    assert_eq!(changed["text"], graph.replace("hp", "life"));
    assert_eq!(
        changed["others"],
        json!({ "b.usl": [graph, changed["text"]], "lib.usl": ["factor hurt = 1 - hp", "factor hurt = 1 - life"] })
    );
}

#[test]
fn one_of_two_declarations_that_clash_can_be_renamed() {
    let changed = Client::with(&[]).change("graph g task t task t root -> t", json!({ "rename": ["task:t#2", "u"] }));
    assert_eq!(changed.unwrap()["text"], "graph g task t task u root -> t");
}
