//! What happened in a tick, and its line of JSON. Names are identifiers, so none needs escaping.

use usgraph_runtime::Status;

use super::{World, value};
use crate::expr::Word;
use crate::ids::{ChoiceId, EvaluatorId};
use crate::interpret::{Activity, Candidate};
use crate::program::Program;

#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    /// Counted from 0.
    pub number: u64,
    pub status: Status,
    pub events: Vec<Happening>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    Choose {
        choice: ChoiceId,
        /// None if nothing was eligible.
        picked: Option<Candidate>,
        /// In source order, and then list order.
        eligible: Vec<Candidate>,
    },
    /// With the parts of a task's arguments in its first call.
    Start(Activity, Vec<Word>),
    Finish(Activity, bool),
    Abort(Activity),
}

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Running => "running",
        Status::Success => "success",
        Status::Failure => "failure",
    }
}

impl Tick {
    /// `world` is as the tick left it.
    pub fn json(&self, program: &Program, world: &World) -> String {
        let interface = &program.interface;
        let events: Vec<String> = self.events.iter().map(|event| event.json(program)).collect();
        let keys =
            interface.keys.entries().map(|(id, key)| (&key.name, value::json(interface, key.ty, &world.keys[id])));
        let (number, status, events, keys) = (self.number, status_name(self.status), events.join(","), object(keys));
        format!(r#"{{"tick":{number},"status":"{status}","events":[{events}],"blackboard":{keys}}}"#)
    }
}

impl Happening {
    pub fn json(&self, program: &Program) -> String {
        let interface = &program.interface;
        match self {
            Self::Choose { choice, picked, eligible } => {
                let choice = &program.choices[*choice];
                let name = |evaluator| &program.evaluators[evaluator].name;
                let score = |evaluator| Self::best_score(eligible, evaluator).map_or("null".into(), value::json_float);
                let scores = object(choice.evaluators.iter().map(|&evaluator| (name(evaluator), score(evaluator))));
                let target = picked.and_then(|picked| picked.record);
                let target = target.map(|record| format!(r#","target":{}"#, record.id())).unwrap_or_default();
                let picked = picked.map_or("null".into(), |picked| format!(r#""{}""#, name(picked.evaluator)));
                let choice = &choice.name;
                format!(r#"{{"event":"choose","choice":"{choice}","picked":{picked}{target},"scores":{scores}}}"#)
            }
            Self::Start(activity, _) => format!(r#"{{"event":"start","task":"{}"}}"#, activity.name(interface)),
            Self::Finish(activity, ok) => {
                format!(r#"{{"event":"finish","task":"{}","ok":{ok}}}"#, activity.name(interface))
            }
            Self::Abort(activity) => format!(r#"{{"event":"abort","task":"{}"}}"#, activity.name(interface)),
        }
    }

    /// An evaluator's score, or its best record's, among the `eligible` of a `Choose`.
    pub fn best_score(eligible: &[Candidate], evaluator: EvaluatorId) -> Option<f32> {
        let from = &eligible[eligible.partition_point(|candidate| candidate.evaluator < evaluator)..];
        from.iter().take_while(|candidate| candidate.evaluator == evaluator).map(|it| it.score).reduce(f32::max)
    }
}

fn object<'a>(members: impl Iterator<Item = (&'a String, String)>) -> String {
    format!("{{{}}}", members.map(|(name, value)| format!(r#""{name}":{value}"#)).collect::<Vec<_>>().join(","))
}
