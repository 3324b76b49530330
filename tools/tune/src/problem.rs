//! Moments with the picks that they should have, and how well a set of numbers serves them.

use std::cell::Cell;

use crate::moment::{Moment, Wanted};
use crate::range::{GAP, Range};

#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub moment: &'a Moment,
    pub wanted: Wanted,
    /// It comes before all goals that are not.
    pub is_firm: bool,
}

pub struct Problem<'a> {
    pub ranges: &'a [Range],
    pub goals: Vec<Goal<'a>>,
    /// The numbers that bear on a goal.
    pub free: Vec<usize>,
    /// Operations evaluated so far. Limits on effort count these and not time, so that a result can be repeated.
    pub work: Cell<u64>,
    /// The operations of all goals.
    pub size: u64,
}

/// How many firm goals are missed, and how many others.
pub type Misses = (usize, usize);

impl Goal<'_> {
    pub fn is_met(&self, values: &[f32]) -> bool {
        self.wanted.is_met_by(self.moment.pick(values, &mut Vec::with_capacity(self.moment.ops.len())))
    }
}

impl<'a> Problem<'a> {
    pub fn new(ranges: &'a [Range], goals: Vec<Goal<'a>>) -> Self {
        let mut is_free = vec![false; ranges.len()];
        goals.iter().flat_map(|goal| goal.moment.numbers()).for_each(|number| is_free[number] = true);
        let free = (0..ranges.len()).filter(|&number| is_free[number]).collect();
        let size = goals.iter().map(|goal| goal.moment.ops.len() as u64 + 10).sum();
        Self { ranges, goals, free, work: Cell::new(0), size }
    }

    pub fn spend(&self) {
        self.work.set(self.work.get() + self.size);
    }

    pub fn misses(&self, values: &[f32]) -> Misses {
        self.spend();
        if !is_in_order(self.ranges, values) {
            return (usize::MAX, 0);
        }
        let missed = self.goals.iter().filter(|goal| !goal.is_met(values));
        missed.fold((0, 0), |(firm, rest), goal| if goal.is_firm { (firm + 1, rest) } else { (firm, rest + 1) })
    }
}

/// How far the numbers are from those in the file.
pub fn distance(ranges: &[Range], values: &[f32]) -> f64 {
    ranges.iter().zip(values).map(|(range, &value)| range.offset(value).abs()).sum()
}

pub fn is_in_order(ranges: &[Range], values: &[f32]) -> bool {
    ranges.iter().zip(values).all(|(range, value)| range.below.is_none_or(|other| values[other] - value > GAP / 2.0))
}
