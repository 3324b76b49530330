//! A `keys` curve as an expression over `Leaf::X`, before the clamp.

use super::Binary::{Add, Divide, LessOrEqual, Multiply, Subtract};
use super::{Exprs, Kind, Leaf};
use crate::ids::ExprId;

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
    /// There is at least one key, all numbers are finite, and times rise strictly. Exact at every key.
    pub fn keys(&mut self, keys: &[CurveKey]) -> ExprId {
        let x = self.leaf(Kind::Float, Leaf::X);
        let mut curve = self.float(keys[0].value);
        let (mut lo, mut hi) = (keys[0].value, keys[0].value);
        for (index, key) in keys.iter().enumerate() {
            let segment = self.segment(keys, index, x);
            let reached = self.constant_first(LessOrEqual, key.time, x);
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
