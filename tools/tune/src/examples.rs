//! Tuning by tests and examples, and the account of it.

use std::collections::HashMap;
use std::sync::Arc;

use usgraph_compiler::check::Checked;
use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::{ChoiceId, ListId};
use usgraph_compiler::lower::lower;
use usgraph_compiler::play::explain::Explainer;
use usgraph_compiler::play::script::World;
use usgraph_runtime::random::draw;

use crate::moment::{Moment, Wanted};
use crate::problem::{Goal, Problem};
use crate::search::search;
use crate::{Edit, Tuner, texts};

/// With fewer examples, a fifth of them would tell nothing.
const HOLDS_OUT_FROM: usize = 25;

/// What a choice should pick for a new brain. Of a weighted choice, it is the likeliest pick.
#[derive(Clone, Debug)]
pub struct Example {
    /// The inputs.
    pub world: World,
    /// Each event that comes before the tick, with the parts of its fields.
    pub events: Vec<(ListId, Vec<Word>)>,
    /// By its id in the graph's program.
    pub choice: ChoiceId,
    /// The pick.
    pub wanted: Wanted,
}

/// What tuning came to. Every count of tests and examples comes from the interpreter, on the text as it would be.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// In the order of their places.
    pub edits: Vec<Edit>,
    /// Whether each test passes, before and after.
    pub tests: Vec<[bool; 2]>,
    /// How many examples agree, before and after.
    pub agreeing: [usize; 2],
    /// How many examples a trial did without, and how many of those agree before and after it.
    pub held_out: Option<(usize, [usize; 2])>,
    /// The position of each example that still disagrees, what is picked for it, and why.
    pub unmet: Vec<(usize, Wanted, Unmet)>,
}

/// Why an example disagrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmet {
    /// The choice sees the same as in the example at this position, which wants another pick.
    Contradicts(usize),
    /// A condition, an empty list or a score that is always 0 rules the pick out.
    Barred,
    /// Even for this example alone, the search finds no numbers within their ranges.
    OutOfReach,
    /// It can be met, but no way was found that keeps the other examples and the tests.
    Outweighed,
}

/// What is being done, and how much of that is behind, from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(&'static str, f32);

fn explainer(checked: &Checked) -> Explainer {
    Explainer::new(Arc::new(lower(checked.graph.as_ref().expect("it has been checked"), &checked.sources)))
}

impl Tuner<'_> {
    /// Moves the numbers as little as it can, until the tests pass and the examples agree. No passing test breaks.
    pub fn tune(&mut self, examples: &[Example], seed: u64, progress: Progress) -> Outcome {
        let start = self.start();
        let passed = self.passing(&start);
        let (mut safe, mut passing) = (start.clone(), passed.clone());
        for test in 0..self.checked.tests.len() {
            progress("tests", test as f32 / self.checked.tests.len() as f32);
            if passing.iter().all(|it| it.0 != test)
                && let Some(values) = self.repair(test, &safe, &passing)
            {
                (passing, safe) = (self.passing(&values), values);
            }
        }

        let mut explainer = explainer(self.checked);
        let moment = |example: &Example| {
            explainer.restart(&example.events);
            let route = explainer.route(&example.world, example.choice);
            let moment =
                explainer.inspect(&example.world, &route, |_, brain, game| self.moment(brain, game, example.choice));
            moment.expect("a route leads to its scoring")
        };
        let moments: Vec<Moment> = examples.iter().map(moment).collect();
        let goal = |at: usize| Goal { moment: &moments[at], wanted: examples[at].wanted, is_firm: false };
        let goals = |some: &[usize]| some.iter().map(|&at| goal(at)).filter(|it| !is_barred(it)).collect::<Vec<_>>();

        let (mut order, mut state): (Vec<usize>, _) = ((0..examples.len()).collect(), seed);
        let before = self.picks(&start, examples);
        let agreeing = |picks: &[Wanted], some: &[usize]| {
            some.iter().filter(|&&at| examples[at].wanted.is_met_by(picks[at])).count()
        };
        let (mut values, mut held_out) = (safe.clone(), None);
        if examples.len() >= HOLDS_OUT_FROM {
            order.sort_by_cached_key(|_| draw(&mut state).to_bits());
            let (unseen, seen) = order.split_at(examples.len() / 5);
            values = self.fit(&goals(seen), &safe, &safe, seed, &mut |done| {
                progress("a trial without a fifth of the examples", done)
            });
            held_out =
                Some((unseen.len(), [agreeing(&before, unseen), agreeing(&self.picks(&values, examples), unseen)]));
        }
        if !examples.is_empty() {
            values = self.fit(&goals(&order), &values, &safe, seed, &mut |done| progress("all examples", done));
        }

        let mut after = self.picks(&values, examples);
        // An outer pick may write what an inner choice reads, which the fit takes as it was.
        if values != safe && agreeing(&after, &order) <= agreeing(&before, &order) {
            let unfitted = self.picks(&safe, examples);
            if agreeing(&unfitted, &order) >= agreeing(&after, &order) {
                (values, after) = (safe, unfitted);
            }
        }
        let mut alike = HashMap::<&Moment, Vec<usize>>::new();
        for (at, moment) in moments.iter().enumerate() {
            let others = alike.entry(moment).or_default();
            others.extend(others.iter().all(|&other| examples[other].wanted != examples[at].wanted).then_some(at));
        }
        let mut unmet = Vec::new();
        for at in (0..examples.len()).filter(|&at| !examples[at].wanted.is_met_by(after[at])) {
            progress("examples that disagree", at as f32 / examples.len() as f32);
            let rival = alike[&moments[at]]
                .iter()
                .find(|&&other| examples[other].wanted.evaluator != examples[at].wanted.evaluator);
            let cause = match rival {
                _ if is_barred(&goal(at)) => Unmet::Barred,
                _ if !self.can_meet(goal(at), &values) => Unmet::OutOfReach,
                Some(&other) => Unmet::Contradicts(other),
                None => Unmet::Outweighed,
            };
            unmet.push((at, after[at], cause));
        }
        let passes = self.passing(&values);
        let verdicts = |test| [&passed, &passes].map(|passing| passing.iter().any(|it| it.0 == test));
        let tests = (0..self.checked.tests.len()).map(verdicts).collect();
        let agreeing = [agreeing(&before, &order), agreeing(&after, &order)];
        Outcome { edits: self.edits(&values), tests, agreeing, held_out, unmet }
    }

    fn picks(&self, values: &[f32], examples: &[Example]) -> Vec<Wanted> {
        let checked = texts::recheck(self.checked, self.replacements(values));
        let mut explainer = explainer(&checked);
        let pick = |example: &Example| {
            explainer.restart(&example.events);
            let route = explainer.route(&example.world, example.choice);
            let picked = explainer.winner(&example.world, &route).flatten();
            picked.map_or(Wanted::NONE, |(evaluator, record)| Wanted { evaluator: Some(evaluator), record })
        };
        examples.iter().map(pick).collect()
    }

    fn can_meet(&self, goal: Goal, values: &[f32]) -> bool {
        let alone = Problem::new(&self.ranges, vec![Goal { is_firm: true, ..goal }]);
        goal.moment.numbers().any(|number| crate::tidy::nearest(goal, values, number, &self.ranges).is_some())
            || goal.is_met(&search(&alone, values, 3, 0, &mut |_| {}))
    }
}

fn is_barred(goal: &Goal) -> bool {
    goal.wanted.evaluator.is_some() && !goal.moment.offers.iter().any(|offer| goal.wanted.is_met_by(offer.picks))
}
