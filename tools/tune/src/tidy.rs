//! The last steps of a search, which judge by the picks themselves: none of them loses a goal without gaining one.

use crate::descent::descend;
use crate::problem::{Goal, Problem, distance, is_in_order};
use crate::range::Range;
use crate::search::STAGES;

/// The most operations that each of the optional steps may take.
const WORK: u64 = 15_000_000;

/// The nearest short value of one number with which a goal is met, the others being as they are.
pub fn nearest(goal: Goal, values: &[f32], number: usize, ranges: &[Range]) -> Option<f32> {
    let (mut trial, range) = (values.to_vec(), ranges[number]);
    let mut meets = |value| {
        trial[number] = value;
        goal.is_met(&trial) && is_in_order(ranges, &trial)
    };
    let (here, [lo, hi]) = (range.offset(values[number]), range.offsets());
    let steps = std::iter::successors(Some(0.01), |step: &f64| Some(step + (0.3 * step).min(0.1).max(0.05 * step)));
    let mut tries = steps.take_while(|step| *step < hi - lo + 0.1).flat_map(|step| [here + step, here - step]);
    let (mut good, mut bad) = (tries.find(|&offset| meets(range.value(offset)))?.clamp(lo, hi), here);
    for _ in 0..16 {
        let middle = (good + bad) / 2.0;
        *(if meets(range.value(middle)) { &mut good } else { &mut bad }) = middle;
    }
    // Just past the edge, so that the pick does not hang on a tie.
    let past = range.value(good + 0.005 * (good - here).signum());
    (2..=6).flat_map(|digits| range.rounded(past, digits)).find(|&value| meets(value))
}

/// Tries to meet each missed goal by moving one number. That gets over the edges that the smooth loss only nears.
pub fn mend(problem: &Problem, values: &mut [f32]) {
    let (mut misses, limit) = (problem.misses(values), problem.work.get() + WORK);
    let (firm, rest): (Vec<&Goal>, Vec<_>) = problem.goals.iter().partition(|goal| goal.is_firm);
    for goal in firm.into_iter().chain(rest) {
        if goal.is_met(values) || (problem.work.get() > limit && !goal.is_firm) {
            continue;
        }
        let cure = |number: usize| {
            let (range, mut trial) = (problem.ranges[number], values.to_vec());
            trial[number] = nearest(*goal, values, number, problem.ranges)?;
            // One example among many is no reason for a long way.
            let is_near = (range.offset(trial[number]) - range.offset(values[number])).abs() < 0.3;
            let is_worth_it = is_near || goal.is_firm || problem.goals.len() < 50;
            is_worth_it.then(|| ((problem.misses(&trial), distance(problem.ranges, &trial)), trial))
        };
        problem.work.set(problem.work.get() + 100 * (goal.moment.numbers().count() * goal.moment.ops.len()) as u64);
        let best =
            goal.moment.numbers().filter_map(cure).reduce(|best, next| if next.0 < best.0 { next } else { best });
        if let Some(((fewer, _), trial)) = best.filter(|((found, _), _)| *found < misses) {
            values.copy_from_slice(&trial);
            misses = fewer;
        }
    }
}

/// Those that differ from the file, the least first.
fn moved(problem: &Problem, values: &[f32]) -> Vec<usize> {
    let size = |number: &usize| problem.ranges[*number].offset(values[*number]).abs();
    let mut moved: Vec<usize> = (0..values.len()).filter(|&it| values[it] != problem.ranges[it].start).collect();
    moved.sort_by(|a, b| size(a).total_cmp(&size(b)));
    moved
}

/// Takes back the moves that were made for the sake of goals that are missed all the same.
pub fn relax(problem: &Problem, values: &mut [f32]) {
    let met = Problem::new(problem.ranges, problem.goals.iter().copied().filter(|goal| goal.is_met(values)).collect());
    if met.goals.len() < problem.goals.len() {
        let mut trial = values.to_vec();
        STAGES[2..].iter().for_each(|&blur| descend(&met, &moved(problem, &trial), &mut trial, blur, 60));
        let merit = |values: &[f32]| (problem.misses(values), distance(problem.ranges, values));
        if merit(&trial) < merit(values) {
            values.copy_from_slice(&trial);
        }
    }
}

/// Gives each number its old value back if the picks allow, or if the other moved ones can make up for it cheaply.
pub fn put_back(problem: &Problem, values: &mut [f32]) {
    let mut misses = problem.misses(values);
    for refits in [false, true] {
        let limit = problem.work.get() + WORK;
        for number in moved(problem, values) {
            let mut trial = values.to_vec();
            trial[number] = problem.ranges[number].start;
            if refits && problem.work.get() < limit {
                descend(problem, &moved(problem, &trial), &mut trial, STAGES[3], 40);
            }
            let found = problem.misses(&trial);
            if found <= misses && distance(problem.ranges, &trial) <= distance(problem.ranges, values) + 0.1 {
                values.copy_from_slice(&trial);
                misses = found;
            }
        }
    }
    // A number that is twice as far out as it needs to be comes half of the way back.
    for number in moved(problem, values) {
        let range = problem.ranges[number];
        while range.offset(values[number]).abs() > 0.1 {
            let far = values[number];
            values[number] = range.value(range.offset(far) / 2.0);
            if problem.misses(values) > misses {
                values[number] = far;
                break;
            }
        }
    }
}

/// Rounds each moved number to as few digits as the picks allow.
pub fn shorten(problem: &Problem, values: &mut [f32]) {
    let mut misses = problem.misses(values);
    for number in moved(problem, values) {
        let (range, long) = (problem.ranges[number], values[number]);
        let near = |value: &f32| (range.offset(*value) - range.offset(long)).abs() < 0.06;
        for value in (1..=7).flat_map(|digits| range.rounded(long, digits)).filter(near).chain([long]) {
            values[number] = value;
            let found = problem.misses(values);
            if found <= misses {
                misses = found;
                break;
            }
        }
    }
}
