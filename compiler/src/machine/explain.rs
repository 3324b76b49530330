//! A brain's `explain`: every score of the active choices in full.

use super::Builder;
use super::body::Body;
use super::compose::{call, float};
use super::form::{Function, Inline, Report, Statement, Ty, Value};
use crate::expr::Kind;
use crate::ids::ChoiceId;
use crate::program::{Offer, Offered};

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
                if !Vec::is_empty(&arms) {
                    let active = body.declare("active", Ty::INT, self.active_choice(depth));
                    body.switch(active, arms);
                }
            }
        });
        for (id, choice) in program.choices.entries() {
            let function = Function::new(&name(id), &format!("Reports on {}.", self.describe_choice(id)));
            self.define(function.inline(Inline::Never), |body| {
                body.start_scoring();
                for mut offers in choice.offers.chunk_by(|a, b| a.evaluator == b.evaluator) {
                    body.comment(self.describe_evaluator(offers[0].evaluator));
                    if offers[0].kind == Offered::Departed {
                        let departed = offers.split_off(..1).expect("a chunk is not empty");
                        let is_eligible = float(0.0).below(body.bind(departed[0].score));
                        body.when(is_eligible, |body| self.report(body, departed));
                    }
                    let Some(list) = offers[0].each else {
                        self.report(body, offers);
                        continue;
                    };
                    body.visit(list, |body| {
                        let mut shows = self.is_taken(list).negated();
                        if offers.len() > 1 && shows.known().is_none() {
                            shows = shows.or(float(0.0).below(body.bind(offers[0].score)));
                        }
                        body.when(shows, |body| self.report(body, offers));
                    });
                }
            });
        }
    }

    /// `offers` are those of one evaluator, of which at most one is eligible.
    fn report(&self, body: &mut Body, offers: &[Offer]) {
        let evaluator = &self.program.evaluators[offers[0].evaluator];
        let choice = &self.program.choices[evaluator.choice];
        let level = &self.program.levels[choice.level];
        let is_departed = offers[0].kind == Offered::Departed;
        let pairs = evaluator
            .pairs
            .iter()
            .filter(|_| !is_departed)
            .map(|it| (it.input_text.clone(), [it.input, it.value].map(|id| body.bind(id))));
        let pairs = pairs.collect();
        let scores: Vec<Value> = offers.iter().map(|offer| body.bind(offer.score)).collect();
        let score = scores
            .into_iter()
            .rev()
            .fold(float(0.0), |or, it| float(0.0).below(it.clone()).select(Kind::Float, it, or));
        let mut picked = self.read(level.frame).is(self.names.branch(evaluator.branch.frame));
        let mut record = evaluator.each.map(|list| (list, self.record_id(list)));
        if let Some(((_, id), held)) = record.as_mut().zip(level.record) {
            if is_departed {
                *id = Value::Slot(held);
            } else {
                picked = picked.and(Value::Slot(held).is(id.clone()));
            }
        }
        let (names, rank) = ([choice.name.clone(), evaluator.name.clone()], evaluator.rank);
        body.push(Statement::Report(Box::new(Report { names, rank, record, score, picked, pairs })));
    }
}
