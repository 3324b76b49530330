//! The paper's four claims, each as differences that it predicts to be above zero.

use example_replay::Estimate;

use super::{Results, SETTINGS};
use crate::pilot::Role;

type Prediction = (String, Estimate);

/// The prediction with the least support.
fn weakest(predictions: impl Iterator<Item = Prediction>) -> Prediction {
    predictions.min_by(|a, b| a.1.low().total_cmp(&b.1.low())).expect("there are settings")
}

fn claims(results: &Results) -> [(&'static str, Vec<Prediction>); 4] {
    let more = |role: Role, high: &str, low: &str| {
        (format!("{}: {high} less {low}", role.name()), results.difference((high, role), (low, role)))
    };
    let settings = || SETTINGS.iter().map(|(name, _)| *name);
    let others = |setting| Role::ALL.iter().filter(|&&role| role != Role::Engineer).map(move |&role| (setting, role));
    let lead = weakest(settings().flat_map(others).map(|(setting, role)| {
        let text = format!("the closest class less engineer ({}, {setting})", role.name());
        (text, results.difference((setting, role), (setting, Role::Engineer)))
    }));
    let usually = |role: Role| {
        weakest(settings().map(|setting| {
            let rate = results.rate(setting, role);
            (format!("{} at its worst ({setting}) less 50", role.name()), Estimate { mean: rate.mean - 50.0, ..rate })
        }))
    };
    let thrives = |role| [more(role, "Rich", "Poor"), more(role, "400 ships", "50 ships")];
    [
        (
            "Engineer is realised least, above all when resources are scarce",
            vec![lead, more(Role::Engineer, "Rich", "Poor")],
        ),
        ("Scout and worker are usually realised on every map", vec![usually(Role::Scout), usually(Role::Worker)]),
        (
            "Trader and defender are realised more with more resources and more characters",
            [thrives(Role::Trader), thrives(Role::Defender)].concat(),
        ),
        (
            "Robber is realised more with fewer resources and more characters",
            vec![more(Role::Robber, "Poor", "Rich"), more(Role::Robber, "400 ships", "50 ships")],
        ),
    ]
}

/// A prediction holds if its whole interval is above zero, and fails if it is all below.
pub fn judge(results: &Results) -> String {
    let mut text = String::new();
    for ((claim, predictions), number) in claims(results).into_iter().zip(1..) {
        let held = predictions.iter().filter(|(_, margin)| margin.low() > 0.0).count();
        let failed = predictions.iter().filter(|(_, margin)| margin.high() < 0.0).count();
        let verdict = match (held, failed) {
            _ if held == predictions.len() => "held",
            (0, 0) => "unclear",
            (0, _) => "did not hold",
            _ => "held in part",
        };
        text += &format!("\n{number}. {claim}: **{verdict}**.\n");
        for (prediction, margin) in predictions {
            let finding = if margin.low() > 0.0 {
                "as claimed"
            } else if margin.high() < 0.0 {
                "against the claim"
            } else {
                "unclear"
            };
            text += &format!("   - {prediction}: {margin} points, {finding}\n");
        }
    }
    text
}
