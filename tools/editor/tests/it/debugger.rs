//! Reading traces that are not what they should be. The browser tests cover those that are.

use serde_json::{Value, json};
use usgraph_compiler::check::MemoryLoader;
use usgraph_compiler::play::script::{Ending, Place, Session};
use usgraph_live::record::Named;
use usgraph_live::trace::Recorder;

use crate::client::Client;

const GUARD: &str = "graph g blackboard { noise: float } task patrol task search root -> duty
    choice duty(rethink: 0s) { evaluator walk(weight: 0.5) {} -> patrol evaluator look { noise: rising } -> search }";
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

/// A trace of one agent, whose `noise` is 1 in these ticks.
fn traced(ticks: usize, noisy: impl Fn(usize) -> bool) -> Vec<u8> {
    let program = usgraph_tests::Trial::new("g", "g.usl", GUARD, &mut MemoryLoader::default()).program;
    let (named, mut session, recorder) =
        (Named::new(program.clone(), "g.usl"), Session::new(program.clone(), 0), Recorder::buffer(ticks));
    session.world.endings.iter_mut().for_each(|ending| *ending = Ending::NEVER);
    for number in 0..ticks {
        session.world.set(Place::find(&program.interface, "noise").unwrap(), f32::from(noisy(number)).into());
        let tick = named.tick(&mut session.interpreter, &mut session.brain, &mut session.world, 0.1).1;
        recorder.push(recorder.tag("g", "Ann".into()), &named.graph, tick);
    }
    let mut bytes = Vec::new();
    recorder.write_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_long_timeline_hides_no_short_pick() {
    let client = Client::with(&[("t", &traced(3200, |tick| tick % 600 == 301))]);
    let view = read_through(&client, "t");
    let looks = view["track"]["levels"][0].as_array().unwrap().iter().filter(|block| block["names"][0][1] == "look");
    assert_eq!(looks.count(), 5);
}
