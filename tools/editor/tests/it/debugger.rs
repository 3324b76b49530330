//! The debugger's server: reading traces, and what it finds in them.

use serde_json::{Value, json};
use usgraph_compiler::check::MemoryLoader;
use usgraph_compiler::play::script::{Ending, Place, Session};
use usgraph_live::record::Named;
use usgraph_live::trace::Recorder;

use crate::client::Client;

pub const GUARD: &str = "graph g blackboard { noise: float } task patrol task search root -> duty
    choice duty(rethink: 0s) { evaluator walk(weight: 0.5) {} -> patrol evaluator look { noise: rising } -> search }";
const HEADER: &str = "{\"usgraph_trace\":1}\n";

/// The debugger's view once it has read all that it can.
pub fn read_through(client: &Client, trace: &str) -> Value {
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

/// A trace of agents `a0`, `a1` and so on, each with its `noise` in each tick.
pub fn traced(text: &str, agents: &[&[f32]]) -> Vec<u8> {
    let program = usgraph_tests::Trial::new("g", "g.usl", text, &mut MemoryLoader::default()).program;
    let (named, mut session) = (Named::new(program.clone(), "g.usl"), Session::new(program.clone(), 0));
    session.world.endings.iter_mut().for_each(|ending| *ending = Ending::NEVER);
    let (recorder, mut sessions) = (Recorder::buffer(usize::MAX), vec![session; agents.len()]);
    for number in 0..agents[0].len() {
        for (agent, (session, noise)) in sessions.iter_mut().zip(agents).enumerate() {
            session.world.set(Place::find(&program.interface, "noise").unwrap(), noise[number].into());
            let tick = named.tick(&mut session.interpreter, &mut session.brain, &mut session.world, 0.1).1;
            recorder.push(recorder.tag("g", format!("a{agent}")), &named.graph, tick);
        }
    }
    let mut bytes = Vec::new();
    recorder.write_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_long_timeline_hides_no_short_pick() {
    let noise: Vec<f32> = (0..3200).map(|tick| f32::from(tick % 600 == 301)).collect();
    let client = Client::with(&[("t", &traced(GUARD, &[&noise]))]);
    let view = read_through(&client, "t");
    let looks = view["track"]["levels"][0].as_array().unwrap().iter().filter(|block| block["names"][0][1] == "look");
    assert_eq!(looks.count(), 5);
}

fn two_agents() -> Client {
    let client =
        Client::with(&[("t", &traced(GUARD, &[&[0.0, 0.3, 0.3, 0.9, 0.9, 0.0], &[0.0, 0.8, 0.0, 0.0, 0.4, 0.4]]))]);
    read_through(&client, "t");
    client
}

#[test]
fn a_breakpoint_fires_on_a_start_an_ending_or_a_condition_for_one_agent_or_any() {
    let client = two_agents();
    let document = json!({ "path": "g.usl", "text": GUARD.replace("noise", "sound") });
    let learn = |text: &str| {
        client.call("debug/condition", json!([document, { "text": text, "former": { "sound": "noise" } }]))
    };
    learn("sound > 0.35").unwrap();
    assert!(learn("nose > 1").unwrap_err().contains("`nose`") && learn("true) tick expect (true").is_err());
    for (from, forward, mut stop, who, expected) in [
        (0, true, json!({ "marks": ["start:search@duty.look"] }), json!("viewed"), [0, 3]),
        (0, true, json!({ "marks": ["start:search"] }), json!("any"), [1, 1]),
        (0, true, json!({ "marks": ["abort:search@duty.look"] }), json!("viewed"), [0, 5]),
        (5, false, json!({ "marks": ["leave:duty.look"] }), json!("any"), [1, 2]),
        (2, true, json!({ "condition": "sound > 0.35" }), json!({ "named": "a1" }), [1, 4]),
        (5, false, json!({ "condition": "sound > 0.35" }), json!("viewed"), [0, 3]),
    ] {
        (stop["graph"], stop["who"]) = ("g".into(), who);
        let seek = json!({ "from": from, "forward": forward, "stops": [stop] });
        let track = &client.call("debug/view", json!({ "filter": "", "agent": 0, "seek": seek })).unwrap()["track"];
        assert_eq!([&track["number"], &track["moment"]["index"]], expected, "{seek}");
    }
}

#[test]
fn the_log_the_plots_and_the_lanes_tell_of_the_whole_run() {
    let client = two_agents();
    let log =
        client.call("debug/log", json!({ "agent": 0, "index": 0, "everyone": true, "search": "A1 aborted" })).unwrap();
    assert_eq!(
        [&log["count"], &log["entries"][1]["index"], &log["entries"][1]["lines"][0]],
        [&json!(2), &json!(2), &json!("search was aborted")]
    );

    let plots = &client
        .call("debug/plots", json!({ "agent": 0, "window": [2, 5], "choices": ["duty"], "keys": ["noise"] }))
        .unwrap()["plots"];
    let rounded = |points: &Value| {
        points.as_array().unwrap().iter().map(|it| it[1].as_f64().map(|it| it as f32)).collect::<Vec<_>>()
    };
    assert_eq!(rounded(&plots[0]["lines"][1][1]), [Some(0.3), Some(0.9), Some(0.9), None]);
    assert_eq!(rounded(&plots[1]["lines"][0][1]), [0.3, 0.9, 0.9, 0.0].map(Some));

    for (agent, beside, from) in [(0, 1, 1), (1, 0, 3)] {
        let track =
            &client.call("debug/view", json!({ "filter": "", "agent": agent, "beside": [beside] })).unwrap()["track"];
        let second = &track["others"][0]["lanes"][1][1];
        assert_eq!([&second["from"], &second["names"]], [&json!(from), &json!(["search"])]);
        assert_eq!(track["endings"][0]["names"], json!(["patrol was aborted"]));
    }
    let edited = json!({ "path": "g.usl", "text": GUARD.replace("0.5", "0.2") });
    let found = client.call("debug/differences", json!([edited, { "agent": 0 }])).unwrap();
    assert_eq!(
        [&found["moments"], &found["blocks"][0]["names"]],
        [&json!([1, 2]), &json!(["duty: look in place of walk"])]
    );
}

#[test]
fn what_was_read_is_saved_whole_to_a_new_file() {
    let client = two_agents();
    let names = [(); 2].map(|()| client.call("debug/save", json!(null)).unwrap());
    assert_eq!(names, ["session-1.trace", "session-2.trace"]);
    assert_eq!(std::fs::read(client.path("session-2.trace")).unwrap(), std::fs::read(client.path("t")).unwrap());
}

#[test]
fn each_arm_has_its_task_its_step_and_its_marks() {
    let text = GUARD
        .replace("root -> duty", "task hum root -> all { do duty, do song } choice song { evaluator low {} -> hum }");
    let client = Client::with(&[("t", &traced(&text, &[&[0.0, 0.9, 0.9]]))]);
    read_through(&client, "t");
    let track = &client.call("debug/view", json!({ "filter": "", "agent": 0, "index": 1 })).unwrap()["track"];
    assert_eq!(track["moment"]["steps"], json!([["search", "duty.look/search#0"], ["hum", "song.low/hum#0"]]));
    assert_eq!(track["tasks"][1]["names"], json!(["hum", "search"]));
    let seek =
        json!({ "from": 0, "forward": true, "stops": [{ "graph": "g", "who": "any", "marks": ["leave:song.low"] }] });
    assert_eq!(
        client.call("debug/view", json!({ "filter": "", "agent": 0, "seek": seek })).unwrap()["track"]["found"],
        false
    );
}
