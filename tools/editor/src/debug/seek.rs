//! Finds the next moment, of any agent, at which a breakpoint fires.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;

use super::condition::Condition;
use super::marks;
use super::recording::Recording;

#[derive(Deserialize)]
pub struct Seek {
    /// A moment of the agent in view, which is itself not looked at.
    from: usize,
    forward: bool,
    /// With none, any change of the agent in view will do.
    stops: Vec<Stop>,
}

#[derive(Deserialize)]
pub struct Stop {
    graph: String,
    #[serde(default)]
    marks: Vec<String>,
    condition: Option<String>,
    who: Who,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Who {
    Viewed,
    Any,
    Named(String),
}

/// Gives the agent and its moment. Going forward, it looks no further than `until`, a moment of the agent in view.
pub fn seek(
    recording: &Recording,
    conditions: &HashMap<(String, String), Condition>,
    viewed: usize,
    Seek { from, forward, stops }: &Seek,
    until: Option<usize>,
) -> Option<(usize, usize)> {
    let own = &recording.agents[viewed];
    let turn = |index| own.at(own.clamp(index)).turn;
    let turns = if *forward { turn(*from) + 1..until.map_or(u64::MAX, |it| turn(it) + 1) } else { 0..turn(*from) };
    among(recording, conditions, viewed, stops, turns, *forward)
}

/// The first moment among these turns, or the last.
pub fn among(
    recording: &Recording,
    conditions: &HashMap<(String, String), Condition>,
    viewed: usize,
    stops: &[Stop],
    mut turns: Range<u64>,
    forward: bool,
) -> Option<(usize, usize)> {
    let mut found = None;
    for (number, agent) in recording.agents.iter().enumerate() {
        let applies = |stop: &&Stop| {
            stop.graph == agent.graph.name
                && match &stop.who {
                    Who::Viewed => number == viewed,
                    Who::Any => true,
                    Who::Named(name) => *name == agent.name,
                }
        };
        let own_stops: Vec<&Stop> = stops.iter().filter(applies).collect();
        if own_stops.is_empty() && !(stops.is_empty() && number == viewed) {
            continue;
        }
        let indexes = agent.since(turns.start)..agent.since(turns.end.max(turns.start));
        let nearest = |all: &mut dyn Iterator<Item = usize>| if forward { all.next() } else { all.last() };
        let wanted = |mark: &String| match stops[..] {
            [] => marks::line(mark).is_some(),
            _ => own_stops.iter().any(|stop| stop.marks.contains(mark)),
        };
        let marked = |index: &usize| agent.at(*index).marks.iter().any(wanted);
        let by_mark = if forward { indexes.clone().find(marked) } else { indexes.clone().rfind(marked) };
        let known = own_stops.iter().filter_map(|stop| conditions.get(&(stop.graph.clone(), stop.condition.clone()?)));
        let mut hits: Vec<usize> =
            known.filter_map(|it| nearest(&mut it.onsets(agent, indexes.clone()))).chain(by_mark).collect();
        hits.sort_unstable();
        if let Some(index) = nearest(&mut hits.into_iter()) {
            let turn = agent.at(index).turn;
            (found, turns) = (Some((number, index)), if forward { turns.start..turn } else { turn + 1..turns.end });
        }
    }
    found
}
