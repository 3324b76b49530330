//! Turns an evaluator's conditions, history, cooldown, commitment and momentum into score expressions, and finds the
//! tests that spare calls to the game.

use std::collections::{HashMap, HashSet};

use super::Lowering;
use crate::expr::{Binary, Exprs, History, Kind, Leaf, Op, Reading, Unary};
use crate::ids::{EvaluatorId, ExprId, FrameId, ListId, SlotId};
use crate::program::{Choice, Clock, Gate, Offer, SlotType};

/// Each ceiling combines all the pairs again, so their number is capped to keep code linear in the source.
const CEILINGS: usize = 4;

pub(super) fn histories(exprs: &Exprs) -> HashMap<EvaluatorId, Vec<ExprId>> {
    let mut found: HashMap<EvaluatorId, Vec<ExprId>> = HashMap::new();
    for id in exprs.ids() {
        if let Op::Leaf(_, Leaf::History { evaluator, .. }) = exprs.op(id) {
            found.entry(evaluator).or_default().push(id);
        }
    }
    found
}

impl Lowering<'_> {
    /// Gives slots to the history that an evaluator reads, and returns that of `since`.
    pub(super) fn lower_history(&mut self, source: EvaluatorId, frame: FrameId, path: &str) -> Option<SlotId> {
        let mut since = None;
        for leaf in self.histories.remove(&source).unwrap_or_default() {
            let Op::Leaf(_, Leaf::History { value, of_record, .. }) = self.exprs.op(leaf) else { continue };
            let active = self.active(frame, self.graph.evaluators[source].each.filter(|_| of_record));
            let lowered = match value {
                History::Active => active,
                History::Elapsed => {
                    let slot = self.slots.elapsed(self.frames[frame].level);
                    let seconds = self.exprs.leaf(Kind::Float, Leaf::Slot(slot, Reading::Seconds));
                    self.or_zero(active, seconds)
                }
                History::Since => {
                    let slot = *since.get_or_insert_with(|| {
                        let doc = format!("The time since `{path}` ended plus 1, or 0 if it never has.");
                        self.slots.add(format!("since_{}", self.evaluators.len()), doc, SlotType::U64, Clock::Since)
                    });
                    self.exprs.leaf(Kind::Float, Leaf::Slot(slot, Reading::SecondsSince))
                }
            };
            self.lowered.insert(leaf, lowered);
        }
        since
    }

    pub(super) fn offers(&mut self, source: EvaluatorId, id: EvaluatorId, choice: &Choice) -> Vec<Offer> {
        let source = &self.graph.evaluators[source];
        let options = &self.graph.choices[source.choice];
        let evaluator = self.evaluators[id].clone();
        let (frame, each) = (evaluator.branch.frame, evaluator.each);
        let threshold = choice.threshold;
        let mut boost = self.exprs.float(1.0);
        if let Some(last) = choice.last {
            let was_picked = self.names(last, frame, choice.last_record.zip(each));
            let momentum = self.not_negative(options.momentum);
            let raised = self.exprs.binary(Binary::Add, boost, momentum);
            boost = self.exprs.select(was_picked, raised, boost);
        }

        let mut offers = Vec::new();
        let mut conditions: Vec<ExprId> = evaluator.conditions.iter().map(|condition| condition.holds).collect();
        if evaluator.commit {
            let active = self.active(frame, each);
            conditions.push(self.exprs.unary(Unary::Not, active));
            let held = self.slots.held(choice.level);
            let raw = self.exprs.leaf(Kind::Float, Leaf::Slot(held, Reading::Value));
            let boosted = self.exprs.binary(Binary::Multiply, boost, raw);
            let conditions: Vec<ExprId> = [active].into_iter().chain(evaluator.keeps_on).collect();
            offers.push(self.offer(id, &conditions, raw, boosted, Vec::new()));
        }
        if let Some(cooldown) = evaluator.cooldown {
            conditions.push(self.is(cooldown.slot, 0));
        }
        if let Some((retry, list)) = evaluator.retry.zip(each) {
            let (over, barred) = (self.is(retry.timer.slot, 0), self.holds_record(retry.barred, list));
            let another = self.exprs.unary(Unary::Not, barred);
            conditions.push(self.exprs.binary(Binary::Or, over, another));
        }

        let values: Vec<ExprId> = evaluator.pairs.iter().map(|pair| pair.value).collect();
        let mut unknown: Vec<ExprId> = values.iter().copied().chain([evaluator.weight]).collect();
        unknown.retain(|&value| self.exprs.reads(value).senses);
        let ceilings = (0..unknown.len().min(CEILINGS))
            .map(|known| {
                let is_unknown = |value| unknown[known..].contains(&value);
                let raw = self.exprs.raw_ceiling(evaluator.weight, source.combine, &values, is_unknown);
                self.boosted(raw, threshold, boost)
            })
            .collect();
        let raw = self.expr(source.raw);
        let boosted = self.boosted(raw, threshold, boost);
        offers.push(self.offer(id, &conditions, raw, boosted, ceilings));
        offers
    }

    /// `ceilings` are bounds on `boosted` that ask the game for more and more.
    fn offer(
        &mut self,
        evaluator: EvaluatorId,
        conditions: &[ExprId],
        raw: ExprId,
        boosted: ExprId,
        ceilings: Vec<ExprId>,
    ) -> Offer {
        let all = self.exprs.all(conditions.iter().copied());
        let score = self.or_zero(all, boosted);
        let mut gates = Vec::new();
        if self.exprs.reads(score).senses {
            let (costly, free): (Vec<ExprId>, _) =
                self.conjuncts(all).into_iter().partition(|&condition| self.exprs.reads(condition).senses);
            let free = self.exprs.all(free);
            gates.extend(self.exprs.constant(free).is_none().then_some(Gate::Holds(free)));
            gates.push(Gate::Ceiling(ceilings.first().copied().unwrap_or(boosted)));
            gates.extend(costly.into_iter().map(Gate::Holds));
            gates.extend(ceilings.into_iter().skip(1).map(Gate::Ceiling));
        }
        Offer { evaluator, score, raw, gates }
    }

    /// The parts of `a && b && …` in order, split only as far as they call the game.
    fn conjuncts(&self, condition: ExprId) -> Vec<ExprId> {
        let (mut parts, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![condition]);
        while let Some(id) = pending.pop() {
            match self.exprs.op(id) {
                _ if !seen.insert(id) => {}
                Op::Binary(Binary::And, a, b) if self.exprs.reads(id).senses => pending.extend([b, a]),
                _ => parts.push(id),
            }
        }
        parts
    }

    fn boosted(&mut self, raw: ExprId, threshold: ExprId, boost: ExprId) -> ExprId {
        let boosted = self.exprs.binary(Binary::Multiply, boost, raw);
        if self.exprs.bounds(threshold).hi == 0.0 {
            // Only a score above 0 is eligible anyway.
            return boosted;
        }
        let enough = self.exprs.binary(Binary::Less, threshold, raw);
        self.or_zero(enough, boosted)
    }

    /// An option of a choice, with 0 for what is negative or NaN.
    pub(super) fn not_negative(&mut self, value: ExprId) -> ExprId {
        let zero = self.exprs.float(0.0);
        let positive = self.exprs.binary(Binary::Less, zero, value);
        self.exprs.select(positive, value, zero)
    }

    fn or_zero(&mut self, condition: ExprId, value: ExprId) -> ExprId {
        let zero = self.exprs.float(0.0);
        self.exprs.select(condition, value, zero)
    }

    /// Whether this frame is live, and given a list, for the record that is being scored.
    fn active(&mut self, frame: FrameId, each: Option<ListId>) -> ExprId {
        let level = self.frames[frame].level;
        let (slot, record) = (self.slots.frame(level), each.map(|list| (self.slots.record(level), list)));
        self.names(slot, frame, record)
    }

    fn names(&mut self, slot: SlotId, frame: FrameId, record: Option<(SlotId, ListId)>) -> ExprId {
        let parts = [Some(self.is(slot, frame.code())), record.map(|(slot, list)| self.holds_record(slot, list))];
        self.exprs.all(parts.into_iter().flatten())
    }

    fn is(&mut self, slot: SlotId, number: u32) -> ExprId {
        self.exprs.leaf(Kind::Bool, Leaf::Slot(slot, Reading::Is(number)))
    }

    fn holds_record(&mut self, slot: SlotId, list: ListId) -> ExprId {
        let held = self.exprs.leaf(Kind::Entity, Leaf::Slot(slot, Reading::Value));
        let id = self.exprs.leaf(Kind::Entity, Leaf::RecordId(list));
        self.exprs.binary(Binary::Same, held, id)
    }
}
