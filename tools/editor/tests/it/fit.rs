//! Turning a curve into keys.

use serde_json::{Value, json};

use crate::client::Client;

#[test]
fn keys_follow_every_family_within_a_hundredth() {
    let client = Client::with(&[]);
    let fit = |curve: &str| {
        client.call("keys", json!([{ "path": "a.usl", "text": format!("curve c = {curve}") }, "curve:c"])).unwrap()
    };
    let plot = |curve: &str| -> Vec<Value> {
        let mut answer = client.change(&format!("curve c = {curve}"), json!({})).unwrap();
        serde_json::from_value(answer["model"]["parts"][0]["plot"].take()).unwrap()
    };
    let curves =
        ["bell(0.37, 0.02)", "bell", "power(0.5)", "logit", "sine(3)", "logistic(0.3, 40)", "smoothstep(0.2, 0.3)"];
    for curve in curves.into_iter().chain(["0.5 * step(0.62) + 0.5 * x"]) {
        let fitted = fit(curve);
        assert!(fitted["error"].as_f64().unwrap() <= 0.01, "{curve}: {fitted}");
        for (old, new) in plot(curve).iter().zip(plot(fitted["keys"].as_str().unwrap())) {
            assert!((old.as_i64().unwrap() - new.as_i64().unwrap()).abs() <= 10, "{curve}: {fitted}");
        }
    }
    assert_eq!(fit("step(0.3)")["keys"], "keys { 0: 0 constant, 0.3: 1, 1: 1 }");
    assert_eq!(fit("falling")["keys"], "keys { 0: 1, 1: 0 }");
    assert!(fit("sine(300)")["error"].as_f64().unwrap() > 0.1);
}
