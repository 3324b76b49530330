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
