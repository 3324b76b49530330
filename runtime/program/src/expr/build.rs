//! Makes expressions, dropping the operations that cannot change a result.

use foldhash::{HashMap, HashSet};
use usgraph_runtime::math;

use super::{Binary, Exprs, Kind, Leaf, Op, Unary, Word};
use crate::ids::ExprId;

impl Exprs {
    pub fn word(&mut self, kind: Kind, word: Word) -> ExprId {
        let nan = kind == Kind::Float && word.float().is_nan();
        self.intern(Op::Const(kind, if nan { f32::NAN.into() } else { word }))
    }

    pub fn float(&mut self, value: f32) -> ExprId {
        self.word(Kind::Float, value.into())
    }

    pub fn int(&mut self, value: i32) -> ExprId {
        self.word(Kind::Int, value.into())
    }

    pub fn bool(&mut self, value: bool) -> ExprId {
        self.word(Kind::Bool, value.into())
    }

    pub fn leaf(&mut self, kind: Kind, leaf: Leaf) -> ExprId {
        self.intern(Op::Leaf(kind, leaf))
    }

    pub fn unary(&mut self, unary: Unary, a: ExprId) -> ExprId {
        self.make(Op::Unary(unary, a))
    }

    pub fn binary(&mut self, binary: Binary, a: ExprId, b: ExprId) -> ExprId {
        self.make(Op::Binary(binary, a, b))
    }

