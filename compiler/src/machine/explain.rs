//! A brain's `explain`: every score of the active choices in full.

use super::Builder;
use super::body::Body;
use super::compose::{call, float};
use super::form::{Function, Inline, Report, Statement, Value};
use crate::expr::Kind;
use crate::ids::ChoiceId;
use crate::program::Offer;

impl Builder<'_> {
    pub(super) fn explain(&self) {
        let program = self.program;
        let name = |id: ChoiceId| format!("explain_{}", self.names.choices[id]);
        self.define(Function::new("explain", "Reports every score of the active choices.").entry(), |body| {
            for (depth, choices) in self.levels.iter().enumerate() {
                let scored = choices.iter().filter(|&&id| !program.choices[id].offers.is_empty());
                let arms =
                    scored.map(|&id| body.arm(None, vec![self.names.choice(id)], |body| body.run(call(&name(id), []))));
                let arms = arms.collect();
                body.switch(self.active_choice(depth), arms);
            }
        });
        for (id, choice) in program.choices.entries() {
            let function = Function::new(&name(id), &format!("Reports on {}.", self.describe_choice(id)));
            self.define(function.inline(Inline::Never), |body| {
                body.start_scoring();
                for offers in choice.offers.chunk_by(|a, b| a.evaluator == b.evaluator) {
                    body.comment(self.describe_evaluator(offers[0].evaluator));
                    match program.evaluators[offers[0].evaluator].each {
                        None => self.report(body, offers),
                        Some(list) => body.visit(list, |body| self.report(body, offers)),
                    }
                }
            });
        }
    }

    /// `offers` are those of one evaluator, of which at most one is eligible.
    fn report(&self, body: &mut Body, offers: &[Offer]) {
        let evaluator = &self.program.evaluators[offers[0].evaluator];
        let choice = &self.program.choices[evaluator.choice];
        let level = &self.program.levels[choice.level];
        let pairs =
            evaluator.pairs.iter().map(|it| (it.input_text.clone(), [it.input, it.value].map(|id| body.bind(id))));
        let pairs = pairs.collect();
        let scores: Vec<Value> = offers.iter().map(|offer| body.bind(offer.score)).collect();
        let score = scores
            .into_iter()
            .rev()
            .fold(float(0.0), |or, it| float(0.0).below(it.clone()).select(Kind::Float, it, or));
        let mut picked = self.read(level.frame).is(self.names.branch(evaluator.branch.frame));
        if let Some((list, record)) = evaluator.each.zip(level.record) {
            picked = picked.and(Value::Slot(record).is(Value::RecordId(list)));
        }
        let names = [choice.name.clone(), evaluator.name.clone()];
        body.push(Statement::Report(Box::new(Report {
            names,
            rank: evaluator.rank,
            list: evaluator.each,
            score,
            picked,
            pairs,
        })));
    }
}
