//! Finds the large expressions that several places use. Each becomes a function, so that code grows linearly with
//! the source however often a `let` or a factor is used.

use std::collections::BTreeSet;

use super::Builder;
use super::compose::truth;
use super::form::{Ambient, Function, Inline, Struct, Ty, Value};
use crate::expr::{Exprs, Leaf, Op};
use crate::ids::{ExprId, Id};
use crate::program::{Action, Assignments, Duration, Program};

/// An expression of up to this many operations is repeated where it is used.
const SMALL: usize = 64;

pub(super) struct Sharing {
    /// The functions, and the calls to the game: all that a scoring works out at most once.
    pub kept: BTreeSet<ExprId>,
    /// By id: how many operations use it.
    users: Vec<u32>,
    /// By id: whether it depends on something kept.
    remembers: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Nowhere,
    Place(usize),
    Many,
}

impl Reach {
    fn join(&mut self, other: Reach) {
        *self = if *self == Reach::Nowhere || *self == other { other } else { Reach::Many };
    }
}

impl Sharing {
    /// `in_lanes` is what the kernels give, which share nothing.
    pub fn of(program: &Program, exprs: &Exprs, in_lanes: impl Iterator<Item = ExprId>) -> Self {
        let size = exprs.size();
        let (mut reach, mut users, mut roots) = (vec![Reach::Nowhere; size], vec![0; size], vec![0; size]);
        for (place, ids) in places(program).into_iter().enumerate() {
            for id in ids {
                reach[id.index()].join(Reach::Place(place));
                roots[id.index()] += 1;
            }
        }
        for id in (0..size).rev() {
            let from = reach[id];
            if let Op::Leaf(_, Leaf::Sum { value, .. }) = exprs.op(ExprId::new(id))
                && from != Reach::Nowhere
            {
                reach[value.index()].join(Reach::Place(usize::MAX - id));
                roots[value.index()] += 1;
            }
            for operand in exprs.op(ExprId::new(id)).operands().filter(|_| from != Reach::Nowhere) {
                reach[operand.index()].join(from);
                users[operand.index()] += 1;
            }
        }

        let (mut kept, mut remembers, mut weight) = (BTreeSet::new(), vec![false; size], vec![1_usize; size]);
        for index in (0..size).filter(|&index| reach[index] != Reach::Nowhere) {
            let id = ExprId::new(index);
            let op = exprs.op(id);
            weight[index] = op.operands().fold(1, |sum: usize, operand| sum.saturating_add(weight[operand.index()]));
            let shared = reach[index] == Reach::Many && users[index] + roots[index] > 1 && !exprs.reads(id).draw;
            let asks = matches!(op, Op::Leaf(..)) && exprs.reads(id).senses;
            if asks || (shared && weight[index] > SMALL) {
                kept.insert(id);
                weight[index] = 1;
            }
            remembers[index] = kept.contains(&id) || op.operands().any(|operand| remembers[operand.index()]);
        }
        let kernels = exprs.needed(in_lanes, |id| reach[id.index()] != Reach::Nowhere);
        kernels.into_iter().flat_map(|id| exprs.op(id).operands()).for_each(|operand| users[operand.index()] += 1);
        Self { kept, users, remembers }
    }

    pub fn has_one_user(&self, id: ExprId) -> bool {
        self.users[id.index()] <= 1
    }

    pub fn remembers(&self, id: ExprId) -> bool {
        self.remembers[id.index()]
    }
}

