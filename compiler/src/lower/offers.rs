//! Turns an evaluator's conditions, cooldown, commitment and momentum into score expressions, and finds the
//! tests that spare calls to the game.

use std::collections::HashSet;

use super::choices::{Memory, Shared};
use super::{Lowering, Slots};
use crate::expr::{Binary, Kind, Leaf, Op, Reading, Unary};
use crate::graph::{self, Commit};
use crate::ids::{EvaluatorId, ExprId, ListId};
use crate::program::{Gate, Offer, Offered, Retry};

/// Each ceiling combines all the pairs again, so their number is capped to keep code linear in the source.
const CEILINGS: usize = 4;

/// Whether its branch goes on once its record has left the list.
fn outlasts(evaluator: &graph::Evaluator) -> bool {
    matches!(evaluator.commit, Commit::Soft | Commit::Hard) && !evaluator.takes
}

impl Lowering<'_> {
    /// All of an evaluator's `while`s, as its running branch reads them.
    pub(super) fn keeps_on(&mut self, id: EvaluatorId) -> Option<ExprId> {
        let source = &self.graph.evaluators[id];
        let whiles: Vec<ExprId> = source.whiles.iter().map(|condition| self.expr(condition.holds)).collect();
        let mut all = (!whiles.is_empty()).then(|| self.exprs.all(whiles))?;
        let Some(list) = source.each.filter(|_| !source.takes) else { return Some(all) };
        if outlasts(source) {
            // With the id from the brain, `active` and `elapsed` need no record.
            let (read, held) = (self.exprs.leaf(Kind::Entity, Leaf::RecordId(list)), self.held_record(id));
            all = self.exprs.replace(all, &mut foldhash::HashMap::from_iter([(read, held)]), |reads| reads.record);
        }
        let listed = self.untaken(list).filter(|_| self.exprs.reads(all).record);
        Some(self.exprs.all(listed.into_iter().chain([all])))
    }

    fn held_record(&mut self, id: EvaluatorId) -> ExprId {
        self.of_branch(id, Kind::Entity, Reading::Value, Slots::record)
    }

    /// That the record is no event that a branch has taken, if it could be one.
    fn untaken(&mut self, list: ListId) -> Option<ExprId> {
        let taken = self.takers.contains_key(&list).then(|| self.exprs.leaf(Kind::Bool, Leaf::Taken(list)))?;
        Some(self.exprs.unary(Unary::Not, taken))
    }

    /// The caller gives each its evaluator and its rank.
    pub(super) fn offers(&mut self, id: EvaluatorId, memory: &Memory, choice: &Shared) -> Vec<Offer> {
        let source = &self.graph.evaluators[id];
        let (each, boost, raw) = (source.each, self.boost(id, choice, source.each), self.expr(source.raw));
        let untaken = each.and_then(|list| self.untaken(list));
        let mut offers = Vec::new();
        let mut conditions: Vec<ExprId> =
            source.whens.iter().chain(&source.whiles).map(|it| self.expr(it.holds)).collect();
        conditions.extend(untaken);
        if (source.commit != Commit::No || source.takes) && !self.placings[id].is_empty() {
            let (active, picked) =
                (self.active(id, each), self.of_branch(id, Kind::Float, Reading::Value, Slots::held));
            conditions.push(self.exprs.unary(Unary::Not, active));
            let mut held = picked;
            if outlasts(source) {
                offers.extend(each.and_then(|list| self.departed(id, list, picked, memory, choice)));
                let has_risen = self.exprs.binary(Binary::Less, picked, raw);
                held = self.exprs.select(has_risen, raw, picked);
            }
            let boosted = self.exprs.binary(Binary::Multiply, boost, held);
            let conditions = [Some(active), untaken.filter(|_| !source.takes), memory.keeps_on];
            let conditions: Vec<ExprId> = conditions.into_iter().flatten().collect();
            offers.push(self.offer((Offered::Held, each), &conditions, held, boosted, Vec::new()));
        }
        conditions.extend(memory.cooldown.map(|cooldown| self.is(cooldown.slot, 0)));
        conditions.extend(memory.retry.as_ref().map(|retry| self.unbarred(retry, each, source.remember.is_some())));

        let (weight, values): (_, Vec<ExprId>) =
            (self.expr(source.weight), source.pairs.iter().map(|it| self.expr(it.value)).collect());
        let mut unknown: Vec<ExprId> = values.iter().copied().chain([weight]).collect();
        unknown.retain(|&value| self.exprs.reads(value).senses);
        let ceilings = (0..unknown.len().min(CEILINGS))
            .map(|known| {
                let is_unknown = |value| unknown[known..].contains(&value);
                let raw = self.exprs.raw_ceiling(weight, source.combine, &values, is_unknown);
                self.boosted(raw, choice.threshold, boost)
            })
            .collect();
        let boosted = self.boosted(raw, choice.threshold, boost);
        offers.push(self.offer((Offered::Fresh, each), &conditions, raw, boosted, ceilings));
        offers
    }

    /// What momentum multiplies a score by; given a list, for the record that is being scored.
    fn boost(&mut self, id: EvaluatorId, choice: &Shared, each: Option<ListId>) -> ExprId {
        let one = self.exprs.float(1.0);
        let Some(last) = choice.last else { return one };
        let was_picked = self.names(last, self.placings[id][0], choice.last_record.zip(each));
        let momentum = self.not_negative(self.graph.choices[self.graph.evaluators[id].choice].momentum);
        let raised = self.exprs.binary(Binary::Add, one, momentum);
        self.exprs.select(was_picked, raised, one)
    }

    /// None if a `while` reads the record, since that fails once the record has gone.
    fn departed(
        &mut self,
        id: EvaluatorId,
        list: ListId,
        picked: ExprId,
        memory: &Memory,
        choice: &Shared,
    ) -> Option<Offer> {
        if memory.keeps_on.is_some_and(|condition| self.exprs.reads(condition).record) {
            return None;
        }
        let (read, held) = (self.exprs.leaf(Kind::Entity, Leaf::RecordId(list)), self.held_record(id));
        let (is_it, [one, zero]) = (self.exprs.binary(Binary::Same, held, read), [1, 0].map(|it| self.exprs.int(it)));
        let value = self.exprs.select(is_it, one, zero);
        let copies = self.exprs.leaf(Kind::Int, Leaf::Sum { fold: Binary::IntAdd, list, value });
        let conditions =
            [Some(self.active(id, None)), memory.keeps_on, Some(self.exprs.binary(Binary::Same, copies, zero))];
        let boost = self.boost(id, choice, None);
        let boosted = self.exprs.binary(Binary::Multiply, boost, picked);
        let conditions: Vec<ExprId> = conditions.into_iter().flatten().collect();
        Some(self.offer((Offered::Departed, None), &conditions, picked, boosted, Vec::new()))
    }

    /// That `retry` lets the evaluator be picked, for the record that is being scored.
    fn unbarred(&mut self, retry: &Retry, each: Option<ListId>, needs_room: bool) -> ExprId {
        let (mut has_room, mut free) = (self.exprs.bool(!needs_room), Vec::new());
        for bar in &retry.bars {
            let over = self.is(bar.timer, 0);
            has_room = self.exprs.binary(Binary::Or, has_room, over);
            free.push(bar.barred.zip(each).map_or(over, |(barred, list)| {
                let barred = self.holds_record(barred, list);
                let another = self.exprs.unary(Unary::Not, barred);
                self.exprs.binary(Binary::Or, over, another)
            }));
        }
        self.exprs.all([has_room].into_iter().chain(free))
    }

    /// `ceilings` are bounds on `boosted` that ask the game for more and more.
    fn offer(
        &mut self,
        (kind, each): (Offered, Option<ListId>),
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
        Offer { evaluator: EvaluatorId(0), kind, each, rank: 0, score, raw, gates }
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
        let (value, zero) = (self.expr(value), self.exprs.float(0.0));
        let positive = self.exprs.binary(Binary::Less, zero, value);
        self.exprs.select(positive, value, zero)
    }
}
