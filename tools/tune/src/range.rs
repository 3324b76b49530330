//! How far a number may go, and what counts as a small move for it.

/// The least room between the two ends of a `smoothstep`.
pub const GAP: f32 = 0.02;

/// A move is measured in units in which 1 is a large change: a factor of e, or a third of a curve's width.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub start: f32,
    pub ends: [f32; 2],
    /// The position of a number that it must stay below, as `from` does `to`, or the curve would turn over.
    pub below: Option<usize>,
    /// None for a number that moves by factors.
    unit: Option<f64>,
}

impl Range {
    /// For the argument of a curve family, a `weight` or a `key`, or with any other role for a part of a formula. The
    /// range holds `start`, and a number whose sign gives a curve its direction keeps that sign.
    pub fn of(role: &str, start: f32) -> Self {
        let size = start.abs();
        let signed = |[lo, hi]: [f32; 2]| if start < 0.0 { [-hi, -lo] } else { [lo, hi] };
        let by_factors = |ends| (signed(ends), None);
        let ([lo, hi], unit) = match role {
            "mid" | "at" | "phase" | "key" => ([0.0, 1.0], Some(0.3)),
            "from" => ([0.0, 1.0 - GAP], Some(0.3)),
            "to" => ([GAP, 1.0], Some(0.3)),
            "offset" => ([-2.0, 2.0], Some(0.3)),
            "slope" => (signed([0.0, 10.0]), Some(f64::from(size).max(1.0) / 2.0)),
            _ if start == 0.0 => ([0.0, 1.0], Some(0.3)),
            "weight" => by_factors([0.01_f32.min(size / 10.0), 10_f32.max(size * 4.0)]),
            "steepness" => by_factors([1.0, 100.0]),
            "exponent" => by_factors([0.1, 10.0]),
            "width" => by_factors([0.02, 1.0]),
            "cycles" => by_factors([size / 2.0, size * 2.0]),
            _ => (signed([0.0, 2_f32.max(size * 4.0)]), Some(f64::from(size).max(0.3))),
        };
        Self { start, ends: [lo.min(start), hi.max(start)], below: None, unit }
    }

    pub fn offset(self, value: f32) -> f64 {
        let (value, start) = (f64::from(value), f64::from(self.start));
        self.unit.map_or_else(|| (value / start).ln(), |unit| (value - start) / unit)
    }

    pub fn offsets(self) -> [f64; 2] {
        let [a, b] = self.ends.map(|end| self.offset(end));
        [a.min(b), a.max(b)]
    }

    /// The value at an offset, and its slope there.
    pub fn at(self, offset: f64) -> (f64, f64) {
        let start = f64::from(self.start);
        self.unit.map_or_else(|| (start * offset.exp(), start * offset.exp()), |unit| (start + offset * unit, unit))
    }

    pub fn value(self, offset: f64) -> f32 {
        (self.at(offset).0 as f32).clamp(self.ends[0], self.ends[1])
    }

    /// The two values of so many digits on either side of `value`, the nearer first.
    pub fn rounded(self, value: f32, digits: i32) -> impl Iterator<Item = f32> {
        let size = if self.unit.is_some() { value.abs().max(0.1) } else { value.abs() };
        let scale = 10_f64.powi(digits - 1 - (f64::from(size) * 1.000_001).log10().floor() as i32);
        let exact = f64::from(value) * scale;
        let other = if exact.round() > exact { exact.floor() } else { exact.ceil() };
        let values = [exact.round(), other].map(|whole| (whole / scale) as f32 + 0.0);
        values.into_iter().filter(move |value| (self.ends[0]..=self.ends[1]).contains(value))
    }
}
