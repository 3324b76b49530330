//! Finds what a choice's survey gives, and cuts the work into stages.

use foldhash::{HashMap, HashSet};

use super::contest::{Contest, Lead};
use crate::expr::{Exprs, Kind, Leaf, Op, Reading};
use crate::ids::{EvaluatorId, ExprId};
use crate::program::{Choice, Offer, Pick, Program, SlotType};

/// About how many operations a stage has. Compilers take more than linear time over one long run of them.
const STAGE: usize = 700;
/// How many parts of the other offers a survey works out. The tick works out the rest if it needs them.
const MOST_CARRIED: usize = 60;

pub(in crate::machine) struct Survey<'a> {
    /// The offers that are left to the tick.
    pub in_turn: Vec<&'a Offer>,
    /// The code of the branch to take if nothing is eligible: the fallback's, or 0.
    pub no_pick: u32,
    /// Ascending, each once.
    pub ranks: Vec<i32>,
    /// Whether a pick has each of these.
    pub keeps_score: bool,
    pub keeps_rank: bool,
    pub keeps_raw: bool,
    pub lead: Lead,
    /// What it works out for the offers that are left.
    pub carried: Vec<ExprId>,
    /// All that it gives that is not constant, ascending.
    pub results: Vec<ExprId>,
    pub stages: Vec<Stage>,
    pub operations: usize,
}

pub(in crate::machine) struct Part {
    pub evaluator: Option<EvaluatorId>,
    pub roots: Vec<ExprId>,
}

/// What one kernel does.
#[derive(Default)]
pub(in crate::machine) struct Stage {
    pub parts: Vec<Part>,
    /// From the agent, ascending.
    pub reads: Vec<ExprId>,
    /// From earlier stages, ascending.
    pub takes: Vec<ExprId>,
    /// Ascending.
    pub gives: Vec<ExprId>,
}

impl<'a> Survey<'a> {
    pub fn new(
        program: &'a Program,
        choice: &'a Choice,
        exprs: &mut Exprs,
        labels: &mut HashMap<ExprId, &'static str>,
    ) -> Self {
        let (weighted, keeps_raw) = (choice.pick == Pick::Weighted, program.levels[choice.level].held.is_some());
        let asks = |id: ExprId| program.exprs.reads(id).senses;
        let is_free = |offer: &Offer| {
            program.evaluators[offer.evaluator].each.is_none() && !asks(offer.score) && !(keeps_raw && asks(offer.raw))
        };
        // The sums of a weighted pick run in source order, so one offer from the game leaves all to the tick.
        let serial = weighted && (asks(choice.top) || !choice.offers.iter().all(is_free));
        let in_turn: Vec<&Offer> = choice.offers.iter().filter(|offer| serial || !is_free(offer)).collect();
        let mut ranks: Vec<i32> = choice.offers.iter().map(|offer| offer.rank).collect();
        ranks.sort_unstable();
        ranks.dedup();
        let (contested, no_pick) = (!weighted && !in_turn.is_empty(), choice.fallback.map_or(0, |it| it.frame.code()));
        let mut survey = Self {
            keeps_score: contested && choice.pick == Pick::Best,
            keeps_rank: contested && (ranks.len() > 1 || choice.pick == Pick::First),
            keeps_raw,
            lead: Lead::none(exprs, no_pick),
            carried: carried(program, &in_turn, keeps_raw),
            in_turn,
            no_pick,
            ranks,
            results: Vec::new(),
            stages: Vec::new(),
            operations: 0,
        };

        let mut contest = Contest { program, choice, exprs, labels, parts: Vec::new() };
        if !weighted {
            survey.lead = contest.leader(&survey, is_free);
        } else if !serial && !choice.offers.is_empty() {
            survey.lead = contest.lottery(&survey);
        }
        let mut parts = contest.parts;
        parts.extend(survey.carried.iter().map(|&id| Part { evaluator: None, roots: vec![id] }));
        let results = survey.fields().map(|(_, id)| id).chain(survey.lead.drawn).chain(survey.carried.iter().copied());
        survey.results = ascending(results.filter(|&id| exprs.constant(id).is_none()));
        survey.cut(program, exprs, parts);
        survey
    }

