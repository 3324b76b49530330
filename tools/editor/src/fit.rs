//! Finds a few keys that follow a curve.

use std::collections::BTreeMap;

use serde::Serialize;
use usgraph_compiler::check::{self, Loaded, Loader, Origin};

/// Keys lie on a grid of this many steps, so that their times have four decimals at most.
const STEPS: usize = 10_000;
/// What the fit aims for. Rounding adds a little.
const TOLERANCE: f32 = 0.008;
const MOST_KEYS: usize = 100;

#[derive(Serialize)]
pub struct Fit {
    keys: String,
    /// The most by which the keys differ from the curve.
    error: f32,
}

pub fn keys(curve: impl FnMut(f32) -> f32) -> Fit {
    // The odd samples lie between the grid's points, and only judge the fit.
    let fine = samples(curve);
    let values: Vec<f32> = fine.iter().copied().step_by(2).collect();
    let fits = [straight(&values), smooth(&values)].map(|keys| {
        let text = format!("keys {{ {} }}", keys.join(", "));
        (keys.len(), Fit { error: distance(&text, &fine), keys: text })
    });
    let rank = |(count, fit): &(usize, Fit)| (if fit.error <= 0.01 { 0 } else { (fit.error * 1000.0) as u32 }, *count);
    fits.into_iter().min_by_key(rank).expect("there are two").1
}

fn samples(mut curve: impl FnMut(f32) -> f32) -> Vec<f32> {
    (0..=2 * STEPS)
        .map(|step| curve(step as f32 / (2 * STEPS) as f32))
        .map(|y| if y.is_nan() { 0.0 } else { y })
        .collect()
}

struct NoFiles;

impl Loader for NoFiles {
    fn load(&mut self, _: &Origin, path: &str) -> Result<Loaded, String> {
        Err(format!("there is no {path}"))
    }
}

/// As the compiler computes the keys.
fn distance(keys: &str, wanted: &[f32]) -> f32 {
    let checked = check::check("keys", &format!("curve c = {keys}"), &mut NoFiles);
    let Some(curve) = checked.index.curves.first() else { return 1.0 };
    samples(checked.index.sampler(curve)).iter().zip(wanted).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

fn short(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

fn key(values: &[f32], at: usize, mode: &str) -> String {
    format!("{}: {}{mode}", at as f32 / STEPS as f32, short(values[at]))
}

/// Lines and flat stretches, each as long as it can be. This follows steps and corners.
fn straight(values: &[f32]) -> Vec<String> {
    let (mut keys, mut from) = (Vec::new(), 0);
    while from < STEPS && keys.len() < MOST_KEYS {
        let flat = (from + 1..=STEPS).find(|&to| values[to] != values[from]).unwrap_or(STEPS);
        // The slopes that keep all the points so far within the tolerance.
        let (mut low, mut high, mut line) = (f32::MIN, f32::MAX, from + 1);
        for to in from + 1..=STEPS {
            let (rise, run) = (values[to] - values[from], (to - from) as f32);
            line = if (low..=high).contains(&(rise / run)) { to } else { line };
            (low, high) = (low.max((rise - TOLERANCE) / run), high.min((rise + TOLERANCE) / run));
        }
        let jumps = flat >= line && (values[flat] - values[from]).abs() > TOLERANCE;
        keys.push(key(values, from, if jumps { " constant" } else { "" }));
        from = if jumps { flat } else { line };
    }
    keys.push(key(values, STEPS, ""));
    keys
}

/// Cubics with the curve's own slopes, split where they are furthest from it.
fn smooth(values: &[f32]) -> Vec<String> {
    let slope = |at: usize| {
        let (from, to) = (at.saturating_sub(10), STEPS.min(at + 10));
        ((values[to] - values[from]) * STEPS as f32 / (to - from) as f32 * 100.0).round() / 100.0 + 0.0
    };
    let mut slopes = BTreeMap::from([0, STEPS].map(|at| (at, slope(at))));
    while slopes.len() < MOST_KEYS {
        let misses = slopes.iter().zip(slopes.iter().skip(1)).flat_map(|((&from, leave), (&to, arrive))| {
            let (width, rise) = ((to - from) as f32 / STEPS as f32, values[to] - values[from]);
            (from + 1..to).map(move |at| {
                let t = (at - from) as f32 / (to - from) as f32;
                let bend = t * (1.0 - t) * width * ((1.0 - t) * leave - t * arrive);
                let value = values[from] + rise * t * t * (3.0 - 2.0 * t) + bend;
                ((value.clamp(0.0, 1.0) - values[at]).abs(), at, from, to)
            })
        });
        let Some((_, at, from, to)) = misses.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|miss| miss.0 > TOLERANCE)
        else {
            break;
        };
        // A round time reads better.
        let at = Some((at + 50) / 100 * 100).filter(|round| from < *round && *round < to).unwrap_or(at);
        slopes.insert(at, slope(at));
    }
    slopes.iter().map(|(&at, slope)| key(values, at, &format!(" cubic(arrive: {slope}, leave: {slope})"))).collect()
}
