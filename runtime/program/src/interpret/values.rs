//! Evaluates expressions on demand, each part once a scoring, or once a record if it reads one.

use super::{Game, Record};
use crate::expr::{Leaf, Word};
use crate::ids::{ExprId, Id, ListId};
use crate::program::Program;

#[derive(Clone, Debug)]
pub(super) struct Values {
    /// Each value, and the turn in which it was computed.
    known: Vec<(Word, u64)>,
    turn: u64,
    pending: Vec<ExprId>,
    pub draws: Vec<f32>,
}

/// A moment at which nothing changes but the record.
pub(super) struct Scope<'a, G: ?Sized> {
    values: &'a mut Values,
    program: &'a Program,
    brain: &'a [Word],
    game: &'a G,
    start: u64,
}

impl Values {
    pub fn new(program: &Program) -> Self {
        let size = program.exprs.size();
        let draws = Vec::with_capacity(size);
        Self { known: vec![(Word(0), 0); size], turn: 0, pending: Vec::with_capacity(size), draws }
    }

    pub fn begin<'a, G: ?Sized>(&'a mut self, program: &'a Program, brain: &'a [Word], game: &'a G) -> Scope<'a, G> {
        self.turn += 1;
        Scope { start: self.turn, values: self, program, brain, game }
    }
}

impl<G: Game + ?Sized> Scope<'_, G> {
    /// Calls `visit` for each record of a list, or once without a record.
    pub fn each(&mut self, list: Option<ListId>, mut visit: impl FnMut(&mut Self, Option<&dyn Record>)) {
        let Some(list) = list else { return visit(self, None) };
        self.game.records(list, &mut |record| {
            self.values.turn += 1;
            visit(self, Some(record));
        });
    }

    pub fn get(&mut self, root: ExprId) -> Word {
        self.of(root, None)
    }

    pub fn of(&mut self, root: ExprId, record: Option<&dyn Record>) -> Word {
        let exprs = &self.program.exprs;
        self.values.pending.push(root);
        while let Some(&id) = self.values.pending.last() {
            let known = |id: ExprId| {
                self.values.known[id.index()].1 >= if exprs.reads(id).record { self.values.turn } else { self.start }
            };
            if !known(id) {
                if let Some(operand) = exprs.op(id).operands().find(|&operand| !known(operand)) {
                    self.values.pending.push(operand);
                    continue;
                }
                let value = exprs.op(id).evaluate(|id| self.values.known[id.index()].0, |leaf| self.leaf(leaf, record));
                self.values.known[id.index()] = (value, self.values.turn);
            }
            self.values.pending.pop();
        }
        self.values.known[root.index()].0
    }

    fn leaf(&self, leaf: Leaf, record: Option<&dyn Record>) -> Word {
        let record = || record.expect("the checks keep a record's fields inside `each`");
        match leaf {
            Leaf::RecordId(_) => Some(record().id()).into(),
            Leaf::Field { field, part, .. } => record().field(field, part),
            Leaf::RecordFactor(factor) => record().factor(factor).into(),
            Leaf::Draw(index) => self.values.draws[index as usize].into(),
            Leaf::X | Leaf::History { .. } => unreachable!("lowering leaves none"),
            Leaf::Key(_) | Leaf::Slot(..) | Leaf::Factor(_) | Leaf::Count(_) => read(leaf, self.brain, self.game),
        }
    }
}

/// A leaf that is the same for every record, and 0 for any other.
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
