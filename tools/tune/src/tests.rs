//! Turns `test` blocks into goals. A test may expect anything, so the pick that would make it pass is found by trial.

use std::collections::VecDeque;
use std::sync::Arc;

use usgraph_compiler::lower::lower;
use usgraph_compiler::play::script::Scoring;
use usgraph_compiler::play::testing;

use crate::moment::{Moment, Wanted};
use crate::problem::{Goal, Problem, distance};
use crate::search::search;
use crate::{Tuner, texts};

/// How many picks are tried for one statement, and how many of them in a row.
const TRIALS: usize = 150;
const DEPTH: usize = 3;
/// How many of a test's scorings are looked at.
const SCORINGS: usize = 100;

/// A test as it runs with some numbers.
#[derive(Clone, Default)]
pub struct Run {
    /// The position of the statement that fails.
    pub failure: Option<usize>,
    pub scorings: Vec<(Moment, Wanted)>,
}

impl Run {
    /// Whether it gets past the statement at which the other fails.
    fn outlasts(&self, other: &Run) -> bool {
        self.failure.is_none_or(|failure| Some(failure) > other.failure)
    }
}

/// Of a choice's scorings in a row with the same inputs and pick, the first and the last stand for all. In a long test
/// the middle makes way for the end.
fn keep(seen: &mut Vec<Scoring>, new: Scoring) {
    let outcome = |it: &Scoring| it.picked.map(|picked| (picked.evaluator, picked.record));
    let is_alike = |&at: &usize| {
        let (old, now) = (&seen[at].world, &new.world);
        outcome(&seen[at]) == outcome(&new)
            && old.keys == now.keys
            && old.factors == now.factors
            && old.lists == now.lists
    };
    let alike: Vec<usize> =
        (0..seen.len()).rev().filter(|&at| seen[at].choice == new.choice).take_while(is_alike).collect();
    match alike[..] {
        [latest, _, ..] => drop(seen.remove(latest)),
        _ if seen.len() == SCORINGS => drop(seen.remove(SCORINGS / 2)),
        _ => {}
    }
    seen.push(new);
}

pub fn goals(scorings: &[(Moment, Wanted)], is_firm: bool) -> impl Iterator<Item = Goal<'_>> {
    scorings.iter().map(move |(moment, wanted)| Goal { moment, wanted: *wanted, is_firm })
}

