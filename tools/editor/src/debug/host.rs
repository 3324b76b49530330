//! The Unreal Editor that has started the server: what it says of its play, and the breakpoints that pause that.
//!
//! It sends the lines `playing`, `paused`, `stopped`, `select PORT NAME` and `entity NUMBER NAME`, and takes `pause` and
//! `resume`. Breakpoints are watched here, because a browser all but stops the timers of a page that is not in view.

use std::io::Write;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::seek::{Stop, among};
use super::{Debugger, lock};

const WATCH: Duration = Duration::from_millis(4);

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Play {
    #[default]
    Stopped,
    Playing,
    Paused,
}

/// Selections and hits are counted, so that the page can tell a new one from the last.
#[derive(Default)]
pub struct Host {
    play: Play,
    /// The port of the stream, and the agent's name.
    selected: Option<(u16, String)>,
    selections: u64,
    /// An agent and its moment.
    hit: Option<(usize, usize)>,
    hits: u64,
    /// Each one's number and name. The number is text, since a browser would round it.
    entities: Vec<(String, String)>,
    /// Of the page that had the focus last. Each double click opens a page, and only that one's breakpoints count.
    focused: u64,
    viewed: usize,
    stops: Vec<Stop>,
    /// The turn from which breakpoints have yet to be looked for.
    unseen: u64,
}

#[derive(Deserialize)]
pub struct Request {
    /// The agent in view.
    agent: usize,
    /// Those that pause play.
    stops: Vec<Stop>,
    /// How many entities the page has.
    entities: usize,
    resume: bool,
    /// When the page last got the focus, by the browser's clock.
    #[serde(default)]
    focused: u64,
    #[serde(default)]
    closing: bool,
}

impl Host {
    /// For when the ticks come from elsewhere.
    pub fn disarm(&mut self) {
        (self.stops, self.hit, self.unseen) = (Vec::new(), None, 0);
    }

    fn wish(&mut self, play: Play) {
        self.play = play;
        // If the host has gone, so has the input, and that ends the process.
        let _ = writeln!(std::io::stdout(), "{}", if play == Play::Paused { "pause" } else { "resume" });
    }
}

impl Debugger {
    /// Takes a line from the host, and passes over one that it does not know.
    pub fn hear(&self, line: &str) {
        let mut host = lock(&self.host);
        let host = host.get_or_insert_default();
        match line.trim_end_matches('\r').splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["playing"] => host.play = Play::Playing,
            ["paused"] => host.play = Play::Paused,
            ["stopped"] => host.play = Play::Stopped,
            ["select", port, name] => {
                host.selected = port.parse().ok().filter(|&port| port != 0).map(|port| (port, name.to_owned()));
                host.selections += 1;
            }
            ["entity", number, name] => host.entities.push((number.to_owned(), name.to_owned())),
            _ => {}
        }
    }

    /// Pauses play at the first tick in which a breakpoint fires.
    pub fn watch(&self) -> ! {
        loop {
            let mut pause = WATCH * 10;
            if let Some(host) = &mut *lock(&self.host) {
                let current = self.current();
                let recording = lock(&current);
                let turns = std::mem::replace(&mut host.unseen, recording.turns)..recording.turns;
                if host.play == Play::Playing && !host.stops.is_empty() {
                    pause = WATCH;
                    if let Some(hit) = among(&recording, &lock(&self.conditions), host.viewed, &host.stops, turns, true)
                    {
                        (host.hit, host.hits) = (Some(hit), host.hits + 1);
                        host.wish(Play::Paused);
                    }
                }
            }
            std::thread::sleep(pause);
        }
    }

    /// Null if there is no host.
    pub fn host(&self, request: Request) -> Value {
        let Some(host) = &mut *lock(&self.host) else { return Value::Null };
        let current = self.current();
        let recording = lock(&current);
        if request.resume && host.play == Play::Paused {
            host.unseen = recording.turns;
            host.wish(Play::Playing);
        }
        let leads = request.focused >= host.focused;
        if leads {
            (host.viewed, host.stops) = (request.agent, request.stops);
            host.focused = if request.closing { 0 } else { request.focused };
        }
        let selected = host.selected.as_ref().map(|(port, name)| {
            let named = recording.agents.iter().enumerate().filter(|(_, agent)| agent.name == *name);
            let latest = named.max_by_key(|(_, agent)| agent.at(agent.end() - 1).turn);
            json!({ "port": port, "name": name, "agent": latest.map(|(number, _)| number) })
        });
        json!({
            "leads": leads,
            "play": host.play,
            "selected": selected,
            "selections": host.selections,
            "hit": host.hit,
            "hits": host.hits,
            "entities": host.entities.get(request.entities..).unwrap_or_default(),
        })
    }
}
