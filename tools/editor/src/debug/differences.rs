//! Where the graph in the editor would have done otherwise than one recorded agent.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use usgraph_compiler::check::Checked;
use usgraph_live::record::Named;
use usgraph_live::replay::{Difference, Replay, Shadow};

use super::lanes::lane;
use super::recording::{Agent, Cursor};

/// Then it says how far it has come.
const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Deserialize)]
pub struct Request {
    pub agent: usize,
    pub window: Option<[usize; 2]>,
}

/// None unless the text is the agent's graph, without errors.
pub fn differences(checked: &Checked, agent: &Agent, [from, to]: [usize; 2]) -> Option<Value> {
    let graph = checked.graph.as_ref().filter(|graph| graph.interface.name == agent.graph.name)?;
    let mut replay = Replay::new(Named::new(usgraph_compiler::lower::lower(graph, &checked.sources), ""));
    let (mut shadow, mut cursor, start) = (Shadow::default(), Cursor::default(), Instant::now());
    let mut found = Vec::new();
    for index in (from..=to).take_while(|&index| index == from || start.elapsed() < PATIENCE) {
        let difference = replay.tick(&mut shadow, &cursor.tick(agent, index)?).ok()?;
        found.push(difference.map(|Difference { topic, recorded, edited }| {
            format!("{topic}: {} in place of {}", edited.what, recorded.what)
        }));
    }
    let until = from + found.len() - 1;
    let moments: Vec<usize> = (from..=until).filter(|index| found[index - from].is_some()).collect();
    let blocks = lane([from, to], |index| found.get(index - from).and_then(Option::as_ref));
    Some(json!({ "blocks": blocks, "moments": moments, "until": until, "whole": until == to }))
}
