//! Scoring without a branch, for a choice that asks the game nothing. One function serves an agent and a lane alike.

use std::collections::BTreeSet;

use super::columns::inputs;
use super::scope::{Scope, scalar};
use super::text::place;
use super::{INLINE, Out};
use crate::code::put;
use crate::expr::{Binary, Op, Unary};
use crate::graph::Pick;
use crate::ids::{ChoiceId, ExprId};
use crate::program::{Choice, Offer};

impl Out<'_> {
    /// The inputs of the choice's kernel, if it can have one.
    pub(super) fn kernel_inputs(&self, id: ChoiceId) -> Option<Vec<ExprId>> {
        let (choice, exprs) = (&self.program.choices[id], &self.program.exprs);
        let pure = choice.pick != Pick::Weighted
            && !self.has_records(id)
            && choice.offers.iter().all(|offer| !exprs.reads(offer.score).senses && !exprs.reads(offer.raw).senses);
        pure.then(|| inputs(exprs, &self.kernel_roots(choice), |_| false))
    }

    pub(super) fn kernel_roots(&self, choice: &Choice) -> Vec<ExprId> {
        let raws = choice.offers.iter().filter(|offer| self.program.evaluators[offer.evaluator].commit);
        choice.offers.iter().map(|offer| offer.score).chain(raws.map(|offer| offer.raw)).collect()
    }

    /// `kernel_N(inputs) -> (index, raw)`.
    pub(super) fn kernel(&mut self, id: ChoiceId, inputs: &[ExprId]) {
        let program = self.program;
        let choice = &program.choices[id];
        let mut scope = Scope::new(program, self.kernel_roots(choice));
        put!(
            self,
            "\n/// The pick of `{}`, and its raw score if it commits.\n{INLINE}\nfn kernel_{}(",
            choice.name,
            id.0
        );
        for &input in inputs {
            put!(self, "v{}: {},", input.0, scalar(program.exprs.kind(input)));
            scope.name(input, format!("v{}", input.0));
        }
        self.lines(") -> (u32, f32) {");
        // The slow operations go first, side by side. With the rest between them the processor cannot see far enough
        // ahead to overlap their waits.
        for id in program.exprs.needed(self.kernel_roots(choice), |id| inputs.binary_search(&id).is_ok()) {
            use {Binary::*, Unary::*};
            if let Op::Unary(Sqrt | Exp2 | Ln | Sin | Cos, _) | Op::Binary(Divide | Pow, ..) = program.exprs.op(id) {
                scope.bind(self, id);
            }
        }
        self.contest(choice, &mut scope);
        self.lines("(index, raw)\n}");
    }

    /// Leaves the winner in `index` and `raw`. Lower ranks go first, so that a later offer takes over by being
    /// eligible; for `first`, so do later evaluators.
    pub(super) fn contest(&mut self, choice: &Choice, scope: &mut Scope<'_>) {
        let program = self.program;
        put!(self, "let (mut index, mut raw) = ({}_u32, 0.0_f32);", choice.evaluators.len());
        let rank_of = |offer: &Offer| program.evaluators[offer.evaluator].rank;
        let mut offers: Vec<&Offer> = choice.offers.iter().collect();
        if choice.pick == Pick::First {
            offers.reverse();
        }
        offers.sort_by_key(|offer| rank_of(offer));
        let mut ranks = BTreeSet::new();
        for offer in offers {
            let evaluator = &program.evaluators[offer.evaluator];
            if ranks.insert(evaluator.rank) {
                self.lines("let mut best = 0.0_f32;");
            }
            put!(self, "\n// {} ({})", evaluator.name, place(&evaluator.line));
            let score = scope.value(self, offer.score);
            put!(
                self,
                "let score: f32 = {score};\nindex = math::select(score > best, {}, index);",
                self.index_of(offer)
            );
            if evaluator.commit {
                let raw = scope.value(self, offer.raw);
                put!(self, "raw = math::select(score > best, {raw}, raw);");
            }
            if choice.pick == Pick::Best {
                self.lines("best = math::at_least(best, score);");
            }
        }
    }
}