impl Tuner<'_> {
    /// Runs these tests on the text as it would be written. If that has an error, they all fail.
    pub(crate) fn run(&mut self, values: &[f32], tests: &[usize]) -> Vec<Run> {
        let checked = texts::recheck(self.checked, self.replacements(values));
        let Some(graph) = &checked.graph else { return vec![Run { failure: Some(0), ..Run::default() }; tests.len()] };
        let program = Arc::new(lower(graph, &checked.sources));
        let run = |&test: &usize| {
            let test = &checked.tests[test];
            let mut seen = Vec::new();
            let outcome = testing::run_with(graph, &program, test, Some(&mut |scoring| keep(&mut seen, scoring)));
            let failure =
                outcome.err().map(|failure| test.statements.partition_point(|it| it.span < failure.diagnostic.span()));
            let scoring = |it: &Scoring| {
                let picked =
                    it.picked.map_or(Wanted::NONE, |it| Wanted { evaluator: Some(it.evaluator), record: it.record });
                let mut moment = self.template.moment(&it.brain, &it.world, it.choice, true);
                // A rethink that keeps its pick makes no draw.
                if moment.pick(values, &mut Vec::new()) != picked {
                    moment.draw = None;
                }
                (moment, picked)
            };
            Run { failure, scorings: seen.iter().map(scoring).collect() }
        };
        tests.iter().map(run).collect()
    }

    /// The tests that pass, each with its run.
    pub(crate) fn passing(&mut self, values: &[f32]) -> Vec<(usize, Run)> {
        let all: Vec<usize> = (0..self.checked.tests.len()).collect();
        self.run(values, &all).into_iter().enumerate().filter(|(_, run)| run.failure.is_none()).collect()
    }

    /// The runs, with these numbers, of the tests that passed.
    pub(crate) fn rerun(&mut self, values: &[f32], passing: &[(usize, Run)]) -> Vec<Run> {
        self.run(values, &passing.iter().map(|(test, _)| *test).collect::<Vec<_>>())
    }

    pub(crate) fn keeps(&mut self, values: &[f32], passing: &[(usize, Run)]) -> bool {
        self.rerun(values, passing).iter().all(|run| run.failure.is_none())
    }

    /// Numbers with which this test passes too, if any are found.
    pub(crate) fn repair(&mut self, test: usize, given: &[f32], passing: &[(usize, Run)]) -> Option<Vec<f32>> {
        let mut values = given.to_vec();
        loop {
            let run = self.run(&values, &[test]).remove(0);
            if run.failure.is_none() {
                return Some(values);
            }
            values = self.advance(test, &values, &run, passing)?;
        }
    }

    /// Tries other picks, the latest scoring first, and then other picks in the scorings that those bring about.
    fn advance(&mut self, test: usize, given: &[f32], failed: &Run, passing: &[(usize, Run)]) -> Option<Vec<f32>> {
        let mut pending = VecDeque::from([(Vec::new(), failed.clone(), given.to_vec())]);
        let (mut best, mut trials): (Option<(f64, Vec<f32>)>, _) = (None, 0);
        while let Some((forced, run, start)) = pending.pop_front() {
            let after = run.scorings.iter().rposition(|it| forced.last() == Some(it)).map_or(0, |at| at + 1);
            for (at, (moment, picked)) in run.scorings.iter().enumerate().skip(after).rev() {
                let others = moment.offers.iter().map(|offer| offer.picks).chain([Wanted::NONE]);
                for wanted in others.filter(|other| other != picked && moment.numbers().next().is_some()) {
                    trials += 1;
                    if trials > TRIALS {
                        return best.map(|(_, values)| values);
                    }
                    let forced = [&forced[..], &[(moment.clone(), wanted)]].concat();
                    let kept = passing.iter().flat_map(|(_, run)| goals(&run.scorings, false));
                    let all = goals(&forced, true).chain(goals(&run.scorings[..at], false)).chain(kept);
                    let problem =
                        Problem::new(&self.ranges, all.filter(|it| it.moment.numbers().next().is_some()).collect());
                    let values = search(&problem, &start, 1, 0, &mut |_| {});
                    let size = distance(&self.ranges, &values);
                    if problem.misses(&values).0 > 0 || best.as_ref().is_some_and(|(least, _)| size >= *least) {
                        continue;
                    }
                    let next = self.run(&values, &[test]).remove(0);
                    if next.outlasts(failed) && self.keeps(&values, passing) {
                        best = Some((size, values));
                    } else if next.failure == failed.failure && forced.len() < DEPTH {
                        pending.push_back((forced, next, values));
                    }
                }
            }
            if best.is_some() {
                break;
            }
        }
        best.map(|(_, values)| values)
    }

    /// Meets what it can of `wanted` without breaking a test that passes with the `safe` numbers.
    pub(crate) fn fit(
        &mut self,
        wanted: &[Goal],
        given: &[f32],
        safe: &[f32],
        seed: u64,
        tell: &mut dyn FnMut(f32),
    ) -> Vec<f32> {
        let passing = self.passing(safe);
        let (mut firm, mut values) = (Vec::<Goal>::new(), given.to_vec());
        for round in 0.. {
            let problem = Problem::new(&self.ranges, [wanted, &firm].concat());
            // Numbers that have been fitted before need no fresh starts.
            values = search(&problem, &values, if values == safe { 8 } else { 1 }, seed, tell);
            if problem.misses(&values).0 > 0 {
                values = search(&problem, safe, 1, seed, tell);
            }
            let runs = self.rerun(&values, &passing);
            let broken = passing.iter().zip(&runs).filter(|(_, run)| run.failure.is_some());
            if broken.clone().next().is_none() {
                return values;
            }
            // Only the picks that a broken test turns out to need are held.
            let known = firm.len();
            for ((_, good), _) in broken {
                let is_new = |goal: &Goal| !firm.iter().any(|it| std::ptr::eq(it.moment, goal.moment));
                let lost: Vec<_> =
                    goals(&good.scorings, true).filter(|goal| !goal.is_met(&values) && is_new(goal)).collect();
                firm.extend(&lost[..if round < 3 { lost.len().min(1) } else { lost.len() }]);
            }
            if firm.len() == known || round == 8 {
                break;
            }
        }
        // No pick explains the failure, as when it hangs on a score that `commit` holds. So go only part of the way.
        let part = |share: f32| {
            let between = |((range, &from), &to): ((&crate::range::Range, &f32), &f32)| {
                if from == to { from } else { range.rounded(from + share * (to - from), 2).next().unwrap_or(from) }
            };
            self.ranges.iter().zip(safe).zip(&values).map(between).collect::<Vec<f32>>()
        };
        let mut parts: Vec<_> = [0.9, 0.75, 0.5, 0.25].map(part).into();
        parts.retain(|values| self.keeps(values, &passing));
        let problem = Problem::new(&self.ranges, wanted.to_vec());
        [safe.to_vec()].into_iter().chain(parts).min_by_key(|values| problem.misses(values)).expect("one is there")
    }
}
