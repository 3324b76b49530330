//! Interval arithmetic. Rounding keeps order, so computing the ends in `f32` bounds the basic operations exactly;
//! the approximated functions get a margin.

use usgraph_runtime::math;

use super::{Binary, Kind, Leaf, Op, Reading, Unary};
use crate::ids::ExprId;

const INF: f32 = f32::INFINITY;
/// Well above the relative error of `exp2`, `ln` and `pow`.
pub(super) const MARGIN: f32 = 1e-4;

/// Every value that is not NaN lies from `lo` to `hi`. A bool counts as 0 or 1, and an int as its nearest float.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    pub lo: f32,
    pub hi: f32,
    /// Whether the value may be NaN.
    pub nan: bool,
}

impl Bounds {
    pub const ANY: Bounds = Bounds { lo: -INF, hi: INF, nan: true };

    pub fn new(lo: f32, hi: f32, nan: bool) -> Self {
        if lo <= hi { Self { lo, hi, nan } } else { Self::ANY }
    }

    fn truth(may_fail: bool, may_hold: bool) -> Self {
        Self::new(f32::from(!may_fail), f32::from(may_hold || !may_fail), false)
    }

    pub fn has(self, value: f32) -> bool {
        if value.is_nan() { self.nan } else { self.lo <= value && value <= self.hi }
    }

    fn infinite(self) -> bool {
        self.lo == -INF || self.hi == INF
    }

    /// The bounds of an operation, given those of its operands.
    pub fn of(op: Op, operand: impl Fn(ExprId) -> Bounds) -> Self {
        match op {
            Op::Const(Kind::Float, word) => Self::new(word.float(), word.float(), false),
            Op::Const(Kind::Int | Kind::Bool, word) => Self::new(word.int() as f32, word.int() as f32, false),
            Op::Const(kind, _) => Self::of_kind(kind),
            Op::Leaf(Kind::Float, Leaf::History { .. } | Leaf::Age(_) | Leaf::Peek(_) | Leaf::Best(_)) => {
                Self::new(0.0, INF, false)
            }
            Op::Leaf(_, Leaf::Slot(_, Reading::Seconds | Reading::SecondsSince)) => Self::new(0.0, INF, false),
            Op::Leaf(_, Leaf::X) => Self::new(0.0, 1.0, true),
            Op::Leaf(_, Leaf::Draw(_)) => Self::new(0.0, 1.0, false),
            Op::Leaf(_, Leaf::Count(_)) => Self::new(0.0, i32::MAX as f32, false),
            Op::Leaf(kind, _) => Self::of_kind(kind),
            Op::Unary(unary, a) => Self::unary(unary, operand(a)),
            Op::Binary(Binary::Multiply, a, b) if a == b => {
                let size = Self::unary(Unary::Abs, operand(a));
                Self::new(size.lo * size.lo, size.hi * size.hi, size.nan)
            }
            Op::Binary(binary, a, b) => Self::binary(binary, operand(a), operand(b)),
            Op::Select(condition, then, otherwise) => match (operand(condition), operand(then), operand(otherwise)) {
                (condition, then, _) if condition.lo == 1.0 => then,
                (condition, _, otherwise) if condition.hi == 0.0 => otherwise,
                (_, a, b) => Self::new(a.lo.min(b.lo), a.hi.max(b.hi), a.nan || b.nan),
            },
        }
    }

    fn of_kind(kind: Kind) -> Self {
        match kind {
            Kind::Float | Kind::Entity => Self::ANY,
            Kind::Int => Self::new(i32::MIN as f32, i32::MAX as f32, false),
            Kind::Bool => Self::truth(true, true),
        }
    }

