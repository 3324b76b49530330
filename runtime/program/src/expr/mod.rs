//! The one pure expression form: scalar operations in an arena, with constants folded and common parts shared.
//!
//! An operand's id is always below its user's, so ascending order is an order of evaluation, and no pass recurses.
//! Nothing here changes a result's bits, bar which NaN it is.

mod bounds;
mod build;
mod combine;
mod families;
mod keys;
mod ops;
#[cfg(test)]
mod tests;

use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};

pub use bounds::Bounds;
pub use combine::Combine;
pub use families::{FAMILIES, Family};
pub use keys::{CurveKey, KeyMode};
pub use ops::{Binary, History, Kind, Leaf, Op, Reading, Unary, Word};

use crate::ids::{ExprId, Id, Table};

/// What an expression depends on, besides constants and keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reads {
    /// A game's factor, a sum or a peek at a choice: something that may take a call to the game.
    pub senses: bool,
    /// The record that is being scored.
    pub record: bool,
    /// A curve's input.
    pub x: bool,
    /// Something that lowering replaces.
    pub history: bool,
    pub draw: bool,
    /// A parameter of the function whose body this is.
    pub argument: bool,
    /// How many sums lie inside one another. A peek at a choice counts as one.
    pub nesting: u8,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Node {
    op: Op,
    kind: Kind,
    bounds: Bounds,
    reads: Reads,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Exprs {
    nodes: Table<ExprId, Node>,
    #[cfg_attr(feature = "serde", serde(skip))]
    known: HashMap<Op, ExprId>,
    /// Whether each curve that has been given an input is sure to give NaN for NaN.
    #[cfg_attr(feature = "serde", serde(skip))]
    passing_nan: HashMap<ExprId, bool>,
}

impl Exprs {
    #[inline]
    pub fn op(&self, id: ExprId) -> Op {
        self.nodes[id].op
    }

    pub fn kind(&self, id: ExprId) -> Kind {
        self.nodes[id].kind
    }

    /// Holds for any inputs at all, since a key's stated range is not enforced.
    pub fn bounds(&self, id: ExprId) -> Bounds {
        self.nodes[id].bounds
    }

    #[inline]
    pub fn reads(&self, id: ExprId) -> Reads {
        self.nodes[id].reads
    }

    pub fn constant(&self, id: ExprId) -> Option<Word> {
        match self.op(id) {
            Op::Const(_, word) => Some(word),
            _ => None,
        }
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ExprId> + use<> {
        self.nodes.ids()
    }

    /// A copy to read from. It is cheaper than a clone, but what is added to it shares nothing with what it holds.
    pub fn snapshot(&self) -> Self {
        Self { nodes: self.nodes.clone(), ..Self::default() }
    }

    /// How many operations there are.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// `roots` and all that they depend on, in an order of evaluation, without going into what `done` accepts.
    pub fn needed(&self, roots: impl IntoIterator<Item = ExprId>, done: impl Fn(ExprId) -> bool) -> Vec<ExprId> {
        // Highest first, so that every mention of an id has been pushed by the time that it is taken.
        let (mut pending, mut found, mut last) = (BinaryHeap::from_iter(roots), Vec::new(), None);
        while let Some(id) = pending.pop() {
            if last.replace(id) != Some(id) && !done(id) {
                found.push(id);
                pending.extend(self.op(id).operands());
            }
        }
        found.reverse();
        found
    }

    /// The leaves of `roots` and of their sums, without going into what `wanted` rejects.
    pub fn leaves(
        &self,
        roots: impl IntoIterator<Item = ExprId>,
        wanted: impl Fn(ExprId) -> bool,
    ) -> Vec<(ExprId, Leaf)> {
        let (mut pending, mut seen, mut found) = (Vec::from_iter(roots), HashSet::default(), Vec::new());
        while let Some(id) = pending.pop() {
            if wanted(id) && seen.insert(id) {
                pending.extend(self.op(id).operands());
                let Op::Leaf(_, leaf) = self.op(id) else { continue };
                found.push((id, leaf));
                if let Leaf::Sum { value, .. } = leaf {
                    pending.push(value);
                }
            }
        }
        found.sort_unstable_by_key(|&(id, _)| id);
        found
    }

    /// The value of one expression, for tools. `leaf` is asked once for each leaf that it reads.
    pub fn evaluate(&self, root: ExprId, mut leaf: impl FnMut(Leaf) -> Word) -> Word {
        self.evaluator(root)(&mut leaf)
    }

    /// The same, for many values of one expression.
    pub fn evaluator(&self, root: ExprId) -> impl FnMut(&mut dyn FnMut(Leaf) -> Word) -> Word + use<> {
        let needed = self.needed([root], |_| false);
        let place = |operand| ExprId::new(needed.partition_point(|&id| id < operand));
        let ops: Vec<Op> = needed.iter().map(|&id| self.op(id).map(place)).collect();
        let mut values = vec![Word(0); ops.len()];
        move |leaf| {
            for (place, op) in ops.iter().enumerate() {
                values[place] = op.evaluate(|operand| values[operand.index()], &mut *leaf);
            }
            values[ops.len() - 1]
        }
    }

    /// `root` with some of its parts replaced. `done` holds the replacements, and gains every part that is rebuilt.
    /// Parts whose reads `affected` rejects are kept without a look inside.
    pub fn replace(&mut self, root: ExprId, done: &mut HashMap<ExprId, ExprId>, affected: fn(Reads) -> bool) -> ExprId {
        let parts = self.needed([root], |id| !affected(self.reads(id)) || done.contains_key(&id));
        done.reserve(parts.len());
        for id in parts {
            let mut op = self.op(id).map(|operand| done.get(&operand).copied().unwrap_or(operand));
            if let Op::Leaf(_, Leaf::Sum { value, .. }) = &mut op {
                *value = self.replace(*value, done, affected);
            }
            let rebuilt = self.make(op);
            if !matches!(op, Op::Leaf(..)) {
                self.narrow_like(rebuilt, id);
            }
            done.insert(id, rebuilt);
        }
        done.get(&root).copied().unwrap_or(root)
    }

    /// Keeps what was known of `original`, which holds since a replacement lies within the bounds of what it replaces.
    fn narrow_like(&mut self, rebuilt: ExprId, original: ExprId) {
        let Bounds { lo, hi, .. } = self.bounds(original);
        self.narrow(rebuilt, lo, hi);
    }

    /// Records a range that the caller has proved for every input.
    fn narrow(&mut self, id: ExprId, lo: f32, hi: f32) {
        let bounds = &mut self.nodes[id].bounds;
        if bounds.lo.max(lo) <= bounds.hi.min(hi) {
            (bounds.lo, bounds.hi) = (bounds.lo.max(lo), bounds.hi.min(hi));
        }
    }

    /// Adds an operation as it is, or finds it.
    fn intern(&mut self, op: Op) -> ExprId {
        if let Some(&id) = self.known.get(&op) {
            return id;
        }
        let kind = match op {
            Op::Const(kind, _) | Op::Leaf(kind, _) => kind,
            Op::Unary(unary, _) => unary.kind(),
            Op::Binary(binary, ..) => binary.kind(),
            Op::Select(_, then, _) => self.kind(then),
        };
        let mut reads = if let Op::Leaf(_, leaf) = op { leaf.reads() } else { Reads::default() };
        for more in op.operands().map(|operand| self.reads(operand)) {
            reads.senses |= more.senses;
            reads.record |= more.record;
            reads.x |= more.x;
            reads.history |= more.history;
            reads.draw |= more.draw;
            reads.argument |= more.argument;
            reads.nesting = reads.nesting.max(more.nesting);
        }
        if let Op::Leaf(_, Leaf::Sum { value, .. }) = op {
            let Reads { history, argument, nesting, .. } = self.reads(value);
            reads = Reads { history, argument, nesting: nesting.saturating_add(1), ..reads };
        }
        let id = self.nodes.push(Node { op, kind, bounds: Bounds::of(op, |operand| self.bounds(operand)), reads });
        self.known.insert(op, id);
        id
    }
}
