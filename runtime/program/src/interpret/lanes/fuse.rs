//! Makes one instruction of several operations, to spare their trips through memory. Each still rounds by itself.

use super::instruction::Operation;
use crate::expr::Binary::{self, Add, Divide, Less, LessOrEqual, Max, Min, Multiply, Subtract};
use crate::expr::{Op, Unary};
use crate::ids::ExprId;

pub struct Fused {
    /// The values that vanish into it.
    pub inner: Vec<ExprId>,
    pub operation: Operation,
    pub operands: Vec<ExprId>,
}

/// `private` gives the operation of a value that nothing else uses.
pub fn fuse(outer: Op, private: impl Fn(ExprId) -> Option<Op>) -> Option<Fused> {
    let of = |wanted: Binary, id| match private(id)? {
        Op::Binary(binary, a, b) if binary == wanted => Some((a, b)),
        _ => None,
    };
    let fused = |inner: &[ExprId], operation, operands: &[ExprId]| Fused {
        inner: inner.into(),
        operation,
        operands: operands.into(),
    };
    let exponent = |power, scale| {
        let (slope, offset) = of(Multiply, power)?;
        let (x, mid) = of(Subtract, offset)?;
        Some(fused(&[power, offset], Operation::Exponent, &[x, mid, slope, scale]))
    };
    let logistic = |above, total| {
        let (one, odds) = of(Add, total)?;
        let Op::Unary(Unary::Exp2, power) = private(odds)? else { return None };
        Some(fused(&[total, odds], Operation::Logistic, &[above, one, power]))
    };
    let line = |raised, hi| {
        let (sum, lo) = of(Max, raised)?;
        let (scaled, offset) = of(Add, sum)?;
        let (slope, x) = of(Multiply, scaled)?;
        Some(fused(&[raised, sum, scaled], Operation::ClampedLine, &[slope, x, offset, lo, hi]))
    };
    let segment = |test, then, otherwise| {
        let ((time, x), (start, rise)) = (of(LessOrEqual, test)?, of(Add, then)?);
        let (along, slope) = of(Multiply, rise)?;
        let operands = [time, x, start, slope, otherwise];
        (of(Subtract, along)? == (x, time)).then(|| fused(&[test, then, rise, along], Operation::Segment, &operands))
    };
    let both = |second, inner, other| match (private(inner)?, second) {
        (Op::Binary(first @ Multiply, a, b), Add | Multiply)
        | (Op::Binary(first @ Subtract, a, b), Multiply)
        | (Op::Binary(first @ Max, a, b), Min) => Some(fused(&[inner], Operation::Both(first, second), &[a, b, other])),
        _ => None,
    };
    let either = |second, a, b| both(second, a, b).or_else(|| both(second, b, a));
    match outer {
        Op::Binary(Add, a, b) => either(Add, a, b),
        Op::Binary(Multiply, a, b) => exponent(a, b).or_else(|| either(Multiply, a, b)),
        Op::Binary(Divide, a, b) => logistic(a, b),
        Op::Binary(Min, a, b) => line(a, b).or_else(|| both(Min, a, b)),
        Op::Select(test, then, otherwise) => segment(test, then, otherwise).or_else(|| match private(test)? {
            Op::Binary(by @ (Less | LessOrEqual), a, b) => {
                Some(fused(&[test], Operation::SelectBy(by), &[a, b, then, otherwise]))
            }
            _ => None,
        }),
        _ => None,
    }
}
