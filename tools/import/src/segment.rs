//! A curve as a run of segments, the form in which it can be repeated, mirrored and scaled.

use crate::curve::{Key, Mode, Tangent};
use crate::{MAX_KEYS, Result};

/// How far the straight pieces that replace a weighted segment may stray, as a share of its values' size.
pub const TOLERANCE: f64 = 0.001;

/// It applies from its start up to, but not at, its end. So the next may start at another value.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub mode: Mode,
    pub times: [f64; 2],
    pub values: [f64; 2],
    /// Only a cubic segment has them.
    pub slopes: [f64; 2],
}

impl Segment {
    pub fn line(times: [f64; 2], values: [f64; 2]) -> Self {
        Self { mode: Mode::Linear, times, values, slopes: [0.0; 2] }
    }

    pub fn flat(times: [f64; 2], value: f64) -> Self {
        Self { mode: Mode::Constant, ..Self::line(times, [value; 2]) }
    }

    pub fn at(&self, share: f64) -> f64 {
        let ([from, to], third) = (self.values, (self.times[1] - self.times[0]) / 3.0);
        match self.mode {
            Mode::Cubic => bezier([from, from + self.slopes[0] * third, to - self.slopes[1] * third, to], share),
            _ => from + share * (to - from),
        }
    }

    /// With each time and each value multiplied by a first number, and a second added. A negative scale of time mirrors.
    pub fn mapped(self, [time_scale, time_shift]: [f64; 2], [value_scale, value_shift]: [f64; 2]) -> Self {
        let mut mapped = Self {
            mode: self.mode,
            times: self.times.map(|time| time * time_scale + time_shift),
            values: self.values.map(|value| value * value_scale + value_shift),
            slopes: self.slopes.map(|slope| slope * value_scale / time_scale),
        };
        if time_scale < 0.0 {
            [&mut mapped.times, &mut mapped.values, &mut mapped.slopes].into_iter().for_each(|ends| ends.reverse());
        }
        mapped
    }
}

/// The smallest step in time that a 32-bit input can still tell.
pub fn instant(time: f64) -> f64 {
    time.abs().max(0.5) * f64::from(f32::EPSILON)
}

fn bezier([a, b, c, d]: [f64; 4], share: f64) -> f64 {
    let rest = 1.0 - share;
    rest * rest * (rest * a + 3.0 * share * b) + share * share * (3.0 * rest * c + share * d)
}

/// The segments between keys that are in order, and whether a weighted one had to be replaced.
pub fn between(keys: &[Key]) -> Result<(Vec<Segment>, bool)> {
    let slope = |index: usize, tangent: Tangent| {
        tangent.slope.unwrap_or_else(|| match (index.checked_sub(1).map(|before| keys[before]), keys.get(index + 1)) {
            (Some(before), Some(after)) if keys[index].mode == Mode::Cubic => {
                (after.value - before.value) / (after.time - before.time).max(1e-4)
            }
            _ => 0.0,
        })
    };
    let (mut segments, mut is_approximate) = (Vec::new(), false);
    for (index, pair) in keys.windows(2).enumerate().filter(|(_, pair)| pair[0].time < pair[1].time) {
        let (left, right) = (pair[0], pair[1]);
        let line = Segment::line([left.time, right.time], [left.value, right.value]);
        let cubic =
            Segment { mode: Mode::Cubic, slopes: [slope(index, left.leave), slope(index + 1, right.arrive)], ..line };
        match (left.mode, [left.leave.weight, right.arrive.weight]) {
            (Mode::Linear, _) => segments.push(line),
            (Mode::Constant, _) => segments.push(Segment::flat(line.times, left.value)),
            (Mode::Cubic, [None, None]) => segments.push(cubic),
            (Mode::Cubic, weights) => {
                Weighted::new(cubic, weights).flatten(line, 0, &mut segments);
                is_approximate = true;
            }
        }
        if segments.len() > MAX_KEYS {
            return Err(crate::write::too_many_keys());
        }
    }
    Ok((segments, is_approximate))
}

/// A segment whose handles have lengths of their own, so that time too runs along a Bézier curve.
struct Weighted {
    times: [f64; 4],
    values: [f64; 4],
}

impl Weighted {
    fn new(Segment { times, values, slopes, .. }: Segment, weights: [Option<f64>; 2]) -> Self {
        let reach =
            |end: usize| weights[end].map_or((times[1] - times[0]) / 3.0, |weight| weight / slopes[end].hypot(1.0));
        let (out, back) = (reach(0), reach(1));
        Self {
            times: [times[0], times[0] + out, times[1] - back, times[1]],
            values: [values[0], values[0] + out * slopes[0], values[1] - back * slopes[1], values[1]],
        }
    }

    /// Where long handles make the curve pass a time more than once, Unreal takes the last pass.
    fn at(&self, time: f64) -> f64 {
        const STEPS: u8 = 32;
        let is_early = |share: f64| bezier(self.times, share) <= time;
        let mut step = 1.0 / f64::from(STEPS);
        let mut share =
            (0..STEPS).rev().map(|index| f64::from(index) * step).find(|share| is_early(*share)).unwrap_or(0.0);
        for _ in 0..24 {
            step /= 2.0;
            share += if is_early(share + step) { step } else { 0.0 };
        }
        bezier(self.values, share)
    }

    fn flatten(&self, line: Segment, depth: u8, segments: &mut Vec<Segment>) {
        let time = |share: f64| line.times[0] + share * (line.times[1] - line.times[0]);
        // Half the tolerance, since the worst place may lie between the probes.
        let allowed = self.values[0].abs().max(self.values[3].abs()).max(1.0) * TOLERANCE / 2.0;
        let strays = |share: f64| (self.at(time(share)) - line.at(share)).abs() > allowed;
        if depth == 20 || segments.len() > MAX_KEYS || ![0.5, 0.25, 0.75, 0.1, 0.9].into_iter().any(strays) {
            return segments.push(line);
        }
        let (middle, value) = (time(0.5), self.at(time(0.5)));
        self.flatten(Segment::line([line.times[0], middle], [line.values[0], value]), depth + 1, segments);
        self.flatten(Segment::line([middle, line.times[1]], [value, line.values[1]]), depth + 1, segments);
    }
}
