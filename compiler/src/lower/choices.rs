//! Lowers choices. All copies of one have the same offers, and share what outlasts a branch.

use super::Lowering;
use super::chains::Site;
use super::slots::Depth;
use crate::graph::{self, Commit, Condition, Node, Pair};
use crate::ids::{ChoiceId, EvaluatorId, ExprId, FrameId, Id, PeekId, SlotId, Table};
use crate::program::{
    Bar, Bid, Branch, Choice, Clock, Evaluator, Gate, Offer, Offered, Owner, Peek, Rethink, Retry, SlotType, Target,
    Timer,
};

/// What the copies of a choice have in common.
#[derive(Clone)]
pub(super) struct Shared {
    /// The program's id for its first copy, once that has been lowered.
    original: Option<ChoiceId>,
    pub threshold: ExprId,
    pub last: Option<SlotId>,
    pub last_record: Option<SlotId>,
    /// One for each evaluator.
    memories: Vec<Memory>,
    /// An offer's `evaluator` is its position in the choice.
    offers: Vec<Offer>,
}

#[derive(Clone, Default)]
pub(super) struct Memory {
    pub cooldown: Option<Timer>,
    pub retry: Option<Retry>,
    pub keeps_on: Option<ExprId>,
}

impl Lowering<'_> {
    /// Gives a copy of a choice its id and its frames, which the expressions of any node may name.
    pub(super) fn place_choice(&mut self, source: ChoiceId, depth: Depth) -> ChoiceId {
        let (id, choice) = (ChoiceId::new(self.placed.0), &self.graph.choices[source]);
        self.placed.0 += 1;
        for &evaluator in &choice.evaluators {
            let frame = self.frame(depth, Owner::Evaluator(EvaluatorId::new(self.placed.1)));
            self.placed.1 += 1;
            self.placings[evaluator].push(frame);
            let graph::Evaluator { each: Some(list), takes, .. } = self.graph.evaluators[evaluator] else { continue };
            self.slots.record(self.frames[frame].level);
            if takes {
                let (levels, choices) = self.takers.entry(list).or_default();
                levels.push(self.frames[frame].level);
                choices.extend(Some(id).filter(|id| choices.last() != Some(id)));
            }
        }
        let fallback = choice.fallback.as_ref().map(|_| self.frame(depth, Owner::Fallback(id)));
        self.fallbacks.push(fallback);
        id
    }

    pub(super) fn choice(&mut self, source_id: ChoiceId, depth: Depth) {
        let (id, source, level) = (self.choices.next_id(), &self.graph.choices[source_id], self.slots.level(depth));
        debug_assert_eq!(self.entries[&(Node::Choice(source_id), depth.strand)], Target::Choice(id));
        let rethink = source
            .rethink
            .map_or(Rethink::Never, |time| self.running_time(Some(time)).map_or(Rethink::EveryTick, Rethink::Every));
        self.slots.schedule(level, rethink);
        if source.pick == graph::Pick::Weighted {
            self.slots.need_random();
        }
        let original = *self.shared(source_id).original.get_or_insert(id);
        let Shared { threshold, last, last_record, memories, mut offers, .. } = self.shared(source_id).clone();
        let first = self.evaluators.len();
        offers.iter_mut().for_each(|offer| offer.evaluator.0 += first as u32);
        for (&evaluator, memory) in source.evaluators.iter().zip(memories) {
            let frame = self.placings[evaluator].iter().copied().find(|&frame| self.frames[frame].level == level);
            let lowered = self.evaluator(evaluator, frame.expect("each copy has been placed"), memory, depth);
            self.evaluators.push((evaluator, lowered));
        }
        let fallback = self.fallbacks[id].zip(source.fallback.as_ref()).map(|(frame, chain)| {
            let site = Site { owner: &source.name, depth: depth.deeper(), span: source.span };
            Branch { frame, target: self.owned(|this| this.chain(chain, site)) }
        });
        let top = self.not_negative(source.top);
        self.choices.push(Choice {
            name: source.name.clone(),
            doc: source.doc.clone(),
            level,
            pick: source.pick,
            top: self.exprs.unit(top),
            threshold,
            rethink,
            original,
            evaluators: (first..self.evaluators.len()).map(EvaluatorId::new).collect(),
            offers,
            fallback,
            last,
            last_record,
            line: self.line(source.span),
        });
    }

    fn evaluator(&mut self, source_id: EvaluatorId, frame: FrameId, memory: Memory, depth: Depth) -> Evaluator {
        let source = &self.graph.evaluators[source_id];
        let path = format!("{}.{}", self.graph.choices[source.choice].name, source.name);
        let site = Site { owner: &path, depth: depth.deeper(), span: source.span };
        let conditions = source.whens.iter().chain(&source.whiles);
        Evaluator {
            name: source.name.clone(),
            doc: source.doc.clone(),
            choice: self.choices.next_id(),
            rank: source.rank,
            commit: source.commit != Commit::No || source.takes,
            each: source.each,
            takes: source.takes,
            into: source.into.iter().chain(&source.follow).copied().collect(),
            follow: if source.takes { Vec::new() } else { source.follow.clone() },
            keeps_on: memory.keeps_on,
            branch: Branch { frame, target: self.owned(|this| this.framed(frame, &source.chain, site)) },
            cooldown: memory.cooldown,
            retry: memory.retry,
            since: None,
            weight: self.expr(source.weight),
            conditions: conditions.map(|when| Condition { holds: self.expr(when.holds), ..when.clone() }).collect(),
            pairs: (source.pairs.iter())
                .map(|pair| Pair {
                    input: self.expr(pair.input),
                    curve: self.expr(pair.curve),
                    value: self.expr(pair.value),
                    ..pair.clone()
                })
                .collect(),
            line: self.line(source.span),
        }
    }

    fn shared(&mut self, id: ChoiceId) -> &mut Shared {
        if !self.shared.contains_key(&id) {
            let shared = self.share(id);
            self.shared.insert(id, shared);
        }
        self.shared.get_mut(&id).expect("it has just been put there")
    }

    fn share(&mut self, id: ChoiceId) -> Shared {
        let (source, graph) = (&self.graph.choices[id], self.graph);
        let (threshold, momentum) = (self.not_negative(source.threshold), self.not_negative(source.momentum));
        let mut shared = Shared {
            original: None,
            threshold,
            last: None,
            last_record: None,
            memories: Vec::new(),
            offers: Vec::new(),
        };
        let last_frame = source.evaluators.last().and_then(|&last| self.placings[last].first().copied());
        if let Some(frame) = last_frame.filter(|_| self.exprs.bounds(momentum).hi > 0.0) {
            let doc = |what| format!("The {what} that `{}` picked last.", source.name);
            let last = self.slots.add(format!("last_{}", id.0), doc("branch"), SlotType::U8, Clock::Still);
            self.slots.widen(last, frame.code().into());
            shared.last = Some(last);
            let has_records = source.evaluators.iter().any(|&evaluator| graph.evaluators[evaluator].each.is_some());
            shared.last_record = has_records.then(|| {
                self.slots.add(format!("last_record_{}", id.0), doc("record"), SlotType::Entity, Clock::Still)
            });
        }
        let tiers = source.evaluators.iter().map(|&id| &graph.evaluators[id]);
        let mut tiers: Vec<_> = tiers.flat_map(|it| [(it.rank, false), (it.rank, it.commit == Commit::Hard)]).collect();
        tiers.sort_unstable();
        tiers.dedup();
        for (position, &evaluator) in source.evaluators.iter().enumerate() {
            let memory = self.memory(evaluator);
            let graph::Evaluator { rank, commit, .. } = graph.evaluators[evaluator];
            for offer in self.offers(evaluator, &memory, &shared) {
                let tier = (rank, commit == Commit::Hard && offer.kind != Offered::Fresh);
                let rank = tiers.partition_point(|&known| known < tier) as i32;
                shared.offers.push(Offer { evaluator: EvaluatorId::new(position), rank, ..offer });
            }
            shared.memories.push(memory);
        }
        shared
    }

    fn memory(&mut self, id: EvaluatorId) -> Memory {
        let source = &self.graph.evaluators[id];
        if self.placings[id].is_empty() {
            return Memory::default();
        }
        let path = format!("{}.{}", self.graph.choices[source.choice].name, source.name);
        let cooldown = self.running_time(source.cooldown).map(|duration| {
            self.slots.timer(format!("cooldown_{}", id.0), format!("What is left of `{path}`'s cooldown."), duration)
        });
        let retry = self.running_time(source.retry).map(|duration| {
            let bars = (0..source.remember.unwrap_or(1)).map(|bar| {
                let number = if bar == 0 { id.0.to_string() } else { format!("{}_{bar}", id.0) };
                let doc = format!("A record that `{path}` has failed on.");
                let barred = source
                    .each
                    .map(|_| self.slots.add(format!("barred_{number}"), doc, SlotType::Entity, Clock::Still));
                let doc = format!("Until `{path}` may try again.");
                Bar { timer: self.slots.timer(format!("retry_{number}"), doc, duration).slot, barred }
            });
            Retry { duration, bars: bars.collect() }
        });
        Memory { cooldown, retry, keeps_on: self.keeps_on(id) }
    }

    /// One for each choice that is peeked at, also by one of these.
    pub(super) fn peeks(&mut self) -> Table<PeekId, Peek> {
        let mut peeks = Table::default();
        while peeks.len() < self.peeked.len() {
            let (graph, id) = (self.graph, self.peeked[peeks.next_id()]);
            let bids = self.shared(id).offers.iter().map(|offer| Bid {
                each: offer.each,
                rank: graph.evaluators[graph.choices[id].evaluators[offer.evaluator.index()]].rank,
                guards: offer
                    .gates
                    .iter()
                    .filter_map(|it| if let Gate::Holds(guard) = *it { Some(guard) } else { None })
                    .collect(),
                score: offer.score,
            });
            peeks.push(Peek { name: graph.choices[id].name.clone(), bids: bids.collect() });
        }
        peeks
    }
}
