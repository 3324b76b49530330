//! The curve families, each as an expression over `Leaf::X`, before the clamp.

use super::Binary::{Add, Divide, LessOrEqual, Multiply, Subtract};
use super::{Binary, Exprs, Kind, Leaf, Unary};
use crate::ids::ExprId;

pub struct Family {
    pub name: &'static str,
    /// Each with its default.
    pub params: &'static [(&'static str, f32)],
    /// As the manual writes it.
    pub formula: &'static str,
    build: fn(&mut Exprs, ExprId, &[ExprId]) -> ExprId,
}

pub const FAMILIES: &[Family] = &[
    Family { name: "rising", params: &[], formula: "x", build: |_, x, _| x },
    Family { name: "falling", params: &[], formula: "1 - x", build: |e, x, _| e.constant_first(Subtract, 1.0, x) },
    Family {
        name: "linear",
        params: &[("slope", 1.0), ("offset", 0.0)],
        formula: "slope * x + offset",
        build: |e, x, p| {
            let scaled = e.binary(Multiply, p[0], x);
            e.binary(Add, scaled, p[1])
        },
    },
    Family {
        name: "power",
        params: &[("exponent", 2.0)],
        formula: "pow(x, exponent)",
        build: |e, x, p| e.binary(Binary::Pow, x, p[0]),
    },
    Family {
        name: "logistic",
        params: &[("mid", 0.5), ("steepness", 10.0)],
        formula: "1 / (1 + exp(-steepness * (x - mid)))",
        build: |e, x, p| {
            let (slope, offset) = (e.unary(Unary::Negate, p[1]), e.binary(Subtract, x, p[0]));
            let power = e.binary(Multiply, slope, offset);
            let odds = e.exp(power);
            let total = e.constant_first(Add, 1.0, odds);
            e.constant_first(Divide, 1.0, total)
        },
    },
    Family {
        name: "logit",
        params: &[("mid", 0.5), ("steepness", 10.0)],
        formula: "mid + ln(x / (1 - x)) / steepness",
        build: |e, x, p| {
            let rest = e.constant_first(Subtract, 1.0, x);
            let odds = e.binary(Divide, x, rest);
            let log = e.unary(Unary::Ln, odds);
            let scaled = e.binary(Divide, log, p[1]);
            e.binary(Add, p[0], scaled)
        },
    },
    Family {
        name: "bell",
        params: &[("mid", 0.5), ("width", 0.15)],
        formula: "exp(-0.5 * pow((x - mid) / width, 2))",
        build: |e, x, p| {
            let offset = e.binary(Subtract, x, p[0]);
            let widths = e.binary(Divide, offset, p[1]);
            let square = e.binary(Multiply, widths, widths);
            let power = e.constant_first(Multiply, -0.5, square);
            e.exp(power)
        },
    },
    Family {
        name: "sine",
        params: &[("cycles", 1.0), ("phase", 0.0)],
        formula: "0.5 + 0.5 * sin(2π * (cycles * x + phase))",
        build: |e, x, p| {
            let cycles = e.binary(Multiply, p[0], x);
            let turns = e.binary(Add, cycles, p[1]);
            let angle = e.constant_first(Multiply, std::f32::consts::TAU, turns);
            let sine = e.unary(Unary::Sin, angle);
            let half = e.constant_first(Multiply, 0.5, sine);
            e.constant_first(Add, 0.5, half)
        },
    },
    Family {
        name: "step",
        params: &[("at", 0.5)],
        formula: "if x >= at { 1 } else { 0 }",
        build: |e, x, p| {
            let reached = e.binary(LessOrEqual, p[0], x);
            e.indicator(reached)
        },
    },
    Family {
        name: "smoothstep",
        params: &[("from", 0.0), ("to", 1.0)],
        formula: "t * t * (3 - 2 * t), with t = normalize(x, from, to)",
        build: |e, x, p| {
            let t = e.normalize(x, p[0], p[1]);
            let (square, twice) = (e.binary(Multiply, t, t), e.constant_first(Multiply, 2.0, t));
            let rest = e.constant_first(Subtract, 3.0, twice);
            e.binary(Multiply, square, rest)
        },
    },
];

impl Exprs {
    /// `args` has a float for each of the family's parameters.
    pub fn family(&mut self, family: &Family, args: &[ExprId]) -> ExprId {
        let x = self.leaf(Kind::Float, Leaf::X);
        (family.build)(self, x, args)
    }
}
