//! Scores and keys over time.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use usgraph_live::trace::{Event, Value};

use super::marks::scores_choice;
use super::moment::axes;
use super::recording::{Agent, Cursor};

/// A longer window is sampled.
const POINTS: usize = 300;

type Line<'a, Value> = (&'a str, Vec<(usize, Value)>);

#[derive(Deserialize)]
pub struct Request {
    pub agent: usize,
    pub window: Option<[usize; 2]>,
    choices: Vec<String>,
    keys: Vec<String>,
}

/// A plot has lines, each a name and its points: a moment and a value, which is null where there is none.
pub fn plots(agent: &Agent, [from, to]: [usize; 2], request: &Request) -> Json {
    let stride = (to - from) / POINTS + 1;
    let choices = request.choices.iter().map(|choice| scores(agent, [from, to], stride, choice));
    let keys = request.keys.iter().map(|key| values(agent, [from, to], stride, key));
    json!({ "stride": stride, "plots": choices.chain(keys).collect::<Vec<_>>() })
}

fn scores(agent: &Agent, [from, to]: [usize; 2], stride: usize, choice: &str) -> Json {
    let described = agent.graph.choices.iter().filter(|it| it.name == choice).flat_map(|it| &it.evaluators);
    let mut lines: Vec<Line<Option<f32>>> = described.map(|it| (&*it.name, Vec::new())).collect();
    let mut cursor = Cursor::default();
    for start in (from..=to).step_by(stride) {
        let mut column = start..(start + stride).min(to + 1);
        let Some(index) = column.find(|&index| scores_choice(&agent.at(index).marks, choice)) else {
            if agent.at(start).doing.active.iter().all(|it| it.choice != choice) {
                let open = lines.iter_mut().filter(|line| line.1.last().is_some_and(|last| last.1.is_some()));
                open.for_each(|line| line.1.push((start, None)));
            }
            continue;
        };
        let events = cursor.tick(agent, index).map(|tick| tick.events).unwrap_or_default();
        let scores = events.iter().rev().find_map(|event| match event {
            Event::Choose { branch, scores, .. } if branch.choice == choice => Some(scores),
            _ => None,
        });
        for (name, points) in &mut lines {
            let own = scores.into_iter().flatten().filter(|score| score.evaluator == *name);
            points.push((index, own.filter_map(|it| Some(it.score?.0.min(f32::MAX))).reduce(f32::max)));
        }
    }
    json!({ "kind": "choice", "name": choice, "lines": lines, "levels": [] })
}

fn values(agent: &Agent, [from, to]: [usize; 2], stride: usize, key: &String) -> Json {
    let (mut cursor, mut levels) = (Cursor::default(), Vec::new());
    let mut lines: Vec<Line<f64>> = Vec::new();
    for index in (from..=to).step_by(stride) {
        let parts = match cursor.keys(agent, index, std::slice::from_ref(key)).pop().flatten() {
            Some(value @ (Value::Vec3(_) | Value::Rotator { .. })) => {
                axes(&value).into_iter().flatten().map(|(axis, part)| (axis, part.into())).collect()
            }
            Some(Value::Float(value)) => vec![(&**key, value.0.into())],
            Some(Value::Whole(value)) => vec![(&**key, value as f64)],
            Some(Value::Negative(value)) => vec![(&**key, value.into())],
            Some(Value::None) | None => vec![(&**key, f64::NAN)],
            Some(named) => {
                if levels.is_empty() && matches!(named, Value::Bool(_)) {
                    levels = vec![false.to_string(), true.to_string()];
                }
                let name = named.to_string();
                let level = levels.iter().position(|it| *it == name).unwrap_or(levels.len());
                levels.extend((level == levels.len()).then_some(name));
                vec![(&**key, level as f64)]
            }
        };
        for (line, (name, value)) in parts.into_iter().enumerate() {
            lines.extend((line == lines.len()).then_some((name, Vec::new())));
            lines[line].1.push((index, value));
        }
    }
    json!({ "kind": "key", "name": key, "lines": lines, "levels": levels })
}
