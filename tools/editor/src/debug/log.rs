//! The log: what started, ended and was picked, around the moment in view.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::marks;
use super::recording::Recording;

/// How many moments are given on each side.
const AROUND: usize = 60;

#[derive(Deserialize)]
pub struct Request {
    agent: usize,
    index: Option<usize>,
    everyone: bool,
    /// A line must hold each word of it, or its agent's name must.
    search: String,
}

pub fn log(recording: &Recording, request: &Request) -> Value {
    let Some(viewed) = recording.agents.get(request.agent) else { return Value::Null };
    let now = viewed.at(viewed.clamp(request.index.unwrap_or(usize::MAX))).turn;
    let search = request.search.to_lowercase();
    let (mut found, mut count) = (Vec::new(), 0);
    for (number, agent) in recording.agents.iter().enumerate().filter(|it| request.everyone || it.0 == request.agent) {
        let name = if request.everyone { agent.name.to_lowercase() } else { String::new() };
        let words: Vec<&str> = search.split_whitespace().filter(|word| !name.contains(word)).collect();
        let fits = |line: &String| words.iter().all(|word| line.to_lowercase().contains(word));
        // Most moments share their marks.
        let mut lines: HashMap<*const [String], Vec<String>> = HashMap::new();
        let mut own = Vec::new();
        for index in agent.first..agent.end() {
            let marks = &*agent.at(index).marks;
            let lines = lines
                .entry(marks)
                .or_insert_with(|| marks.iter().filter_map(|it| marks::line(it)).filter(fits).collect());
            count += lines.len();
            own.extend((!lines.is_empty()).then_some(index));
        }
        let middle = own.partition_point(|&index| agent.at(index).turn <= now);
        for &index in &own[middle.saturating_sub(AROUND)..own.len().min(middle + AROUND)] {
            found.push((
                agent.at(index).turn,
                number,
                index,
                lines[&std::ptr::from_ref(&*agent.at(index).marks)].clone(),
            ));
        }
    }
    found.sort();
    let middle = found.partition_point(|it| it.0 <= now);
    let shown = &found[middle.saturating_sub(AROUND)..found.len().min(middle + AROUND)];
    let entries = shown.iter().map(|(turn, number, index, lines)| {
        let (agent, past) = (&recording.agents[*number], *turn <= now);
        let (tick, time) = (agent.at(*index).tick, agent.at(*index).time);
        json!({ "agent": number, "name": agent.name, "index": index, "tick": tick, "time": time, "lines": lines, "past": past })
    });
    json!({ "count": count, "entries": entries.collect::<Vec<_>>() })
}
