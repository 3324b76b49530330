//! The built-in curves, each as an expression over `Leaf::X`, before the clamp.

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
    Family { name: "falling", params: &[], formula: "1 - x", build: |e, x, _| constant_first(e, Subtract, 1.0, x) },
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
            let total = constant_first(e, Add, 1.0, odds);
            constant_first(e, Divide, 1.0, total)
        },
    },
    Family {
        name: "logit",
        params: &[("mid", 0.5), ("steepness", 10.0)],
        formula: "mid + ln(x / (1 - x)) / steepness",
        build: |e, x, p| {
            let rest = constant_first(e, Subtract, 1.0, x);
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
            let power = constant_first(e, Multiply, -0.5, square);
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
            let angle = constant_first(e, Multiply, std::f32::consts::TAU, turns);
            let sine = e.unary(Unary::Sin, angle);
            let half = constant_first(e, Multiply, 0.5, sine);
            constant_first(e, Add, 0.5, half)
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
            let (square, twice) = (e.binary(Multiply, t, t), constant_first(e, Multiply, 2.0, t));
            let rest = constant_first(e, Subtract, 3.0, twice);
            e.binary(Multiply, square, rest)
        },
    },
];

fn constant_first(exprs: &mut Exprs, binary: Binary, a: f32, b: ExprId) -> ExprId {
    let a = exprs.float(a);
    exprs.binary(binary, a, b)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurveKey {
    pub time: f32,
    pub value: f32,
    pub mode: KeyMode,
}

/// Governs the segment after a key. A cubic segment also uses the next key's `arrive`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyMode {
    Linear,
    Constant,
    /// A tangent that is not given is automatic.
    Cubic {
        arrive: Option<f32>,
        leave: Option<f32>,
    },
}

impl CurveKey {
    /// The slopes with which the curve arrives at and leaves `keys[index]`, by Unreal's rules.
    pub fn tangents(keys: &[CurveKey], index: usize) -> [f32; 2] {
        let key = keys[index];
        let KeyMode::Cubic { arrive, leave } = key.mode else { return [0.0; 2] };
        let automatic = match (index.checked_sub(1).map(|before| keys[before]), keys.get(index + 1)) {
            (Some(before), Some(after)) => {
                ((key.value - before.value) + (after.value - key.value)) / (after.time - before.time).max(1e-4)
            }
            _ => 0.0,
        };
        [arrive.unwrap_or(automatic), leave.unwrap_or(automatic)]
    }
}

impl Exprs {
    /// `args` has a float for each of the family's parameters.
    pub fn family(&mut self, family: &Family, args: &[ExprId]) -> ExprId {
        let x = self.leaf(Kind::Float, Leaf::X);
        (family.build)(self, x, args)
    }

    /// There is at least one key, all numbers are finite, and times rise strictly. Exact at every key.
    pub fn keys(&mut self, keys: &[CurveKey]) -> ExprId {
        let x = self.leaf(Kind::Float, Leaf::X);
        let mut curve = self.float(keys[0].value);
        let (mut lo, mut hi) = (keys[0].value, keys[0].value);
        for (index, key) in keys.iter().enumerate() {
            let segment = self.segment(keys, index, x);
            let reached = constant_first(self, LessOrEqual, key.time, x);
            curve = if key.time <= 0.0 { segment } else { self.select(reached, segment, curve) };

            // A straight segment keeps order, so its ends bound it where it applies.
            let end = keys.get(index + 1).map_or(key.time, |next| next.time);
            let [from, to] = match key.mode {
                KeyMode::Cubic { .. } => [self.bounds(segment).lo, self.bounds(segment).hi],
                _ => [key.time, end].map(|time| self.evaluate(segment, |_| time.into()).float()),
            };
            let [from, to] = if from.is_nan() || to.is_nan() { [f32::NEG_INFINITY, f32::INFINITY] } else { [from, to] };
            (lo, hi) = (lo.min(from).min(to), hi.max(from).max(to));
        }
        self.narrow(curve, lo, hi);
        curve
    }

    fn segment(&mut self, keys: &[CurveKey], index: usize, x: ExprId) -> ExprId {
        let key = keys[index];
        let start = self.float(key.value);
        let Some(next) = keys.get(index + 1) else { return start };
        let width = next.time - key.time;
        let along = self.with(Subtract, x, key.time);
        match key.mode {
            KeyMode::Constant => start,
            KeyMode::Linear => {
                let rise = self.with(Multiply, along, (next.value - key.value) / width);
                self.binary(Add, start, rise)
            }
            KeyMode::Cubic { .. } => {
                let third = 1.0 / 3.0;
                let out = key.value + CurveKey::tangents(keys, index)[1] * width * third;
                let into = next.value - CurveKey::tangents(keys, index + 1)[0] * width * third;
                let share = self.with(Divide, along, width);
                let mut points = [key.value, out, into, next.value].map(|point| self.float(point)).to_vec();
                while points.len() > 1 {
                    points = points.windows(2).map(|ends| self.lerp(ends[0], ends[1], share)).collect();
                }
                points[0]
            }
        }
    }
}
