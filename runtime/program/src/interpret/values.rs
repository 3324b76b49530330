//! Evaluates expressions on demand, each part once a scoring, or once a record if it reads one.

use usgraph_runtime::time;

use super::{Game, Record};
use crate::expr::{Binary, Leaf, Op, Word};
use crate::ids::{ExprId, Id, ListId};
use crate::program::{Peek, Program};

#[derive(Clone, Debug)]
pub(super) struct Values {
    /// Each value, and the turn in which it was computed.
    known: Vec<(Word, u64)>,
    turn: u64,
    pending: Vec<ExprId>,
    /// What was known of an outer record before a sum or a peek computed the same for its own.
    covered: Vec<(ExprId, (Word, u64))>,
    pub draws: Vec<f32>,
}

/// A moment at which nothing changes but the record.
pub(super) struct Scope<'a, G: ?Sized> {
    values: &'a mut Values,
    program: &'a Program,
    brain: &'a [Word],
    game: &'a G,
    start: u64,
    /// The turn of the record that is being visited.
    record: u64,
    /// The turn in which the innermost sum or peek began, or 0.
    inner: u64,
}

impl Values {
    pub fn new(program: &Program) -> Self {
        let size = program.exprs.size();
        let nesting = program.exprs.ids().map(|id| program.exprs.reads(id).nesting).max().unwrap_or(0);
        let covered = Vec::with_capacity(size * (usize::from(nesting) + program.peeks.len()).min(4));
        let (pending, draws) = (Vec::with_capacity(size + covered.capacity()), Vec::with_capacity(size));
        Self { known: vec![(Word(0), 0); size], turn: 0, pending, covered, draws }
    }

    pub fn begin<'a, G: ?Sized>(&'a mut self, program: &'a Program, brain: &'a [Word], game: &'a G) -> Scope<'a, G> {
        self.turn += 1;
        Scope { start: self.turn, record: self.turn, inner: 0, values: self, program, brain, game }
    }
}

impl<G: Game + ?Sized> Scope<'_, G> {
    /// Calls `visit` for each record of a list, taken events included, or once without a record.
    pub fn each(&mut self, list: Option<ListId>, mut visit: impl FnMut(&mut Self, Option<&dyn Record>)) {
        let Some(list) = list else { return visit(self, None) };
        let (program, brain, game) = (self.program, self.brain, self.game);
        let mut visit = |record: &dyn Record| {
            self.values.turn += 1;
            self.record = self.values.turn;
            visit(self, Some(record));
        };
        match program.inbox(list) {
            Some(inbox) => inbox.rows(brain).for_each(|row| visit(&row)),
            None => game.records(list, &mut visit),
        }
    }

    pub fn get(&mut self, root: ExprId) -> Word {
        self.of(root, None)
    }

    pub fn of(&mut self, root: ExprId, record: Option<&dyn Record>) -> Word {
        let (exprs, base) = (&self.program.exprs, self.values.pending.len());
        self.values.pending.push(root);
        while let Some(&id) = self.values.pending[base..].last() {
            let known = |id: ExprId| match self.values.known[id.index()].1 {
                turn if exprs.reads(id).record => turn == self.record,
                turn => turn >= self.start,
            };
            if !known(id) {
                if let Some(operand) = exprs.op(id).operands().find(|&operand| !known(operand)) {
                    self.values.pending.push(operand);
                    continue;
                }
                let value = match exprs.op(id) {
                    Op::Leaf(_, leaf) => self.leaf(leaf, record),
                    op => op.evaluate(|id| self.values.known[id.index()].0, |_| Word(0)),
                };
                let old = std::mem::replace(&mut self.values.known[id.index()], (value, self.record));
                if (self.start..self.inner).contains(&old.1) {
                    self.values.covered.push((id, old));
                }
            }
            self.values.pending.pop();
        }
        self.values.known[root.index()].0
    }

    fn leaf(&mut self, leaf: Leaf, record: Option<&dyn Record>) -> Word {
        let record = || record.expect("the checks keep a record's fields inside `each`");
        match leaf {
            Leaf::RecordId(_) => Some(record().id()).into(),
            Leaf::Field { field, part, .. } => record().field(field, part),
            Leaf::RecordFactor(factor) => record().factor(factor).into(),
            Leaf::Age(_) => time::seconds(record().age()).into(),
            Leaf::Taken(_) => record().is_taken().into(),
            Leaf::Draw(index) => self.values.draws[index as usize].into(),
            Leaf::Sum { fold, list, value } => self.apart(|scope| scope.sum(fold, list, value)),
            Leaf::Best(peek) => self.apart(|scope| scope.best(&scope.program.peeks[peek])),
            Leaf::Count(list) => match self.program.inbox(list) {
                Some(inbox) => (inbox.rows(self.brain).filter(|row| !row.is_taken()).count() as i32).into(),
                None => read(leaf, self.brain, self.game),
            },
            Leaf::Key(_) | Leaf::Slot(..) | Leaf::Factor(_) => read(leaf, self.brain, self.game),
            Leaf::X | Leaf::History { .. } | Leaf::Peek(_) | Leaf::Parameter(..) | Leaf::Argument(_) => {
                unreachable!("lowering leaves none")
            }
        }
    }

    /// Runs a scoring of its own, and then goes back to the record that was being visited.
    fn apart(&mut self, score: impl FnOnce(&mut Self) -> Word) -> Word {
        let (outer, covered) = ((self.record, self.inner), self.values.covered.len());
        self.inner = self.values.turn + 1;
        let value = score(self);
        for (id, old) in self.values.covered.drain(covered..).rev() {
            self.values.known[id.index()] = old;
        }
        (self.record, self.inner) = outer;
        value
    }

    fn sum(&mut self, fold: Binary, list: ListId, value: ExprId) -> Word {
        let mut sum = fold.start();
        self.each(Some(list), |scope, record| {
            if !record.is_some_and(Record::is_taken) {
                sum = fold.apply(sum, scope.of(value, record));
            }
        });
        sum
    }

    fn best(&mut self, peek: &Peek) -> Word {
        let mut best: Option<(i32, f32)> = None;
        for list in [None].into_iter().chain(self.program.interface.list_ids().map(Some)) {
            let bids = || peek.bids.iter().filter(|bid| bid.each == list);
            if bids().next().is_none() {
                continue;
            }
            self.each(list, |scope, record| {
                for bid in bids() {
                    let holds = bid.guards.iter().all(|&guard| scope.of(guard, record).bool());
                    let score = if holds { scope.of(bid.score, record).float() } else { 0.0 };
                    if score > 0.0 && best.is_none_or(|best| (bid.rank, score) > best) {
                        best = Some((bid.rank, score));
                    }
                }
            });
        }
        best.map_or(0.0, |(_, score)| score).into()
    }
}

/// A key, a slot, a game's factor or the count of a target list; and 0 for any other leaf.
#[inline]
pub(super) fn read<G: Game + ?Sized>(leaf: Leaf, brain: &[Word], game: &G) -> Word {
    match leaf {
        Leaf::Key(cell) => game.read(cell),
        Leaf::Slot(slot, reading) => reading.apply(brain[slot.index()]),
        Leaf::Factor(factor) => game.factor(factor).into(),
        Leaf::Count(list) => {
            let mut count = 0_i32;
            game.records(list, &mut |_| count = count.saturating_add(1));
            count.into()
        }
        _ => Word(0),
    }
}