    fn unary(unary: Unary, a: Bounds) -> Self {
        match unary {
            Unary::Negate => Self::new(-a.hi, -a.lo, a.nan),
            Unary::Abs => Self::new(a.lo.max(-a.hi).max(0.0), a.hi.max(-a.lo), a.nan),
            Unary::Floor => Self::new(math::floor(a.lo), math::floor(a.hi), a.nan),
            Unary::Sqrt => Self::new(math::sqrt(a.lo.max(0.0)), math::sqrt(a.hi.max(0.0)), a.nan || a.lo < 0.0),
            Unary::Exp2 => {
                let [lo, hi] = [a.lo, a.hi].map(|end| math::exp2(end.clamp(math::EXP2_RANGE[0], math::EXP2_RANGE[1])));
                // Up to 0, a polynomial of at most 1.42 meets a scale of at most a half, or is itself at most 1.
                let ceiling = if a.hi <= 0.0 { 1.0 } else { INF };
                Self::new(lo * (1.0 - MARGIN), (hi * (1.0 + MARGIN)).min(ceiling), a.nan)
            }
            Unary::Ln => {
                let [lo, hi] = [a.lo, a.hi].map(|end| math::ln(end.max(0.0)));
                let margin = |end: f32| MARGIN.copysign(end);
                Self::new(lo * (1.0 - margin(lo)), hi * (1.0 + margin(hi)), a.nan || a.lo < 0.0)
            }
            Unary::Sin | Unary::Cos => Self::new(-1.0, 1.0, a.nan || a.infinite()),
            Unary::Not => Self::new(1.0 - a.hi, 1.0 - a.lo, false),
            Unary::ToFloat => a,
            Unary::ToInt => Self::of_kind(Kind::Int),
        }
    }

    fn binary(binary: Binary, a: Bounds, b: Bounds) -> Self {
        let nan = a.nan || b.nan;
        // A corner that is NaN is 0 times infinity or infinity over infinity; the values beside it reach 0.
        let corners = |apply: fn(f32, f32) -> f32, nan: bool| {
            let ends = [apply(a.lo, b.lo), apply(a.lo, b.hi), apply(a.hi, b.lo), apply(a.hi, b.hi)];
            let ends = ends.map(|end| if end.is_nan() { 0.0 } else { end });
            Self::new(ends.into_iter().fold(INF, f32::min), ends.into_iter().fold(-INF, f32::max), nan)
        };
        match binary {
            Binary::Add => Self::new(a.lo + b.lo, a.hi + b.hi, nan || (a.infinite() && b.infinite())),
            Binary::Subtract => Self::new(a.lo - b.hi, a.hi - b.lo, nan || (a.infinite() && b.infinite())),
            Binary::Multiply => {
                corners(|a, b| a * b, nan || (a.has(0.0) && b.infinite()) || (b.has(0.0) && a.infinite()))
            }
            Binary::Divide if b.has(0.0) => Self::ANY,
            Binary::Divide => corners(|a, b| a / b, nan || (a.infinite() && b.infinite())),
            Binary::Min => Self::new(a.lo.min(b.lo), a.hi.min(b.hi), nan),
            Binary::Max => Self::new(a.lo.max(b.lo), a.hi.max(b.hi), nan),
            Binary::Pow if a.lo >= 0.0 && b.lo > 0.0 && b.hi < 100.0 => {
                // Below the normal floats the ways of computing a power differ by more than the margin.
                let ends = corners(math::pow, nan);
                let lo = if ends.lo < 1e-30 { 0.0 } else { ends.lo.min(1e30) * (1.0 - MARGIN) };
                let hi = if ends.hi > 1e30 { INF } else { ends.hi.max(1e-30) * (1.0 + MARGIN) };
                Self::new(lo, if a.hi <= 1.0 { hi.min(1.0) } else { hi }, nan)
            }
            Binary::Pow => Self::ANY,
            Binary::Less => Self::truth(nan || a.hi >= b.lo, a.lo < b.hi),
            Binary::LessOrEqual => Self::truth(nan || a.hi > b.lo, a.lo <= b.hi),
            Binary::Equal => Self::truth(nan || a.lo < b.hi || b.lo < a.hi, a.lo <= b.hi && b.lo <= a.hi),
            Binary::And => Self::new(a.lo.min(b.lo), a.hi.min(b.hi), false),
            Binary::Or => Self::new(a.lo.max(b.lo), a.hi.max(b.hi), false),
            _ => Self::of_kind(binary.kind()),
        }
    }
}