    pub fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        self.make(Op::Select(condition, then, otherwise))
    }

    /// `a` and a constant float, in that order.
    pub fn with(&mut self, binary: Binary, a: ExprId, b: f32) -> ExprId {
        let b = self.float(b);
        self.binary(binary, a, b)
    }

    /// A constant float and `b`, in that order.
    pub(super) fn constant_first(&mut self, binary: Binary, a: f32, b: ExprId) -> ExprId {
        let a = self.float(a);
        self.binary(binary, a, b)
    }

    /// Whether all of the conditions hold.
    pub fn all(&mut self, conditions: impl IntoIterator<Item = ExprId>) -> ExprId {
        let always = self.bool(true);
        conditions.into_iter().fold(always, |all, next| self.binary(Binary::And, all, next))
    }

    /// 1 if the condition holds, and otherwise 0.
    pub fn indicator(&mut self, condition: ExprId) -> ExprId {
        let [one, zero] = [1.0, 0.0].map(|value| self.float(value));
        self.select(condition, one, zero)
    }

    /// `hi` wins if it is below `lo`.
    pub fn clamp(&mut self, value: ExprId, lo: ExprId, hi: ExprId) -> ExprId {
        let raised = self.binary(Binary::Max, value, lo);
        self.binary(Binary::Min, raised, hi)
    }

    /// Clamped to [0, 1].
    pub fn unit(&mut self, value: ExprId) -> ExprId {
        let [lo, hi] = [0.0, 1.0].map(|end| self.float(end));
        self.clamp(value, lo, hi)
    }

    pub fn normalize(&mut self, value: ExprId, lo: ExprId, hi: ExprId) -> ExprId {
        let above = self.binary(Binary::Subtract, value, lo);
        let width = self.binary(Binary::Subtract, hi, lo);
        let share = self.binary(Binary::Divide, above, width);
        self.unit(share)
    }

    /// `from + share * (to - from)`.
    pub fn lerp(&mut self, from: ExprId, to: ExprId, share: ExprId) -> ExprId {
        let gap = self.binary(Binary::Subtract, to, from);
        let moved = self.binary(Binary::Multiply, share, gap);
        self.binary(Binary::Add, from, moved)
    }

    /// The steps of `math::exp`, spelt out so that its clamp goes where the bounds make it needless.
    pub fn exp(&mut self, x: ExprId) -> ExprId {
        let scaled = self.with(Binary::Multiply, x, std::f32::consts::LOG2_E);
        let [lo, hi] = math::EXP2_RANGE.map(|end| self.float(end));
        let clamped = self.clamp(scaled, lo, hi);
        self.unary(Unary::Exp2, clamped)
    }

    /// A pair's value: `curve`, which is already clamped, at `input`, which is too. It is NaN if the input is.
    pub fn respond(&mut self, curve: ExprId, input: ExprId) -> ExprId {
        let x = self.leaf(Kind::Float, Leaf::X);
        let value = self.replace(curve, &mut HashMap::from_iter([(x, input)]), |reads| reads.x);
        if !self.bounds(input).nan || self.passes_nan(curve) {
            return value;
        }
        let is_number = self.binary(Binary::Equal, input, input);
        let nan = self.float(f32::NAN);
        let guarded = self.select(is_number, value, nan);
        self.narrow_like(guarded, value);
        guarded
    }

    /// Whether a curve is sure to give NaN for NaN.
    fn passes_nan(&mut self, curve: ExprId) -> bool {
        if let Some(&known) = self.passing_nan.get(&curve) {
            return known;
        }
        // Floats that are then NaN, and comparisons that are then false.
        let mut spoilt = HashSet::default();
        for id in self.needed([curve], |id| !self.reads(id).x) {
            let has = |operand| spoilt.contains(&operand);
            let passes = match self.op(id) {
                Op::Leaf(_, Leaf::X) => true,
                Op::Unary(unary, a) => unary.kind() == Kind::Float && has(a),
                Op::Binary(_, a, b) => self.kind(a) == Kind::Float && (has(a) || has(b)),
                Op::Select(condition, then, otherwise) => has(otherwise) && (has(condition) || has(then)),
                _ => false,
            };
            if passes {
                spoilt.insert(id);
            }
        }
        *self.passing_nan.entry(curve).or_insert(spoilt.contains(&curve))
    }

    pub fn make(&mut self, op: Op) -> ExprId {
        let simpler = match op {
            Op::Const(..) | Op::Leaf(..) => None,
            Op::Unary(unary, a) => match (self.constant(a), self.op(a)) {
                (Some(a), _) => Some(self.word(unary.kind(), unary.apply(a))),
                (_, Op::Unary(Unary::Not, inner)) => Some(inner),
                _ => None,
            },
            Op::Binary(binary, a, b) => self.simpler_binary(binary, a, b),
            Op::Select(condition, then, otherwise) => match self.constant(condition) {
                Some(holds) => Some(if holds.bool() { then } else { otherwise }),
                None => (then == otherwise).then_some(then),
            },
        };
        let id = simpler.unwrap_or_else(|| self.intern(op));
        let bounds = self.bounds(id);
        if self.kind(id) == Kind::Bool && bounds.lo == bounds.hi { self.bool(bounds.lo == 1.0) } else { id }
    }

    fn simpler_binary(&mut self, binary: Binary, a: ExprId, b: ExprId) -> Option<ExprId> {
        let (left, right) = (self.constant(a), self.constant(b));
        if let (Some(left), Some(right)) = (left, right) {
            return Some(self.word(binary.kind(), binary.apply(left, right)));
        }
        let (one, zero) = (Some(Word::from(1.0)), Some(Word(0)));
        let (of_a, of_b) = (self.bounds(a), self.bounds(b));
        match binary {
            Binary::Divide if right == one => Some(a),
            // Not on the right too: a segment whose slope happens to be 1 should keep the shape of the others.
            Binary::Multiply if left == one => Some(b),
            Binary::Subtract if right == zero => Some(a),
            Binary::Min if !of_b.nan && of_a.hi <= of_b.lo => Some(a),
            Binary::Max if !of_b.nan && of_a.lo >= of_b.hi => Some(a),
            Binary::And | Binary::Or if a == b => Some(a),
            Binary::And | Binary::Or if right == Some((binary == Binary::And).into()) => Some(a),
            Binary::And | Binary::Or if left == Some((binary == Binary::And).into()) => Some(b),
            Binary::Pow => self.constant_power(a, right?.float()),
            _ => None,
        }
    }

    /// The steps that `math::pow` takes for this exponent, if they are few.
    fn constant_power(&mut self, base: ExprId, exponent: f32) -> Option<ExprId> {
        if exponent == 0.5 {
            return Some(self.unary(Unary::Sqrt, base));
        }
        if exponent.fract() != 0.0 || exponent == 0.0 || exponent.abs() >= math::SMALL_EXPONENT {
            return None;
        }
        let one = self.float(1.0);
        let (mut product, mut square, mut bits) = (one, base, exponent.abs() as u32);
        while bits != 0 {
            if bits & 1 != 0 {
                product = self.binary(Binary::Multiply, product, square);
            }
            square = self.binary(Binary::Multiply, square, square);
            bits >>= 1;
        }
        Some(if exponent < 0.0 { self.binary(Binary::Divide, one, product) } else { product })
    }
}
