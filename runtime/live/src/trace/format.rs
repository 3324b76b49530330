//! The trace format: a header line, and then one record a line, as JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use usgraph_runtime::save::{Float, Save};

pub(super) const VERSION: u32 = 1;
/// How every trace begins; the version and `}` follow.
pub(super) const HEADER: &str = "{\"usgraph_trace\":";

/// The longest line, in bytes.
pub(super) const MAX_LINE: usize = 256 << 20;

/// The first line.
pub fn header() -> String {
    format!("{HEADER}{VERSION}}}\n")
}

/// One line of a trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Record {
    /// Comes before the first tick of its graph, and again after each reload.
    Graph(Graph),
    /// One tick of one agent.
    Tick(Box<Tick>),
    /// This many ticks are missing here, because a buffer was full, a listener was slow, or a tick was too large.
    Lost(u64),
}

impl Record {
    pub(super) fn line(&self) -> Vec<u8> {
        self.line_within(MAX_LINE)
    }

    /// What no reader would take is lost, so that the rest of the trace is not.
    fn line_within(&self, limit: usize) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("a record's maps have text keys");
        line.push(b'\n');
        if line.len() > limit { Record::Lost(1).line() } else { line }
    }
}

/// What the names and positions in a graph's ticks refer to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Graph {
    /// The graph's name.
    pub name: String,
    /// The graph's file, without its folder.
    pub file: String,
    /// The choices that the root can reach.
    pub choices: Vec<Choice>,
}

/// A choice of a [`Graph`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// The choice's name.
    pub name: String,
    /// In source order.
    pub evaluators: Vec<Evaluator>,
    /// Whether it has an arrow of its own.
    pub fallback: bool,
}

/// An evaluator of a [`Choice`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluator {
    /// The evaluator's name.
    pub name: String,
    /// The evaluator's rank.
    pub rank: i32,
    /// The text of each `when`, and then of each `while`.
    pub conditions: Vec<String>,
    /// In source order.
    pub pairs: Vec<Pair>,
}

/// An `INPUT: CURVE` as the graph writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pair {
    /// The left side.
    pub input: String,
    /// The right side.
    pub curve: String,
}

/// All that one agent read, decided and did in one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tick {
    /// The name of the agent's graph.
    pub graph: String,
    /// The name that the game gave the agent.
    pub agent: String,
    /// How many ticks of this agent were recorded before.
    pub tick: u64,
    /// The seconds since its first recorded tick.
    pub time: f64,
    /// The tick's length in seconds.
    pub dt: Float,
    /// How the tick ended.
    pub status: Outcome,
    /// The blackboard as the tick began.
    pub blackboard: Values,
    /// What the game's senses gave as the tick began.
    #[serde(default, skip_serializing_if = "Senses::is_empty")]
    pub senses: Senses,
    /// What happened, in order.
    pub events: Vec<Event>,
    /// Every call of a task, in order. None in a trace of the first release.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calls: Option<Vec<Call>>,
    /// Each value that the graph wrote, in order, if the senses changed for any of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sets: Vec<Set>,
    /// The keys that the tick changed, with their new values.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub wrote: Values,
    /// The branches under way as the tick ended, outermost first.
    pub active: Vec<Branch>,
    /// The task, or `wait`, that was running as the tick ended.
    pub running: Option<String>,
    /// Those that were running beside it, in later arms of an `all` or a `race`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_running: Vec<String>,
    /// The brain as the tick began.
    pub brain: Save,
}

/// One call of a task in a [`Tick`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Call {
    /// The task's name.
    pub task: String,
    /// How many of the tick's events came before it.
    pub after: usize,
    /// By parameter.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub args: Values,
    /// The senses that the graph read on the way to it, if they have changed since they were last given in this tick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub senses: Option<Senses>,
    /// The keys that it changed, if the task went on. Otherwise its [`Event::Finish`] has them.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub wrote: Values,
}

/// One value that a `set` or an `into` wrote in a [`Tick`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Set {
    /// The key's name. It is empty for what was read after the last write, such as the length of a `wait`.
    pub key: String,
    /// How many of the tick's events, and of its calls, came before it.
    pub after: [usize; 2],
    /// The senses that the graph read on the way to it, if they have changed since they were last given in this tick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub senses: Option<Senses>,
}

/// How a [`Tick`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The pass goes on.
    Running,
    /// The pass ended well.
    Success,
    /// The pass ended badly.
    Failure,
    /// The game, or a reload, aborted the pass between two ticks. This record has the number of the tick after it.
    Aborted,
}

