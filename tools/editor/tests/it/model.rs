//! What the page is told of a text, and of its scores.

use serde_json::{Value, json};

use crate::client::Client;

fn part<'a>(model: &'a Value, id: &str) -> &'a Value {
    model["parts"].as_array().unwrap().iter().find(|part| part["id"] == id).unwrap()
}

#[test]
fn a_problem_is_on_its_node_at_the_browsers_offsets() {
    let text = "graph g // é🙂\ntask rest\nroot -> rest -> rset\nchoice spare {}";
    let model = &Client::with(&[]).change(text, json!({})).unwrap()["model"];
    let start = text[..text.find("rset").unwrap()].encode_utf16().count();
    assert_eq!(model["problems"][0]["part"], "root/rset");
    assert_eq!(model["problems"][0]["fix"], json!([[start, start + 4], "rest"]));
    assert_eq!(part(model, "choice:spare")["inactive"], true);
    assert_eq!(part(model, "root/rest")["inactive"], Value::Null);
}

#[test]
fn a_page_is_sent_only_the_parts_that_it_lacks() {
    let client = Client::with(&[]);
    let model = |text, since: &Value| client.change(text, json!({ "since": since })).unwrap()["model"].take();
    let first = model("graph g task a task b task c", &Value::Null);
    let text = "graph g task new task b task c";
    let second = model(text, &first["revision"]);
    assert_eq!(second["parts"], json!([[0, 1], { "id": "task:new", "kind": "task", "name": "new" }, [2, 5]]));
    assert_eq!(second["spans"], json!([[0, 7], [8, 16], [17, 23], [24, 30], [0, 0]]));
    // Another page has asked since, so this one's parts are no longer known.
    assert_eq!(part(&model(text, &first["revision"]), "task:c")["name"], "c");
}

#[test]
fn the_page_is_told_of_every_library_to_watch_even_one_that_is_missing() {
    let client = Client::with(&[("b.usl", b"use \"a.usl\" use \"sub/missing.usl\" task t")]);
    let model = &client.change("graph g // use \"no.usl\"\nuse /* */ \"./b.usl\"", json!({})).unwrap()["model"];
    assert_eq!(model["libraries"], json!(["b.usl", "sub/missing.usl"]));
    assert_eq!(part(model, "task:t")["library"], "b.usl");
}

#[test]
fn a_curve_is_plotted_even_while_the_graph_has_errors() {
    let model = &Client::with(&[]).change("graph g curve c = power(3) root -> nothing", json!({})).unwrap()["model"];
    let samples = part(model, "curve:c")["plot"].as_array().unwrap();
    for (step, sample) in samples.iter().enumerate() {
        let x = step as f64 / (samples.len() - 1) as f64;
        assert!((sample.as_f64().unwrap() - 1000.0 * x.powi(3)).abs() <= 0.51, "at {x}");
    }
}

#[test]
fn the_map_shows_the_winner_at_the_middle_of_each_cell() {
    let text = "graph g blackboard { idle: bool, a: float(0, 1), b: float(0, 1) } root -> c
        choice c { evaluator p { a: rising } -> wait(1s) evaluator q(weight: 0.5) { b: rising } -> wait(1s) }";
    let question = json!({ "values": { "a": "0.25", "b": "0.75", "gone": "1" }, "axes": [null, null] });
    let answer = Client::with(&[]).call("what-if", json!([{ "path": "a.usl", "text": text }, question])).unwrap();
    let (report, map) = (&answer["reports"][0], &answer["map"]);
    assert_eq!([&report["options"][0]["score"], &report["options"][1]["score"]], [0.25, 0.375]);
    assert_eq!(report["winner"], 1);
    assert_eq!(map["axes"], json!(["a", "b"]));
    let side = map["columns"].as_u64().unwrap() as usize;
    for (cell, winner) in map["cells"].as_array().unwrap().iter().enumerate() {
        let [a, b] = [cell % side, cell / side].map(|step| step as f64 + 0.5);
        assert_eq!(winner, i32::from(0.5 * b > a), "{a} {b}");
    }
}
