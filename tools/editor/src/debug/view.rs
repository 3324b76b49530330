//! What the debugger's panels show: the agents, one agent's timeline with others' beside it, and one moment on it.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::condition::Condition;
use super::lanes::lane;
use super::marks;
use super::moment::describe;
use super::recording::{Agent, Recording};
use super::seek::{Seek, seek};

const LISTED_AGENTS: usize = 200;

#[derive(Deserialize)]
pub struct Request {
    /// Lists only agents with this in their name.
    filter: String,
    agent: usize,
    /// More agents for the timeline.
    #[serde(default)]
    beside: Vec<usize>,
    /// None for the latest.
    index: Option<usize>,
    /// Goes to where a breakpoint fires, if one does. It goes no further than `index`, which is how playing stops.
    seek: Option<Seek>,
    /// The moments for the timeline. None for all.
    window: Option<[usize; 2]>,
}

pub fn view(recording: &Recording, conditions: &HashMap<(String, String), Condition>, request: &Request) -> Value {
    let filter = request.filter.to_lowercase();
    let matching = recording.agents.iter().enumerate().filter(|(_, agent)| agent.name.to_lowercase().contains(&filter));
    let agents = matching.take(LISTED_AGENTS).map(|(number, agent)| {
        let running = agent.at(agent.end() - 1).doing.running.join(", ");
        json!({ "number": number, "name": agent.name, "graph": agent.graph.name, "running": running })
    });
    let track = recording.agents.get(request.agent).map(|viewed| {
        let wanted = viewed.clamp(request.index.unwrap_or(usize::MAX));
        // While a game runs, the next seek goes on from the moment that this one shows.
        let until =
            (request.index.is_some() || recording.waiting.is_none() && recording.ended.is_none()).then_some(wanted);
        let found = request.seek.as_ref().and_then(|it| seek(recording, conditions, request.agent, it, until));
        let (number, index) = found.unwrap_or((request.agent, wanted));
        let mut track = track(recording, number, index, request);
        track["found"] = found.is_some().into();
        track
    });
    json!({
        "ended": recording.ended,
        "waiting": recording.waiting,
        "lost": recording.lost,
        "dropped": recording.dropped,
        "mismatches": recording.mismatches,
        "count": recording.agents.len(),
        "agents": agents.collect::<Vec<_>>(),
        "track": track,
    })
}

fn track(recording: &Recording, number: usize, index: usize, request: &Request) -> Value {
    let agent = &recording.agents[number];
    let window @ [from, to] = agent.window(request.window.filter(|_| number == request.agent));
    let doing = |index: usize| &*agent.at(index).doing;
    let levels = (0..(from..=to).map(|index| doing(index).active.len()).max().unwrap_or(0))
        .map(|level| lane(window, |index| doing(index).active.get(level).map(|it| (&it.choice, &it.picked))));
    let endings = lane(window, |index| {
        let is_ending = |mark: &&String| ["succeed:", "fail:", "abort:"].iter().any(|kind| mark.starts_with(kind));
        agent.at(index).marks.iter().filter(is_ending).filter_map(|mark| marks::line(mark))
    });
    let others = request.beside.iter().filter(|&&other| other != number).filter_map(|&other| {
        let lanes = beside(agent, recording.agents.get(other)?, other > number, window);
        Some(json!({ "number": other, "name": recording.agents[other].name, "lanes": lanes }))
    });
    json!({
        "number": number,
        "name": agent.name,
        "graph": agent.graph.name,
        "file": agent.graph.file,
        "range": [agent.first, agent.end() - 1],
        "window": window,
        "times": (0..=4).map(|quarter| agent.at(from + (to - from) * quarter / 4).time).collect::<Vec<_>>(),
        "levels": levels.collect::<Vec<_>>(),
        "tasks": lane(window, |index| &doing(index).running),
        "endings": endings,
        "others": others.collect::<Vec<_>>(),
        "moment": describe(agent, index),
    })
}

/// Another agent's outermost branch and its tasks, along the moments of the one in view. Each has its own count of time,
/// so they are lined up by the order of their ticks. `later` says that the other ticks second in a frame.
fn beside(viewed: &Agent, other: &Agent, later: bool, window: [usize; 2]) -> Value {
    let bound = |index: Option<usize>, otherwise| {
        let moment = index.filter(|index| (viewed.first..viewed.end()).contains(index));
        moment.map_or(otherwise, |index| other.since(viewed.at(index).turn))
    };
    let moments = |index: usize| {
        let own = bound(Some(index), 0);
        let range = match later {
            true => own..bound(Some(index + 1), other.clamp(own) + 1),
            false => bound(index.checked_sub(1), own.saturating_sub(1).max(other.first))..own,
        };
        // One that ticks less often is still doing what it last did.
        let resting = range.is_empty() && other.first < own && own < other.end();
        (if resting { own - 1..own } else { range }).map(|index| &*other.at(index).doing)
    };
    let branches =
        lane(window, |index| moments(index).filter_map(|it| it.active.first()).map(|it| (&it.choice, &it.picked)));
    json!([branches, lane(window, |index| moments(index).flat_map(|it| &it.running))])
}
