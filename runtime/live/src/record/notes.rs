//! Puts names to what the interpreter does in one tick.

use usgraph_program::expr::Word;
use usgraph_program::ids::{EvaluatorId, KeyId, TaskId};
use usgraph_program::interpret::{self, Activity, Candidate, Explanation};
use usgraph_program::program::Program;
use usgraph_runtime::Status;

use super::values::value;
use crate::trace::{Branch, Call, Event, Float, Score, Senses, Set, Values};

#[derive(Debug)]
pub(crate) struct Notes<'a> {
    program: &'a Program,
    pub events: Vec<Event>,
    pub calls: Vec<Call>,
    sets: Vec<Set>,
    /// The keys that the call which has just ended its task changed.
    wrote: Values,
}

impl<'a> Notes<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, events: Vec::new(), calls: Vec::new(), sets: Vec::new(), wrote: Values::new() }
    }

    pub fn call(&mut self, task: TaskId, args: &[Word], senses: Option<Senses>, status: Status, mut wrote: Values) {
        let (interface, activity) = (&self.program.interface, Activity::Task(task));
        let args = activity.arguments(interface, args).into_iter();
        let args =
            args.map(|(param, parts)| (param.name.clone(), value(interface, param.ty, |at| parts[usize::from(at)])));
        self.wrote = if status == Status::Running { Values::new() } else { std::mem::take(&mut wrote) };
        let task = activity.name(interface).to_owned();
        self.calls.push(Call { task, after: self.events.len(), args: args.collect(), senses, wrote });
    }

    pub fn set(&mut self, key: Option<KeyId>, senses: Option<Senses>) {
        let key = key.map(|key| self.program.interface.keys[key].name.clone()).unwrap_or_default();
        self.sets.push(Set { key, after: [self.events.len(), self.calls.len()], senses });
    }

    /// Ends the tick. `senses` are those that were read last.
    pub fn sets(&mut self, senses: Option<Senses>) -> Vec<Set> {
        if senses.is_some() {
            self.set(None, senses);
        }
        if self.sets.iter().any(|set| set.senses.is_some()) { std::mem::take(&mut self.sets) } else { Vec::new() }
    }

    /// Notes what the game changed as it was told of the latest abort.
    pub fn aborted(&mut self, changed: Values) {
        if let Some(Event::Abort { wrote, .. }) = self.events.last_mut() {
            *wrote = changed;
        }
    }

    /// `senses` is for a scoring. Without explanations, its scores are those of the eligible.
    pub fn event(&mut self, event: interpret::Event<'_>, senses: Option<Senses>) {
        let program = self.program;
        let task = |activity: Activity| activity.name(&program.interface).to_owned();
        let event = match event {
            interpret::Event::Choose { choice, picked, eligible, explanations, .. } => {
                let branch = Branch {
                    choice: program.choices[choice].name.clone(),
                    picked: picked.map(|picked| program.evaluators[picked.evaluator].name.clone()),
                    target: picked.and_then(|picked| picked.record).map(|record| record.id()),
                };
                let scores = match explanations {
                    [] => eligible.iter().map(|it| self.bare(it)).collect(),
                    _ => explanations.iter().map(|it| self.score(it)).collect(),
                };
                Event::Choose { branch, scores, senses }
            }
            interpret::Event::Start(_, activity) => Event::Start { task: task(activity) },
            interpret::Event::Finish(_, activity, ok) => {
                Event::Finish { task: task(activity), ok, wrote: std::mem::take(&mut self.wrote) }
            }
            interpret::Event::Abort(_, activity) => Event::Abort { task: task(activity), wrote: Values::new() },
        };
        self.events.push(event);
    }

    fn bare(&self, candidate: &Candidate) -> Score {
        let (target, score) = (candidate.record.map(|record| record.id()), Float(candidate.score));
        Score { target, score: Some(score), raw: score, ..self.blank(candidate.evaluator) }
    }

    pub fn blank(&self, evaluator: EvaluatorId) -> Score {
        Score {
            evaluator: self.program.evaluators[evaluator].name.clone(),
            target: None,
            score: None,
            raw: Float(0.0),
            weight: Float(1.0),
            committed: false,
            conditions: Vec::new(),
            pairs: Vec::new(),
            unasked: Vec::new(),
        }
    }

    fn score(&self, explanation: &Explanation) -> Score {
        Score {
            evaluator: self.program.evaluators[explanation.evaluator].name.clone(),
            target: explanation.record.map(|record| record.id()),
            score: explanation.score.map(Float),
            raw: Float(explanation.raw),
            weight: Float(explanation.weight),
            committed: explanation.committed,
            conditions: explanation.conditions.clone(),
            pairs: explanation.pairs.iter().map(|pair| pair.map(Float)).collect(),
            unasked: Vec::new(),
        }
    }
}
