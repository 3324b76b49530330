//! Scores a choice and picks.

use std::cmp::Reverse;

use usgraph_runtime::Entity;

use super::explain::explain;
use super::{Candidate, Detail, Event, Game, Run, named, record_of};
use crate::expr::Word;
use crate::ids::{ChoiceId, EvaluatorId, Id};
use crate::program::{Choice, Gate, Offered, Pick, Program};

/// The eligible evaluators of the latest scoring.
#[derive(Clone, Debug)]
pub(super) struct Candidates {
    pub eligible: Vec<Candidate>,
    pub into: Vec<Word>,
}

impl Candidates {
    pub fn new(program: &Program) -> Self {
        const USUAL_RECORDS: usize = 256;
        let (mut eligible, mut into) = (0, 0);
        for evaluator in program.evaluators.iter() {
            let count = if evaluator.each.is_some() { USUAL_RECORDS } else { 1 };
            eligible += count;
            into += count * evaluator.into.len();
        }
        Self { eligible: Vec::with_capacity(eligible), into: Vec::with_capacity(into) }
    }
}

impl<G: Game + ?Sized> Run<'_, G> {
    /// Scores a choice, remembers the pick for momentum, and restarts the choice's timer.
    pub(super) fn choose(&mut self, id: ChoiceId) -> Option<Candidate> {
        let choice = &self.program.choices[id];
        let level = &self.program.levels[choice.level];
        let explanations = match self.game.detail() {
            Detail::Everything => explain(self.program, &mut self.scratch.values, self.brain, self.game, id),
            _ => Vec::new(),
        };
        let picked = self.pick_in_lanes(id).unwrap_or_else(|| {
            let top = self.score(choice);
            self.pick(choice, top)
        });
        let eligible = &self.scratch.candidates.eligible;
        let picked = self.game.overrule(id, eligible).or(picked);
        let (explanations, brain) = (&explanations, &*self.brain);
        self.game.observe(Event::Choose { choice: id, picked: picked.as_ref(), eligible, explanations, brain });

        self.set(choice.last, picked.map_or(0, |picked| self.program.remembered(picked.evaluator).into()));
        self.set(choice.last_record, Entity::to_word(picked.and_then(|picked| picked.record)));
        self.set(level.due, 0);
        if let Some(duration) = choice.timed_rethink() {
            let micros = self.micros(duration);
            self.set(level.timer, micros);
        }
        picked
    }

    /// Finds what is eligible, and gives the value of `top`.
    fn score(&mut self, choice: &Choice) -> f32 {
        let program = self.program;
        let skip = self.game.detail() == Detail::Picks;
        let Candidates { eligible, into } = &mut self.scratch.candidates;
        eligible.clear();
        into.clear();
        let mut leader: Option<Candidate> = None;
        let departed = program.levels[choice.level].record.and_then(|record| self.brain[record.index()].entity());
        let mut scope = self.scratch.values.begin(program, self.brain, &*self.game);
        for list in [None].into_iter().chain(program.interface.list_ids().map(Some)) {
            let offers = || choice.offers.iter().filter(|offer| offer.each == list);
            if offers().next().is_none() {
                continue;
            }
            scope.each(list, |scope, record| {
                for offer in offers() {
                    let evaluator = &program.evaluators[offer.evaluator];
                    let matters = |score: f32| {
                        let new = standing(choice.pick, offer.rank, score, offer.evaluator);
                        let beats = |old: Candidate| {
                            let old = standing(choice.pick, old.rank, old.score, old.evaluator);
                            new > old || (choice.pick == Pick::Weighted && new.0 == old.0)
                        };
                        score > 0.0 && leader.is_none_or(beats)
                    };
                    let passes = |gate: &Gate| match *gate {
                        Gate::Holds(condition) => scope.of(condition, record).bool(),
                        Gate::Ceiling(ceiling) => matters(scope.of(ceiling, record).float()),
                    };
                    if skip && !offer.gates.iter().all(passes) {
                        continue;
                    }
                    let score = scope.of(offer.score, record).float();
                    if score > 0.0 {
                        let candidate = Candidate {
                            evaluator: offer.evaluator,
                            record: if offer.kind == Offered::Departed {
                                departed
                            } else {
                                record.map(|record| record.id())
                            },
                            score,
                            rank: offer.rank,
                            raw: scope.of(offer.raw, record).float(),
                            order: eligible.len(),
                            into: into.len(),
                        };
                        if matters(score) {
                            leader = Some(candidate);
                        }
                        eligible.push(candidate);
                        if record.is_some() {
                            into.extend(evaluator.into.iter().map(|&(_, value)| scope.of(value, record)));
                        }
                    }
                }
            });
        }
        eligible.sort_unstable_by_key(|candidate| (candidate.evaluator, candidate.order));
        scope.get(choice.top).float()
    }

    pub(super) fn pick(&mut self, choice: &Choice, top: f32) -> Option<Candidate> {
        let eligible = &self.scratch.candidates.eligible;
        let rank = eligible.iter().map(|candidate| candidate.rank).max()?;
        let mut candidates = eligible.iter().copied().filter(|candidate| candidate.rank == rank);
        let best = candidates.clone().reduce(|best, next| if next.score > best.score { next } else { best })?;
        match choice.pick {
            Pick::Best => Some(best),
            Pick::First => candidates.next(),
            Pick::Weighted => {
                let dropped = |candidate: &Candidate| candidate.score < top * best.score;
                let mut kept = candidates.filter(|candidate| !dropped(candidate));
                let frame = named(self.brain, self.program.levels[choice.level].frame);
                let current = frame.and_then(|frame| {
                    Some((self.program.evaluator_of(frame)?, record_of(self.program, self.brain, frame)))
                });
                if let Some(same) = kept.clone().find(|it| Some((it.evaluator, it.record)) == current) {
                    return Some(same);
                }
                let total = kept.clone().fold(0.0, |total, candidate| total + candidate.score);
                let random = self.program.state.random.expect("a weighted choice has random numbers");
                let mark = usgraph_runtime::random::draw(&mut self.brain[random.index()].0) * total;
                let mut sum = 0.0;
                let crossing = kept.clone().find(|candidate| {
                    sum += candidate.score;
                    sum > mark
                });
                crossing.or(kept.next_back())
            }
        }
    }
}

/// Orders candidates that are found in any order of evaluators.
fn standing(pick: Pick, rank: i32, score: f32, evaluator: EvaluatorId) -> (i32, f32, Reverse<EvaluatorId>) {
    (rank, if pick == Pick::Best { score } else { 0.0 }, Reverse(evaluator))
}
