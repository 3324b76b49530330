//! The `real` workload written by hand, with one scorer an option.

use std::hint::black_box;

use crate::plain::{Inputs, clamp, fast_exp};

/// The raw score of an option. A threat is how near it is, and how weak.
#[inline(always)]
pub fn score(option: usize, inputs: &Inputs, threats: &[[f32; 2]]) -> f32 {
    let i = inputs.map(|input| clamp(input, 0.0, 1.0));
    let (square, root, falling) = (|x: f32| x * x, |x: f32| x.powf(0.4), |x: f32| 1.0 - x);
    let (line, fade) = (|x: f32| 0.5 * x + 0.4, |x: f32| 1.0 - 0.7 * x * x * x);
    let (step, rise) = (|x: f32| if x >= 0.4 { 1.0 } else { 0.3 }, |x: f32| logistic(0.4, 9.0, x));
    let logit = |x: f32| clamp(0.5 + (x / (1.0 - x)).ln() * 0.1, 0.0, 1.0);
    let bell = |x: f32| fast_exp(square(x - 0.5) * (-0.5 / 0.09));
    match option {
        0 => 1.1 * compensated([square(i[2]), line(i[3]), root(i[1]), black_box(1.0)]),
        1 => compensated([keys(i[1]), square(i[7]), step(i[6]), rise(i[3]), logit(i[6])]),
        2 if i[2] > 0.2 => compensated([falling(i[5]), smooth(i[1]), bell(i[5]), root(i[0]), bell(i[0])]),
        3 if i[1] > 0.2 => compensated([keys(i[3]), i[7], line(i[5]), step(i[3])]),
        4 => 1.1 * compensated([fade(i[2]), i[2], i[1], smooth(i[2])]),
        5 if i[6] > 0.2 => compensated([root(i[2]), bell(i[0])]),
        6 if i[6] > 0.2 => 1.1 * compensated([logit(i[0]), smooth(i[3]), fade(i[4])]),
        7 => compensated([step(i[5]), i[7], step(i[2])]),
        8 => compensated([falling(i[1]), line(i[1]), line(i[4]), bell(i[2])]),
        9 => compensated([smooth(i[5]), root(i[3]), rise(i[1]), logit(i[2]), fade(i[1])]),
        10 if i[0] > 0.2 => 1.1 * compensated([bell(i[3]), rise(i[6]), bell(i[6])]),
        11 => compensated([line(i[1]), rise(i[0]), smooth(i[6]), root(i[3]), logit(i[3])]),
        12 if i[5] > 0.2 => 1.1 * compensated([bell(i[3]), smooth(i[4]), smooth(i[1])]),
        13 => compensated([fade(i[1]), logit(i[4]), smooth(i[5])]),
        14 => 1.1 * compensated([root(i[6]), logit(i[6]), root(i[2])]),
        15 => compensated([square(i[7]), rise(i[6]), rise(i[3]), logit(i[0]), step(i[5])]),
        16 => compensated([logit(i[2]), logit(i[4]), step(i[6])]),
        17 => compensated([i[6], fade(i[1]), i[3]]),
        18 => compensated([square(i[7]), step(i[4]), smooth(i[6])]),
        19 if i[0] > 0.2 => 1.1 * compensated([falling(i[4]), i[0]]),
        20 if i[4] > 0.2 => compensated([bell(i[1]), line(i[6]), smooth(i[4])]),
        21 if i[2] > 0.2 => 1.1 * compensated([bell(i[6]), rise(i[2]), square(i[4]), smooth(i[4])]),
        22 if i[7] > 0.2 => 0.9 * compensated([logit(i[7]), falling(i[2]), smooth(i[3]), falling(i[0]), smooth(i[5])]),
        23 if i[0] > 0.2 => 0.9 * compensated([logit(i[4]), keys(i[0]), bell(i[5]), line(i[4]), keys(i[2])]),
        24 => threats.iter().fold(0.0, |best, &[near, weak]| best.max(logistic(0.5, 8.0, near) * (0.6 * weak + 0.1))),
        _ => 0.0,
    }
}

#[inline(always)]
fn compensated<const N: usize>(values: [f32; N]) -> f32 {
    values.iter().map(|v| v + (1.0 - v) * (1.0 - 1.0 / N as f32) * v).product()
}

#[inline(always)]
fn logistic(mid: f32, steepness: f32, x: f32) -> f32 {
    1.0 / (1.0 + fast_exp(steepness * (mid - x)))
}

#[inline(always)]
fn smooth(x: f32) -> f32 {
    let t = clamp((x - 0.1) * (1.0 / 0.7), 0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[inline(always)]
fn keys(x: f32) -> f32 {
    // From `start` to `end` as `t` goes to 1, with these slopes.
    let cubic = |t: f32, start: f32, end: f32, leave: f32, arrive: f32| {
        let rise = end - start;
        start + t * (leave + t * (3.0 * rise - 2.0 * leave - arrive + t * (leave + arrive - 2.0 * rise)))
    };
    if x < 0.4 {
        0.1 + 0.5 * x
    } else if x < 0.8 {
        cubic((x - 0.4) * 2.5, 0.3, 0.9, 0.4, 0.4 * 0.7 / 0.6)
    } else {
        cubic((x - 0.8) * 5.0, 0.9, 1.0, 0.2 * 0.7 / 0.6, 0.0)
    }
}
