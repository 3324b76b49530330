//! What the debugger's panels show: the agents, one agent's timeline, and one moment on it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::lanes::lane;
use super::moment::describe;
use super::recording::{Agent, Moment, Recording};

const LISTED_AGENTS: usize = 200;

#[derive(Deserialize)]
pub struct Request {
    /// Lists only agents with this in their name.
    filter: String,
    agent: usize,
    /// None for the latest.
    index: Option<usize>,
    /// Goes on from there to where one of the marks is, if there is such a moment.
    seek: Option<Seek>,
    /// The moments for the timeline. None for all.
    window: Option<[usize; 2]>,
}

#[derive(Deserialize)]
struct Seek {
    /// Which is itself not looked at.
    from: usize,
    forward: bool,
    /// With none, any mark will do.
    marks: Vec<String>,
}

pub fn view(recording: &Recording, request: &Request) -> Value {
    let filter = request.filter.to_lowercase();
    let matching = recording.agents.iter().enumerate().filter(|(_, agent)| agent.name.to_lowercase().contains(&filter));
    let agents = matching.take(LISTED_AGENTS).map(|(number, agent)| {
        let running = agent.moments.back().and_then(|moment| moment.doing.running.as_ref());
        json!({ "number": number, "name": agent.name, "graph": agent.graph.name, "running": running })
    });
    let agent = recording.agents.get(request.agent).filter(|agent| !agent.moments.is_empty());
    json!({
        "ended": recording.ended,
        "lost": recording.lost,
        "dropped": recording.dropped,
        "count": recording.agents.len(),
        "agents": agents.collect::<Vec<_>>(),
        "track": agent.map(|agent| track(agent, request)),
    })
}

fn track(agent: &Agent, request: &Request) -> Value {
    let (first, last) = (agent.first, agent.end() - 1);
    let wanted = request.index.unwrap_or(last).clamp(first, last);
    let found = request.seek.as_ref().and_then(|seek| {
        let marked =
            |moment: &Moment| moment.marks.iter().any(|mark| seek.marks.is_empty() || seek.marks.contains(mark));
        let stops = |index: &usize| agent.moment(*index).is_some_and(marked);
        // A seek with an index goes no further than that, which is how playing stops at a breakpoint.
        if seek.forward {
            (seek.from.saturating_add(1).max(first)..=wanted).find(stops)
        } else {
            (first..seek.from.min(last + 1)).rfind(stops)
        }
    });
    let [from, to] = request.window.unwrap_or([first, last]).map(|index| index.clamp(first, last));
    let to = to.max(from);
    let doing = |index: usize| &*agent.moments[index - first].doing;
    let levels = (0..(from..=to).map(|index| doing(index).active.len()).max().unwrap_or(0))
        .map(|level| lane([from, to], |index| doing(index).active.get(level).map(|it| (&it.choice, &it.picked))));
    let times = (0..=4).map(|quarter| agent.moments[from - first + (to - from) * quarter / 4].time);
    json!({
        "name": agent.name,
        "graph": agent.graph.name,
        "file": agent.graph.file,
        "range": [first, last],
        "window": [from, to],
        "times": times.collect::<Vec<_>>(),
        "levels": levels.collect::<Vec<_>>(),
        "tasks": lane([from, to], |index| &doing(index).running),
        "found": found.is_some(),
        "moment": describe(agent, found.unwrap_or(wanted)),
    })
}
