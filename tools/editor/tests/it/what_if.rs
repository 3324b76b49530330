//! "What if" gives what a tick gives.

use serde_json::{Value, json};
use usgraph_compiler::interpret::{Detail, Interpreter};
use usgraph_live::record::Named;
use usgraph_live::trace::Event;
use usgraph_tests::random;
use usgraph_tests::reference::Agent;

use crate::client::Client;

fn ask(client: &Client, text: &str, question: Value) -> Value {
    client.call("what-if", json!([{ "path": "a.usl", "text": text }, question])).unwrap()
}

#[test]
fn every_scoring_of_a_trace_has_its_recorded_scores_and_winner() {
    let (client, mut compared) = (Client::with(&[]), 0);
    for trial in random::seeds(12).map(random::trial) {
        let text = &trial.checked.sources.iter().next().unwrap().text;
        trial.checked.sources.iter().for_each(|file| std::fs::write(client.path(&file.name), &file.text).unwrap());
        let (named, mut interpreter) = (Named::new(trial.program.clone(), ""), Interpreter::new(trial.program.clone()));
        let (mut brain, mut agent) = (interpreter.brain(7), Agent::new(&trial.program.interface, 0, Detail::Picks));
        for turn in &trial.script.turns {
            turn.orders[0].iter().for_each(|order| agent.obey(order, &mut interpreter, &mut brain));
            let tick = named.tick(&mut interpreter, &mut brain, &mut agent, turn.dt).1;
            let mut scorings: Vec<_> = (tick.events.iter())
                .filter_map(|event| {
                    if let Event::Choose { branch, scores, .. } = event { Some((branch, scores)) } else { None }
                })
                .collect();
            if scorings.is_empty() {
                continue;
            }
            scorings.sort_by_key(|(branch, _)| named.graph.choices.iter().position(|it| it.name == branch.choice));
            let question = json!({ "values": {}, "mapless": true, "tick": serde_json::to_string(&tick).unwrap() });
            let answer = ask(&client, text, question);
            let reports: Vec<_> =
                answer["reports"].as_array().unwrap().iter().filter(|it| it["reach"] == "tick").collect();
            assert_eq!(reports.len(), scorings.len(), "{}", trial.name);
            for (report, (branch, scores)) in reports.into_iter().zip(scorings) {
                let shown = report["options"].as_array().unwrap().iter().filter_map(|it| it["score"].as_f64());
                let recorded = scores.iter().filter_map(|it| Some(it.score?.0.min(f32::MAX)));
                assert!(shown.map(|score| score as f32).eq(recorded), "{}: {report}", trial.name);
                let winner =
                    report["winner"].as_u64().map(|at| report["options"][at as usize]["label"].as_str().unwrap());
                let target = branch.target.map(|id| format!("[{id}]")).unwrap_or_default();
                assert_eq!(
                    winner,
                    branch.picked.as_ref().map(|name| format!("{name}{target}")).as_deref(),
                    "{}",
                    trial.name
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

const GRAPH: &str = "graph g blackboard { fear: float, noise: float, far: float, nerve: float } task t
    root -> set(fear: noise) -> c
    choice c { evaluator flee { when far < 40, fear: step(at: nerve) } -> t evaluator stay(weight: 0.5) {} -> t }";

#[test]
fn the_map_and_the_plots_follow_the_values() {
    let question = json!({ "values": { "nerve": "0.5" }, "axes": ["noise", "far"] });
    let answer = ask(&Client::with(&[]), GRAPH, question);
    let side = answer["map"]["columns"].as_u64().unwrap() as usize;
    let corners = [0, side - 1, side * side - 1].map(|cell| answer["map"]["cells"][cell].clone());
    assert_eq!(corners, [1, 0, 1]);
    let plot = &answer["reports"][0]["options"][0]["pairs"][0]["plot"];
    assert_eq!([&plot[24], &plot[26]], [0, 1000]);
}

#[test]
fn a_slider_never_shrinks_and_a_bad_value_is_named() {
    let question =
        json!({ "values": { "noise": "3", "fear": "0,9", "nerve": "abc" }, "ranges": { "noise": [-2, 20] } });
    let inputs = &ask(&Client::with(&[]), GRAPH, question)["inputs"];
    assert_eq!([&inputs[1]["range"], &inputs[2]["range"]], [&json!([-2.0, 20.0]), &json!([0.0, 60.0])]);
    assert_eq!(inputs[0]["problem"], "`0,9` is not a number. Decimals take a point.");
    assert_eq!(inputs[3]["problem"], "`abc` is not a number.");
}

/// The causes of a loss, and the summary of each edit. Every edit must make the option win.
fn why_not(client: &Client, text: &str, question: &Value, option: &str) -> (Vec<String>, Vec<String>, Value) {
    let ask =
        |text: &str| client.call("why-not", json!([{ "path": "a.usl", "text": text }, question, option])).unwrap();
    let answer = ask(text);
    let lines =
        |all: &Value| all.as_array().unwrap().iter().map(|it| it.as_str().unwrap().to_owned()).collect::<Vec<_>>();
    let edits = answer["edits"].as_array().unwrap().iter().map(|edit| {
        assert_eq!(ask(edit["text"].as_str().unwrap())["wins"], true);
        lines(&edit["summary"]).join("; ")
    });
    (lines(&answer["causes"]), edits.collect(), answer)
}

#[test]
fn it_says_why_an_option_lost_and_what_would_make_it_win() {
    let client = Client::with(&[]);
    let question = json!({ "values": { "far": "14.2", "fear": "0.5", "ammo": "0", "on": "true" } });
    for (options, own, cause, edit) in [
        ("", "{ when on && far < 10 }", "`when far < 10` is false: `far` is 14.2.", "the 10 in `far < 10` to 15"),
        ("", "{ when ammo > 0 }", "`when ammo > 0` is false: `ammo` is 0.", "the 0 in `ammo > 0` to -1"),
        ("", "{ while !on, fear: 1 }", "`while !on` is false: `on` is true.", "drop the condition `!on`"),
        (
            "",
            "(rank: -1) {}",
            "Its rank -1 is below the rank 0 of `b`, so no score would do.",
            "`c.a.rank` from -1 to 0",
        ),
        (
            "",
            "{ fear: rising, fear: falling }",
            "`a` scores 0.25: its curves give 0.5 for `fear` and 0.5 for `fear`, which combine to 0.25.",
            "`c.a.weight` to 2.5",
        ),
        ("threshold: 0.55", "{ fear: rising }", "0.5 is not above the threshold of 0.55.", "`c.a.weight` to 1.3"),
        ("pick: first", "{}", "The choice takes its first eligible option, and `b` comes first.", "`c.a.rank` to 1"),
        (
            "pick: weighted",
            "(weight: 0.2) {}",
            "The choice draws at random. It has a chance of 25%, and `b` of 75%.",
            "`c.a.weight` from 0.2 to 0.6",
        ),
    ] {
        let text = format!(
            "graph g blackboard {{ far: float, fear: float, ammo: int, on: bool }} task t root -> c
            choice c({options}) {{ evaluator b(weight: 0.6) {{}} -> t evaluator a{own} -> t }}"
        );
        let (causes, edits, _) = why_not(&client, &text, &question, "a");
        assert_eq!(causes[0], cause);
        assert!(
            edits.iter().any(|it| it.starts_with(edit) || (edit.contains("weight") && it.contains("weight"))),
            "{edits:?}"
        );
    }
}

#[test]
fn an_edit_counts_the_other_recorded_moments_that_it_changes() {
    let text = crate::debugger::GUARD.replace("look {", "look(cooldown: 1s) {");
    let noise = [0.9, 0.0, 0.9, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.4, 0.45, 0.2];
    let trace = crate::debugger::traced(&text, &[&noise]);
    let client = Client::with(&[("t", &trace)]);
    crate::debugger::read_through(&client, "t");
    let moment = |index: usize| {
        let view = client.call("debug/view", json!({ "filter": "", "agent": 0, "index": index })).unwrap();
        json!({ "values": {}, "tick": view["track"]["moment"]["record"]["text"] })
    };
    let (causes, edits, _) = why_not(&client, &text, &moment(2), "look");
    assert_eq!(causes, ["Its cooldown has 0.9 s left."]);
    assert_eq!(edits, ["`duty.look.cooldown` from 1s to 0s (up to 0.1s would have done)"]);

    let (_, _, answer) = why_not(&client, &text, &moment(12), "look");
    assert_eq!([&answer["edits"][0]["changed"], &answer["tried"]], [1, 14]);
    assert!(
        answer["test"]["text"]
            .as_str()
            .unwrap()
            .ends_with("{\n    set(noise: 0.4)\n    tick\n    expect picked duty.look\n}\n")
    );
}

#[test]
fn an_event_is_sent_scored_and_kept_in_a_test() {
    let text = "graph g event noise { loudness: float } task t root -> c
        choice c { evaluator look(on: noise) { noise.loudness: rising } -> t evaluator stay(weight: 0.5) {} -> t }";
    let (client, values) =
        (Client::with(&[]), json!({ "noise.0.loudness": "0.25", "noise.1.loudness": "1", "noise.1.id": "none" }));
    let answer = ask(&client, text, json!({ "values": values }));
    let look = &answer["reports"][0]["options"][0];
    assert_eq!([&look["score"], &answer["inputs"][1]["value"]], [&json!(0.25), &json!("0.25")]);
    let (_, edits, answer) = why_not(&client, text, &json!({ "values": values }), look["label"].as_str().unwrap());
    assert!(
        !edits.is_empty() && answer["test"]["text"].as_str().unwrap().contains("send noise(loudness: 0.25)\n    tick"),
        "{answer}"
    );
}

#[test]
fn a_name_is_one_input_which_the_map_varies_over_the_graph_s_own() {
    let text = r#"graph g blackboard { mood: name = "calm", gaze: rotator } task t root -> c
        choice c { evaluator rage { when mood == "Very  Angry" && gaze.pitch > 0 } -> t evaluator stay(weight: 0.5) {} -> t }"#;
    let (client, values) = (Client::with(&[]), json!({ "mood": "sad", "gaze.pitch": "5" }));
    let answer = ask(&client, text, json!({ "values": values, "axes": ["mood", "gaze.pitch"] }));
    let names: Value = answer["inputs"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect();
    assert_eq!(names, json!(["mood", "gaze.pitch", "gaze.yaw", "gaze.roll"]));
    assert_eq!(answer["inputs"][0]["variants"], json!(["none", "Very  Angry", "calm"]));
    assert_eq!(answer["map"]["cells"].as_array().unwrap().last_chunk(), Some(&[json!(1), json!(0), json!(1)]));

    let (causes, _, answer) = why_not(&client, text, &json!({ "values": values }), "rage");
    assert_eq!(causes, [r#"`when mood == "Very  Angry"` is false: `mood` is "sad"."#]);
    assert!(answer["test"]["text"].as_str().unwrap().contains(r#"set(mood: "sad", gaze: rotator(5, 0, 0))"#));
}