    /// The fields that it gives a pick.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, ExprId)> + use<> {
        let Lead { branch, score, rank, raw, .. } = self.lead;
        let fields = [("branch", branch), ("score", score), ("rank", rank), ("raw", raw)];
        let kept = [true, self.keeps_score, self.keeps_rank, self.keeps_raw];
        fields.into_iter().zip(kept).filter_map(|(field, kept)| kept.then_some(field))
    }

    /// A rank's place among the choice's.
    pub fn rank_of(&self, rank: i32) -> i32 {
        self.ranks.partition_point(|&other| other < rank) as i32
    }

    /// All that its stages read from the agent.
    pub fn reads(&self) -> Vec<ExprId> {
        ascending(self.stages.iter().flat_map(|stage| stage.reads.iter().copied()))
    }

    pub fn columns(&self) -> usize {
        self.reads().len() + self.stages.iter().map(|stage| stage.gives.len()).sum::<usize>()
    }

    fn cut(&mut self, program: &Program, exprs: &mut Exprs, parts: Vec<Part>) {
        let outside = |id| exprs.constant(id).is_some() || is_input(exprs, id);
        let needed: HashSet<ExprId> = exprs.needed(self.results.iter().copied(), outside).into_iter().collect();
        let is_wanted = |id: &ExprId| needed.contains(id) || self.results.binary_search(id).is_ok();
        // For each root, the stage that works it out; and the operations of the stage that is being filled.
        let (mut homes, mut filled, mut room) = (HashMap::default(), HashSet::default(), 0);
        let mut stages: Vec<Stage> = Vec::new();
        for mut part in parts {
            part.roots.retain(|id| is_wanted(id) && !homes.contains_key(id));
            if part.roots.is_empty() {
                continue;
            }
            let opens = filled.len() >= room;
            if opens {
                filled.clear();
                stages.push(Stage::default());
            }
            let done = |id| outside(id) || filled.contains(&id) || homes.contains_key(&id);
            filled.extend(exprs.needed(part.roots.iter().copied(), done));
            if opens {
                // What many evaluators share is worked out in each stage, so it must not fill one.
                room = STAGE.max(2 * filled.len());
            }
            homes.extend(part.roots.iter().map(|&id| (id, stages.len() - 1)));
            stages.last_mut().expect("the first part opens a stage").parts.push(part);
        }
        self.operations = needed.len();

        let mut wanted: HashSet<ExprId> = self.results.iter().copied().collect();
        for (index, stage) in stages.iter_mut().enumerate().rev() {
            let roots: Vec<ExprId> = stage.parts.iter().flat_map(|part| part.roots.iter().copied()).collect();
            let earlier = |id: ExprId| homes.get(&id).is_some_and(|&home| home < index);
            let (takes, reads): (Vec<ExprId>, Vec<ExprId>) =
                inputs(exprs, &roots, earlier).into_iter().partition(|&id| earlier(id));
            stage.gives = ascending(roots.into_iter().filter(|id| wanted.contains(id)));
            stage.reads = ascending(reads.into_iter().map(|id| whole_slot(program, exprs, id)));
            wanted.extend(&takes);
            stage.takes = takes;
        }
        stages.retain(|stage| !stage.gives.is_empty());
        self.stages = stages;
    }
}

/// The parts of these offers that are worth working out in lanes, first those of their gates.
fn carried(program: &Program, offers: &[&Offer], keeps_raw: bool) -> Vec<ExprId> {
    let exprs = &program.exprs;
    let roots: Vec<ExprId> = offers.iter().flat_map(|offer| offer.roots(program, keeps_raw)).collect();
    let mut parts = free_parts(exprs, &roots, |_| false);
    let is_simple = |id: ExprId| exprs.op(id).operands().all(|operand| exprs.op(operand).operands().next().is_none());
    parts.retain(|&id| exprs.kind(id) != Kind::Entity && !is_simple(id));
    let roots: HashSet<ExprId> = roots.into_iter().collect();
    parts.sort_by_key(|id| !roots.contains(id));
    parts.truncate(MOST_CARRIED);
    parts
}

/// The largest parts of `roots` that read neither the game nor a record, bar constants and what lies inside `known` ones.
pub(in crate::machine) fn free_parts(exprs: &Exprs, roots: &[ExprId], known: impl Fn(ExprId) -> bool) -> Vec<ExprId> {
    let is_free = |id: ExprId| !exprs.reads(id).senses && !exprs.reads(id).record;
    let costly = exprs.needed(roots.iter().copied(), |id| is_free(id) || known(id));
    let parts = costly.into_iter().flat_map(|id| exprs.op(id).operands()).chain(roots.iter().copied());
    ascending(parts.filter(|&id| is_free(id) && exprs.constant(id).is_none()))
}

/// Entities are wider than a lane, so a comparison of them is an input in their place.
fn is_input(exprs: &Exprs, id: ExprId) -> bool {
    let op = exprs.op(id);
    matches!(op, Op::Leaf(..)) || op.operands().any(|operand| exprs.kind(operand) == Kind::Entity)
}

/// What `roots` read from outside, or from the parts that `outside` accepts, ascending.
pub(super) fn inputs(exprs: &Exprs, roots: &[ExprId], outside: impl Fn(ExprId) -> bool) -> Vec<ExprId> {
    let given = |id: ExprId| exprs.constant(id).is_none() && (outside(id) || is_input(exprs, id));
    let operands = exprs.needed(roots.iter().copied(), given).into_iter().flat_map(|id| exprs.op(id).operands());
    ascending(operands.chain(roots.iter().copied()).filter(|&id| given(id)))
}

/// For a test of a slot that fits a lane, the slot itself: one column then serves all of its tests.
fn whole_slot(program: &Program, exprs: &mut Exprs, id: ExprId) -> ExprId {
    match exprs.op(id) {
        Op::Leaf(_, Leaf::Slot(slot, Reading::Is(_)))
            if matches!(program.slots[slot].ty, SlotType::U8 | SlotType::U16 | SlotType::U32) =>
        {
            exprs.leaf(Kind::Int, Leaf::Slot(slot, Reading::Value))
        }
        _ => id,
    }
}

fn ascending(ids: impl Iterator<Item = ExprId>) -> Vec<ExprId> {
    let mut ids: Vec<ExprId> = ids.collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}
