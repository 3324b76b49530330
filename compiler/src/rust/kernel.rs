//! Scoring without a branch, for a choice that asks the game nothing. One function serves an agent and a lane alike.

use super::columns::inputs;
use super::scope::Scope;
use super::text::place;
use super::values::scalar;
use super::{INLINE, Out};
use crate::code::put;
use crate::expr::{Binary, Op, Unary};
use crate::graph::Pick;
use crate::ids::{ChoiceId, ExprId};
use crate::program::{Choice, Program};

/// The inputs of the choice's kernel, if it can have one.
pub(super) fn inputs_of(program: &Program, choice: &Choice) -> Option<Vec<ExprId>> {
    let exprs = &program.exprs;
    let pure = choice.pick != Pick::Weighted
        && !program.has_records(choice)
        && choice.offers.iter().all(|offer| !exprs.reads(offer.score).senses && !exprs.reads(offer.raw).senses);
    pure.then(|| inputs(exprs, &roots(program, choice), |_| false))
}

pub(super) fn roots(program: &Program, choice: &Choice) -> Vec<ExprId> {
    let raws = choice.offers.iter().filter(|offer| program.evaluators[offer.evaluator].commit);
    choice.offers.iter().map(|offer| offer.score).chain(raws.map(|offer| offer.raw)).collect()
}

impl Out<'_> {
    /// `kernel_CHOICE(inputs) -> (index, raw)`.
    pub(super) fn kernel(&mut self, id: ChoiceId, inputs: &[ExprId]) {
        let program = self.program;
        let choice = &program.choices[id];
        let mut scope = Scope::new(program, roots(program, choice));
        let mut params = Vec::new();
        for &input in inputs {
            let name = self.labels.variable(input);
            params.push(format!("{name}: {}", scalar(program.exprs.kind(input))));
            scope.name(input, name);
        }
        put!(self, "\n/// The pick of `{}`, and its raw score if it commits.\n{INLINE}", choice.name);
        put!(self, "fn kernel_{}({}) -> (u32, f32) {{", self.labels.choice(id), params.join(", "));
        // The slow operations go first, side by side. With the rest between them the processor cannot see far enough
        // ahead to overlap their waits.
        for id in program.exprs.needed(roots(program, choice), |id| inputs.binary_search(&id).is_ok()) {
            use {Binary::*, Unary::*};
            if let Op::Unary(Sqrt | Exp2 | Ln | Sin | Cos, _) | Op::Binary(Divide | Pow, ..) = program.exprs.op(id) {
                scope.bind(self, id);
            }
        }
        self.contest(choice, &mut scope);
        self.lines("(index, raw)\n}");
    }

    /// Leaves the winner in `index` and `raw`.
    pub(super) fn contest(&mut self, choice: &Choice, scope: &mut Scope<'_>) {
        let program = self.program;
        put!(self, "let (mut index, mut raw) = ({}_u32, 0.0_f32);", choice.evaluators.len());
        for (turn, offer) in program.contests(choice).into_iter().flat_map(|rivals| rivals.into_iter().enumerate()) {
            let evaluator = &program.evaluators[offer.evaluator];
            if turn == 0 {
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
