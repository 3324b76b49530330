//! Turns history, parameters and peeks into readings of a brain's slots. These hold for every copy of a node.

use super::Lowering;
use crate::expr::{Binary, History, Kind, Leaf, Reading};
use crate::ids::{EvaluatorId, ExprId, FrameId, ListId, SequenceId, SlotId};
use crate::program::{Clock, SlotType};

impl Lowering<'_> {
    /// The expression with slots in place of its history.
    pub(super) fn expr(&mut self, root: ExprId) -> ExprId {
        let is_new = |id| self.exprs.reads(id).history && !self.lowered.contains_key(&id);
        for (id, leaf) in self.exprs.leaves([root], is_new) {
            let lowered = match leaf {
                Leaf::History { evaluator, value, of_record } => self.history(evaluator, value, of_record),
                Leaf::Parameter(sequence, scalar) => {
                    let slot = self.parameters(sequence)[scalar as usize];
                    self.exprs.leaf(self.exprs.kind(id), Leaf::Slot(slot, Reading::Value))
                }
                Leaf::Peek(choice) => self.exprs.leaf(Kind::Float, Leaf::Best(self.peeked.push(choice))),
                _ => continue,
            };
            self.lowered.insert(id, lowered);
        }
        self.exprs.replace(root, &mut self.lowered, |reads| reads.history)
    }

    /// A slot for each scalar.
    pub(super) fn parameters(&mut self, id: SequenceId) -> Vec<SlotId> {
        let sequence = &self.graph.sequences[id];
        let slots = self.parameters.entry(id).or_insert_with(|| {
            let scalars =
                sequence.params.iter().flat_map(|(name, ty)| ty.scalar_names(name).into_iter().map(|it| (it, *ty)));
            let slots = scalars.enumerate().map(|(at, (name, ty))| {
                let doc = format!("`{name}` of the sequence `{}`.", sequence.name);
                self.slots.add(format!("parameter_{}_{at}", id.0), doc, SlotType::of(ty), Clock::Still)
            });
            slots.collect()
        });
        slots.clone()
    }

    fn history(&mut self, source: EvaluatorId, value: History, of_record: bool) -> ExprId {
        let evaluator = &self.graph.evaluators[source];
        let each = evaluator.each.filter(|_| of_record);
        match value {
            History::Active => self.active(source, each),
            History::Elapsed => {
                let seconds = self.of_branch(source, Kind::Float, Reading::Seconds, super::Slots::elapsed);
                let active = self.active(source, each);
                self.or_zero(active, seconds)
            }
            History::Since if self.placings[source].is_empty() => self.exprs.float(f32::INFINITY),
            History::Since => {
                let slot = *self.sinces.entry(source).or_insert_with(|| {
                    let path = format!("{}.{}", self.graph.choices[evaluator.choice].name, evaluator.name);
                    let doc = format!("The time since `{path}` ended plus 1, or 0 if it never has.");
                    self.slots.add(format!("since_{}", source.0), doc, SlotType::U64, Clock::Since)
                });
                self.exprs.leaf(Kind::Float, Leaf::Slot(slot, Reading::SecondsSince))
            }
        }
    }

    /// Whether an evaluator's branch is live, and given a list, for the record that is being scored.
    pub(super) fn active(&mut self, source: EvaluatorId, each: Option<ListId>) -> ExprId {
        let never = self.exprs.bool(false);
        self.placings[source].clone().into_iter().fold(never, |any, frame| {
            let level = self.frames[frame].level;
            let record = each.map(|list| (self.slots.record(level), list));
            let live = self.names(self.slots.frame(level), frame, record);
            self.exprs.binary(Binary::Or, any, live)
        })
    }

    /// A slot of the level at which an evaluator's branch is live. It means nothing while that is not.
    pub(super) fn of_branch(
        &mut self,
        source: EvaluatorId,
        kind: Kind,
        reading: Reading,
        slot: fn(&mut super::Slots, usize) -> SlotId,
    ) -> ExprId {
        let mut found = None;
        for frame in self.placings[source].clone() {
            let level = self.frames[frame].level;
            let own = self.exprs.leaf(kind, Leaf::Slot(slot(&mut self.slots, level), reading));
            found = Some(found.map_or(own, |others| {
                let live = self.is(self.slots.frame(level), frame.code());
                self.exprs.select(live, own, others)
            }));
        }
        found.unwrap_or_else(|| self.exprs.word(kind, Default::default()))
    }

    pub(super) fn names(&mut self, slot: SlotId, frame: FrameId, record: Option<(SlotId, ListId)>) -> ExprId {
        let parts = [Some(self.is(slot, frame.code())), record.map(|(slot, list)| self.holds_record(slot, list))];
        self.exprs.all(parts.into_iter().flatten())
    }

    pub(super) fn is(&mut self, slot: SlotId, number: u32) -> ExprId {
        self.exprs.leaf(Kind::Bool, Leaf::Slot(slot, Reading::Is(number)))
    }

    pub(super) fn holds_record(&mut self, slot: SlotId, list: ListId) -> ExprId {
        let held = self.exprs.leaf(Kind::Entity, Leaf::Slot(slot, Reading::Value));
        let id = self.exprs.leaf(Kind::Entity, Leaf::RecordId(list));
        self.exprs.binary(Binary::Same, held, id)
    }

    pub(super) fn or_zero(&mut self, condition: ExprId, value: ExprId) -> ExprId {
        let zero = self.exprs.float(0.0);
        self.exprs.select(condition, value, zero)
    }
}
