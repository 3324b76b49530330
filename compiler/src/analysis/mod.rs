//! Interval analysis: finds evaluators and fallbacks that can never run.
//!
//! It may miss a case, but a finding holds for any inputs that are not NaN. So it does not lean on a key's stated
//! range, which nothing enforces.

mod ranges;
mod wording;

use self::ranges::Ranges;
use crate::graph::{Choice, Commit, Duration, Evaluator, Graph, Pick};
use crate::ids::{ChoiceId, EvaluatorId, Table};

/// How many of a choice's evaluators are tried as rivals under each other one's conditions, to keep the time linear.
const RIVALS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    NeverEligible(EvaluatorId, Obstacle),
    /// Whenever it is eligible, so is the rival, which is preferred.
    NeverWins {
        evaluator: EvaluatorId,
        rival: EvaluatorId,
        lead: Lead,
    },
    /// The choice has a fallback, but this evaluator is always eligible, with a score of at least `least`.
    FallbackNeverTaken {
        evaluator: EvaluatorId,
        least: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// The condition at this position, among the `when`s and then the `while`s, cannot hold with those before it.
    Condition { position: usize, alone: bool },
    /// Its raw score is at most `most`, and the threshold at least `threshold`.
    Score { most: f32, threshold: f32 },
}

/// Why a rival is preferred.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    Rank,
    /// With `pick: first`.
    Order,
    /// The loser scores at most `most`, and the rival at least `least`.
    Score {
        most: f32,
        least: f32,
    },
    /// The same, with a gap so wide that `top` drops the loser.
    Top {
        most: f32,
        least: f32,
        top: f32,
    },
}

/// The findings in these choices.
pub fn findings(graph: &Graph, choices: impl Iterator<Item = ChoiceId>) -> Vec<Finding> {
    let mut analysis = Analysis { graph, ranges: Ranges::new(&graph.exprs) };
    choices.flat_map(|choice| analysis.choice(&graph.choices[choice])).collect()
}

/// Whether each choice may fail for want of a candidate.
pub fn may_be_empty(graph: &Graph) -> Table<ChoiceId, bool> {
    let mut analysis = None;
    let mut is_sure = |choice, id: EvaluatorId| {
        let analysis = analysis.get_or_insert_with(|| Analysis { graph, ranges: Ranges::new(&graph.exprs) });
        analysis.least(choice, &graph.evaluators[id]).is_some()
    };
    graph.choices.iter().map(|it| it.fallback.is_none() && !it.evaluators.iter().any(|&id| is_sure(it, id))).collect()
}

struct Analysis<'a> {
    graph: &'a Graph,
    ranges: Ranges<'a>,
}

impl Analysis<'_> {
    fn choice(&mut self, choice: &Choice) -> Vec<Finding> {
        let graph = self.graph;
        self.ranges.forget();
        let sure = choice.evaluators.iter().filter_map(|&id| Some((id, self.least(choice, &graph.evaluators[id])?)));
        let standing = |&(id, least): &(EvaluatorId, f32)| {
            (graph.evaluators[id].rank, if choice.pick == Pick::First { 0.0 } else { least })
        };
        let champion = sure.reduce(|best, next| if standing(&next) > standing(&best) { next } else { best });

        let rivals = champion.map(|(id, _)| id).into_iter().chain(choice.evaluators.iter().copied().take(RIVALS));
        let mut found: Vec<Finding> =
            choice.evaluators.iter().filter_map(|&id| self.evaluator(choice, id, rivals.clone())).collect();
        if let (Some((evaluator, least)), Some(_)) = (champion, &choice.fallback) {
            found.push(Finding::FallbackNeverTaken { evaluator, least });
        }
        found
    }

    /// Looks at the scoring in which the evaluator would first be picked: its conditions hold then, and it has neither
    /// momentum nor commitment.
    fn evaluator(
        &mut self,
        choice: &Choice,
        id: EvaluatorId,
        rivals: impl Iterator<Item = EvaluatorId>,
    ) -> Option<Finding> {
        let evaluator = &self.graph.evaluators[id];
        self.ranges.forget();
        for (position, condition) in evaluator.whens.iter().chain(&evaluator.whiles).enumerate() {
            if self.ranges.assume(condition.holds).is_err() {
                self.ranges.forget();
                let alone = self.ranges.assume(condition.holds).is_err();
                return Some(Finding::NeverEligible(id, Obstacle::Condition { position, alone }));
            }
        }
        let most = self.ranges.of(evaluator.raw).hi;
        let [threshold, top] = [choice.threshold, choice.top].map(|option| {
            let bounds = self.ranges.of(option);
            if bounds.nan { 0.0 } else { bounds.lo.max(0.0) }
        });
        if most <= threshold {
            return Some(Finding::NeverEligible(id, Obstacle::Score { most, threshold }));
        }
        rivals.filter(|&rival| rival != id).find_map(|rival| {
            let rank = self.graph.evaluators[rival].rank;
            let least = if rank < evaluator.rank { None } else { self.least(choice, &self.graph.evaluators[rival]) }?;
            let lead = match choice.pick {
                _ if rank > evaluator.rank => Lead::Rank,
                Pick::First if rival < id => Lead::Order,
                Pick::Best if most < least || (most == least && rival < id) => Lead::Score { most, least },
                Pick::Weighted if most < top.min(1.0) * least => Lead::Top { most, least, top: top.min(1.0) },
                _ => return None,
            };
            Some(Finding::NeverWins { evaluator: id, rival, lead })
        })
    }

    /// The least that an evaluator scores, if it is sure to be eligible under the assumptions.
    fn least(&mut self, choice: &Choice, evaluator: &Evaluator) -> Option<f32> {
        let rests = [evaluator.cooldown, evaluator.retry].iter().flatten().any(|rest| *rest != Duration::Fixed(0));
        let mut conditions = evaluator.whens.iter().chain(&evaluator.whiles).enumerate();
        // Counting the conditions keeps one evaluator with very many from being read once for each of the others.
        if rests
            || evaluator.each.is_some()
            || conditions.any(|(count, it)| count > RIVALS || self.ranges.of(it.holds).lo < 1.0)
        {
            return None;
        }
        let raw = self.ranges.of(evaluator.raw);
        // A committed score dates from a time when the assumptions need not have held.
        let least =
            if evaluator.commit != Commit::No { self.ranges.general(evaluator.raw).lo.max(0.0) } else { raw.lo };
        (!raw.nan && raw.lo > self.ranges.of(choice.threshold).hi.max(0.0)).then_some(least)
    }
}
