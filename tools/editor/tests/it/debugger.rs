//! Reading traces that are not what they should be. The browser tests cover those that are.

use serde_json::{Value, json};

use crate::client::Client;

const HEADER: &str = "{\"usgraph_trace\":1}\n";

/// The debugger's view once it has read all that it can.
fn read_through(client: &Client, trace: &str) -> Value {
    client.call("debug/start", json!({ "trace": trace })).unwrap();
    let view = || client.call("debug/view", json!({ "filter": "", "agent": 0 })).unwrap();
    std::iter::repeat_with(view).find(|view| view["ended"].is_string()).unwrap()
}

#[test]
fn a_cut_or_damaged_trace_is_read_as_far_as_it_goes() {
    let [cut, damaged] =
        ["{\"lost\":3}\n{\"tick\":{\"gra", "{\"lost\":3}\nnonsense\n"].map(|rest| format!("{HEADER}{rest}"));
    let client = Client::with(&[("cut", cut.as_bytes()), ("damaged.log", damaged.as_bytes()), ("other.jsonl", b"{}")]);
    assert_eq!(client.call("debug/sources", json!(null)).unwrap()["traces"], json!(["cut", "damaged.log"]));
    for (trace, note) in [("cut", "ends in the middle of a tick"), ("damaged.log", "line 3 of the trace is damaged")] {
        let view = read_through(&client, trace);
        assert!(view["ended"].as_str().unwrap().contains(note), "{view}");
        assert_eq!(view["lost"], 3);
    }
    let refusal = client.call("debug/start", json!({ "trace": "other.jsonl" })).unwrap_err();
    assert!(refusal.starts_with("other.jsonl: this is not a usgraph trace"));
}
