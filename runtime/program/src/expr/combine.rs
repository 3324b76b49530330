//! The rules that combine an evaluator's pairs.

use super::bounds::MARGIN;
use super::{Binary, Exprs};
use crate::ids::ExprId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    Product,
    Compensated,
    Geometric,
    Mean,
    Sum,
    Min,
    Max,
}

impl Combine {
    pub const NAMES: [(&str, Combine); 7] = [
        ("product", Combine::Product),
        ("compensated", Combine::Compensated),
        ("geometric", Combine::Geometric),
        ("mean", Combine::Mean),
        ("sum", Combine::Sum),
        ("min", Combine::Min),
        ("max", Combine::Max),
    ];
}

impl Exprs {
    /// `weight * combined`, which is NaN if any value is.
    pub fn raw(&mut self, weight: ExprId, combine: Combine, values: &[ExprId]) -> ExprId {
        let terms = self.terms(combine, values);
        let combined = self.gather(combine, &terms);
        self.binary(Binary::Multiply, weight, combined)
    }

    /// At least `raw` wherever that is above 0, without reading the weight or the values that `unknown` names.
    pub fn raw_ceiling(
        &mut self,
        weight: ExprId,
        combine: Combine,
        values: &[ExprId],
        unknown: impl Fn(ExprId) -> bool,
    ) -> ExprId {
        let mut terms = self.terms(combine, values);
        for (term, _) in terms.iter_mut().zip(values).filter(|(_, value)| unknown(**value)) {
            *term = self.float(self.bounds(*term).hi);
        }
        let mut combined = self.gather(combine, &terms);
        if combine == Combine::Geometric {
            // Every other rule keeps order exactly; `pow` only nearly does.
            combined = self.with(Binary::Multiply, combined, 1.0 + MARGIN);
        }
        let weight = if unknown(weight) { self.float(self.bounds(weight).hi) } else { weight };
        self.binary(Binary::Multiply, weight, combined)
    }

    fn terms(&mut self, combine: Combine, values: &[ExprId]) -> Vec<ExprId> {
        if combine != Combine::Compensated {
            return values.to_vec();
        }
        let one = self.float(1.0);
        let share = 1.0 - 1.0 / values.len() as f32;
        let compensate = |&value: &ExprId| {
            let missing = self.binary(Binary::Subtract, one, value);
            let part = self.with(Binary::Multiply, missing, share);
            let lift = self.binary(Binary::Multiply, part, value);
            self.binary(Binary::Add, value, lift)
        };
        values.iter().map(compensate).collect()
    }

    fn gather(&mut self, combine: Combine, terms: &[ExprId]) -> ExprId {
        let binary = match combine {
            Combine::Product | Combine::Compensated | Combine::Geometric => Binary::Multiply,
            Combine::Mean | Combine::Sum => Binary::Add,
            Combine::Min => Binary::Min,
            Combine::Max => Binary::Max,
        };
        let Some(all) = terms.iter().copied().reduce(|all, next| self.binary(binary, all, next)) else {
            return self.float(1.0);
        };
        let count = terms.len() as f32;
        match combine {
            Combine::Geometric => self.with(Binary::Pow, all, 1.0 / count),
            Combine::Mean => self.with(Binary::Divide, all, count),
            _ => all,
        }
    }
}