/// Keys, fields or factors, by name.
pub type Values = BTreeMap<String, Value>;

/// The value of a key, a field or a factor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// An entity that is `none`.
    None,
    /// A bool.
    Bool(bool),
    /// An entity's number, or an int that is not negative.
    Whole(u64),
    /// A negative int.
    Negative(i32),
    /// A float.
    Float(Float),
    /// An enum's variant, or a name or a class as a text that `Name::new` takes.
    Variant(String),
    /// A vector.
    Vec3([Float; 3]),
    /// A rotator.
    #[allow(missing_docs, reason = "as in the language")]
    Rotator { pitch: Float, yaw: Float, roll: Float },
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Value::None => f.write_str("none"),
            Value::Bool(value) => value.fmt(f),
            Value::Whole(value) => value.fmt(f),
            Value::Negative(value) => value.fmt(f),
            Value::Float(value) => value.0.fmt(f),
            Value::Variant(name) => f.write_str(name),
            Value::Vec3([x, y, z]) => write!(f, "({}, {}, {})", x.0, y.0, z.0),
            Value::Rotator { pitch, yaw, roll } => write!(f, "({}, {}, {})", pitch.0, yaw.0, roll.0),
        }
    }
}

/// The game's factors and target lists. A trace has them all, and a recording those that the graph asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Senses {
    /// The factors that take no record, before their clamp.
    pub factors: Values,
    /// The records of each list.
    pub targets: BTreeMap<String, Vec<Target>>,
    /// The factors and lists that are left out, for all records or for some, since the game was not asked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unasked: Vec<String>,
}

impl Senses {
    fn is_empty(&self) -> bool {
        self.factors.is_empty() && self.targets.is_empty() && self.unasked.is_empty()
    }
}

/// A record of a target list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Target {
    /// The entity's number.
    pub id: u64,
    /// The record's other fields.
    pub fields: Values,
    /// The game's factors for this record.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub factors: Values,
}

/// The outcome of a choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Branch {
    /// The choice's name.
    pub choice: String,
    /// The evaluator, or none if nothing was eligible.
    pub picked: Option<String>,
    /// The picked record's entity.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<u64>,
}

/// Something that happened in a [`Tick`]. A `wait` appears as a task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// A choice was scored, on entry or in a rethink.
    #[non_exhaustive]
    Choose {
        /// What it picked.
        #[serde(flatten)]
        branch: Branch,
        /// One for each evaluator, or for each record of one with `each`.
        scores: Vec<Score>,
        /// The senses, if they have changed since they were last given in this tick.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        senses: Option<Senses>,
    },
    /// A task started.
    #[non_exhaustive]
    Start {
        /// The task's name.
        task: String,
    },
    /// A task ended by itself, or by its ticket.
    #[non_exhaustive]
    Finish {
        /// The task's name.
        task: String,
        /// Whether it succeeded.
        ok: bool,
        /// The keys that its last call changed.
        #[serde(default, skip_serializing_if = "Values::is_empty")]
        wrote: Values,
    },
    /// A task was aborted.
    #[non_exhaustive]
    Abort {
        /// The task's name.
        task: String,
        /// The keys that the game's `abort` changed.
        #[serde(default, skip_serializing_if = "Values::is_empty")]
        wrote: Values,
    },
}

/// How one evaluator scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The evaluator's name.
    pub evaluator: String,
    /// The record's entity, for an evaluator with `each`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<u64>,
    /// None if it was not eligible.
    pub score: Option<Float>,
    /// The weight times the combined pairs, before momentum.
    pub raw: Float,
    /// The evaluator's weight.
    pub weight: Float,
    /// Whether `commit` held it, with the `raw` that it was picked with.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub committed: bool,
    /// Whether each of [`Evaluator::conditions`] held.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<bool>,
    /// The input and the output of each of [`Evaluator::pairs`].
    pub pairs: Vec<[Float; 2]>,
    /// In a recording, what it reads that the game was not asked for, since no answer could have changed the pick.
    /// Whatever follows from those is NaN or false here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unasked: Vec<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_too_long_to_read_is_written_as_lost() {
        let record = Record::Graph(Graph { name: "g".into(), file: "g.usl".into(), choices: Vec::new() });
        let line = record.line();
        assert_eq!(record.line_within(line.len()), line);
        assert_eq!(record.line_within(line.len() - 1), b"{\"lost\":1}\n");
    }
}