impl Builder<'_> {
    /// The structs that a scoring keeps values in, and the functions that work each out when it is first needed.
    pub(super) fn kept_values(&self) {
        let kinds = [
            (false, Ambient::Memo, "Memo", "What one scoring has worked out."),
            (true, Ambient::RecordMemo, "RecordMemo", "What one scoring has worked out about one record."),
        ];
        for (of_record, memo, name, doc) in kinds {
            let mut fields = Vec::new();
            for &id in self.sharing.kept.iter().filter(|&&id| self.exprs.reads(id).record == of_record) {
                let names = [format!("knows_{}", id.0), format!("{}_{}", self.part_name(id), id.0)];
                self.recall(id, names.each_ref().map(|name| Value::Ambient(memo).member(name)));
                fields.extend(names.into_iter().zip([Ty::BOOL, Ty::Scalar(self.exprs.kind(id))]));
            }
            if !fields.is_empty() {
                self.structs.borrow_mut().push(Struct { name: name.to_owned(), doc: doc.to_owned(), fields });
            }
        }
    }

    fn recall(&self, id: ExprId, [known, kept]: [Value; 2]) {
        let op = self.exprs.op(id);
        let (doc, inline) = match op {
            Op::Leaf(_, Leaf::Sum { .. } | Leaf::Best(_)) => ("Goes through it, once in a scoring.", Inline::Maybe),
            Op::Leaf(..) => ("Asks the game, once in a scoring.", Inline::Always),
            _ => ("Works out, once in a scoring, a value that several places use.", Inline::Maybe),
        };
        let function = Function::new(&self.kept_name(id), doc).returns(Ty::Scalar(self.exprs.kind(id))).inline(inline);
        self.define(function, |body| {
            body.when(known.clone().negated(), |body| {
                let value = match op {
                    Op::Leaf(_, Leaf::Count(list)) => body.count_records(list),
                    Op::Leaf(_, Leaf::Sum { fold, list, value }) => body.sum(fold, list, value),
                    Op::Leaf(_, Leaf::Best(peek)) => body.best(&self.program.peeks[peek]),
                    _ => {
                        let operands = op.operands().map(|operand| body.value(operand)).collect();
                        body.operation(id, operands)
                    }
                };
                body.store(kept.clone(), value);
                body.store(known, truth(true));
            });
            body.give(kept);
        });
    }
}

/// The expressions of each block of code that cannot use another's values.
fn places(program: &Program) -> Vec<Vec<ExprId>> {
    let written = |assignments: &Assignments| assignments.writes.iter().map(|&(_, id)| id).collect();
    let timed = |duration: Duration| match duration {
        Duration::Computed { seconds, .. } => vec![seconds],
        Duration::Fixed(_) => Vec::new(),
    };
    let mut places = Vec::new();
    for step in program.steps.iter() {
        places.push(match &step.action {
            Action::Task(call) => call.args.clone(),
            Action::Wait(duration) => timed(*duration),
            Action::Set(assignments) => written(assignments),
            Action::Do { frame, .. } => program.frames[*frame].limit.map(timed).unwrap_or_default(),
            Action::Bind(writes) => writes.iter().map(|&(_, id)| id).collect(),
            Action::Test(condition) | Action::Until(condition) => vec![*condition],
            Action::Pace(pace) => timed(pace.period),
            Action::Round { .. } | Action::Arms { .. } => Vec::new(),
        });
    }
    for evaluator in program.evaluators.iter() {
        places.push(evaluator.keeps_on.into_iter().collect());
        places.push(evaluator.follow.iter().map(|&(_, id)| id).collect());
        places.extend(evaluator.cooldown.map(|cooldown| timed(cooldown.duration)));
        places.extend(evaluator.retry.as_ref().map(|retry| timed(retry.duration)));
    }
    let bids = program.peeks.iter().flat_map(|peek| &peek.bids);
    places.extend(bids.map(|bid| [&bid.guards[..], &[bid.score]].concat()));
    for choice in program.choices.iter() {
        places.extend(choice.timed_rethink().map(timed));
        let mut together = vec![choice.top];
        for offer in &choice.offers {
            let mut roots = offer.roots(program, true);
            // `explain` prints these beside the offer once more, which costs no more than a constant factor.
            roots.extend(program.evaluators[offer.evaluator].pairs.iter().flat_map(|pair| [pair.input, pair.value]));
            if offer.gates.is_empty() { together.extend(roots) } else { places.push(roots) }
        }
        places.push(together);
    }
    places
}
