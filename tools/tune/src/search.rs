//! Looks for numbers that meet the most goals: first near those that are given, then from further and further away.

use usgraph_runtime::random::draw;

use crate::descent::descend;
use crate::problem::{Problem, distance};
use crate::smooth::Blur;
use crate::tidy;

/// From the landscape's outline down to its detail.
pub const STAGES: [Blur; 4] = [
    Blur { width: 0.05, lead: 0.15 },
    Blur { width: 0.01, lead: 0.05 },
    Blur { width: 0.002, lead: 0.015 },
    Blur { width: 0.0003, lead: 0.004 },
];
const EVALUATIONS: usize = 120;
/// No fresh start is made after this many operations.
const WORK: u64 = 60_000_000;

/// `starts` is how many more may follow the one from `given`.
pub fn search(problem: &Problem, given: &[f32], starts: usize, mut seed: u64, tell: &mut dyn FnMut(f32)) -> Vec<f32> {
    let merit = |values: &[f32]| (problem.misses(values), distance(problem.ranges, values));
    let mut best = (merit(given), given.to_vec());
    for start in 0..=starts {
        if best.0.0 == (0, 0) || (start > 1 && problem.work.get() > WORK) {
            break;
        }
        let mut values = if start < 2 { given.to_vec() } else { best.1.clone() };
        if start > 1 {
            for &number in &problem.free {
                let (range, share) = (problem.ranges[number], f64::from(draw(&mut seed)));
                values[number] = range.value(range.offset(values[number]) / 2.0 + 2.0 * share - 1.0);
            }
        }
        for (stage, &blur) in STAGES.iter().enumerate().skip(if start == 0 { 2 } else { 0 }) {
            descend(problem, &problem.free, &mut values, blur, EVALUATIONS);
            tell((problem.work.get() as f32 / (WORK + 6 * EVALUATIONS as u64 * problem.size) as f32).min(1.0));
            let found = merit(&values);
            if stage > 0 && found < best.0 {
                best = (found, values.clone());
            }
        }
        if problem.goals.len() < 50 {
            tidy::mend(problem, &mut best.1);
            best.0 = merit(&best.1);
        }
    }
    let mut values = best.1;
    tidy::mend(problem, &mut values);
    tidy::relax(problem, &mut values);
    tidy::put_back(problem, &mut values);
    tidy::shorten(problem, &mut values);
    values
}
