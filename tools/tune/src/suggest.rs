//! The smallest edits that would change one pick.

use crate::moment::{Moment, Wanted};
use crate::problem::{Goal, Problem, distance};
use crate::{Edit, Tuner, tidy};

/// The most that are offered.
const OFFERED: usize = 5;

/// One way to get a pick.
#[derive(Clone, Debug)]
pub struct Suggestion {
    /// To be made together.
    pub edits: Vec<Edit>,
    /// Every number, before and after.
    values: [Vec<f32>; 2],
}

impl Suggestion {
    /// Whether another moment would get another pick than it does now.
    pub fn changes(&self, moment: &Moment) -> bool {
        let [before, after] = self.values.each_ref().map(|values| moment.pick(values, &mut Vec::new()));
        before != after
    }
}

impl Tuner<'_> {
    /// The smallest first. Each moves one number, unless it takes several, and none breaks a passing test. There are
    /// none if the pick is already made, or if no numbers can make it.
    pub fn suggest(&mut self, moment: &Moment, wanted: Wanted) -> Vec<Suggestion> {
        let (start, goal) = (self.start(), Goal { moment, wanted, is_firm: false });
        if goal.is_met(&start) {
            return Vec::new();
        }
        let alone = |&number: &usize| {
            let mut values = start.clone();
            values[number] = tidy::nearest(goal, &start, number, &self.ranges)?;
            Some(values)
        };
        let mut ways: Vec<Vec<f32>> = Problem::new(&self.ranges, vec![goal]).free.iter().filter_map(alone).collect();
        ways.sort_by(|a, b| distance(&self.ranges, a).total_cmp(&distance(&self.ranges, b)));
        let passing = self.passing(&start);
        let mut ways: Vec<_> = ways.into_iter().filter(|values| self.keeps(values, &passing)).take(OFFERED).collect();
        if ways.is_empty() {
            ways.extend(Some(self.fit(&[goal], &start, &start, 0, &mut |_| {})).filter(|values| goal.is_met(values)));
        }
        ways.into_iter()
            .map(|values| Suggestion { edits: self.edits(&values), values: [start.clone(), values] })
            .collect()
    }
}
