//! Writes the statements of one function.

use foldhash::HashMap;
use usgraph_runtime::Status;

use super::Builder;
use super::compose::{local, runtime};
use super::form::{Access, Ambient, Arm, Block, Function, Statement, Ty, Value};
use super::names::Namer;
use crate::expr::Kind;
use crate::ids::{ExprId, ListId, SlotId};
use crate::program::{Assignments, Duration};

pub(super) struct Body<'a> {
    pub builder: &'a Builder<'a>,
    pub statements: Block,
    pub locals: Namer,
    /// The expressions that are at hand.
    pub named: HashMap<ExprId, Value>,
    /// The same in order, so that leaving a block can forget its own.
    order: Vec<ExprId>,
    /// What `Leaf::Draw` reads.
    pub draws: Vec<Value>,
    /// The slots that a kernel is given as ints.
    pub slots: HashMap<SlotId, Value>,
    /// Whether to spell out what is otherwise a shared function, as code for lanes must.
    pub straight: bool,
}

impl Builder<'_> {
    pub(super) fn define(&self, function: Function, write: impl FnOnce(&mut Body)) {
        let mut body = Body::new(self);
        write(&mut body);
        body.finish(function);
    }
}

impl<'a> Body<'a> {
    pub fn new(builder: &'a Builder<'a>) -> Self {
        let (statements, locals, named, order, draws, slots) = Default::default();
        Self { builder, statements, locals, named, order, draws, slots, straight: false }
    }

    pub fn finish(&mut self, function: Function) {
        self.builder.functions.borrow_mut().push(Function { body: std::mem::take(&mut self.statements), ..function });
    }

    pub fn push(&mut self, statement: Statement) {
        self.statements.push(statement);
    }

    pub fn comment(&mut self, text: String) {
        self.push(Statement::Comment(text));
    }

    /// Declares a value that does not change.
    pub fn declare(&mut self, name: &str, ty: Ty, value: Value) -> Value {
        let name = self.locals.fresh(name);
        self.push(Statement::Let { name: name.clone(), ty, mutable: false, value });
        Value::Local(name)
    }

    pub fn variable(&mut self, name: &str, ty: Ty, value: Value) -> Value {
        let name = self.locals.fresh(name);
        self.push(Statement::Let { name: name.clone(), ty, mutable: true, value });
        Value::Local(name)
    }

    /// A variable that starts as zeros.
    pub fn blank(&mut self, name: &str, ty: Ty) -> Value {
        self.variable(name, ty.clone(), Value::Zero(ty))
    }

    pub fn store(&mut self, place: Value, value: Value) {
        self.push(Statement::Store(place, value));
    }

    /// Stores to a slot, if the brain has it. A number is converted to the slot's width.
    pub fn set(&mut self, slot: impl Into<Option<SlotId>>, value: Value) {
        let Some(slot) = slot.into() else { return };
        let value = match Ty::of_slot(self.builder.program.slots[slot].ty) {
            ty @ Ty::Unsigned(_) => value.convert(ty),
            _ => value,
        };
        self.store(Value::Slot(slot), value);
    }

    pub fn clear(&mut self, slot: SlotId) {
        self.store(Value::Slot(slot), Value::Zero(Ty::of_slot(self.builder.program.slots[slot].ty)));
    }

    pub fn run(&mut self, value: Value) {
        self.push(Statement::Do(value));
    }

    /// Marks the branch that it stands in as the rare one.
    pub fn unlikely(&mut self) {
        self.push(Statement::Rare);
    }

    pub fn give(&mut self, value: Value) {
        self.push(Statement::Return(Some(value)));
    }

    /// Returns one status or the other.
    pub fn answer(&mut self, condition: Value, then: Status, otherwise: Status) {
        self.either(condition, |body| body.give(Value::Status(then)), |body| body.give(Value::Status(otherwise)));
    }

    pub fn name(&mut self, id: ExprId, value: Value) {
        if self.named.insert(id, value).is_none() {
            self.order.push(id);
        }
    }

    /// An inner block, whose values are then forgotten.
    pub fn block(&mut self, write: impl FnOnce(&mut Self)) -> Block {
        let (outer, known) = (std::mem::take(&mut self.statements), self.order.len());
        write(self);
        for id in self.order.drain(known..) {
            self.named.remove(&id);
        }
        std::mem::replace(&mut self.statements, outer)
    }

    pub fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        self.either(condition, then, |_| {});
    }

    pub fn either(&mut self, condition: Value, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        match condition.known() {
            Some(true) => then(self),
            Some(false) => otherwise(self),
            None => match [self.block(then), self.block(otherwise)] {
                [then, otherwise] if then.is_empty() && otherwise.is_empty() => {}
                [then, otherwise] => self.push(Statement::If(condition, then, otherwise)),
            },
        }
    }

    pub fn arm(&mut self, comment: Option<String>, labels: Vec<Value>, write: impl FnOnce(&mut Self)) -> Arm {
        Arm { comment, labels, body: self.block(write) }
    }

    /// Leaves out the arms that do nothing.
    pub fn switch(&mut self, key: Value, mut arms: Vec<Arm>) {
        arms.retain(|arm| !arm.body.is_empty());
        if !arms.is_empty() {
            self.push(Statement::Switch(key, arms, Vec::new()));
        }
    }

    /// `write` is given the label.
    pub fn labelled(&mut self, label: &str, repeats: bool, write: impl FnOnce(&mut Self, &str)) {
        let label = self.locals.fresh(label);
        let body = self.block(|body| write(body, &label));
        self.push(Statement::Labelled { label, repeats, body });
    }

    pub fn leave_unless(&mut self, condition: Value, label: &str) {
        self.when(condition.negated(), |body| body.push(Statement::Break(label.to_owned())));
    }

    /// `write` is given the counter.
    pub fn count(&mut self, index: &str, count: Value, write: impl FnOnce(&mut Self, Value)) {
        let body = self.block(|body| write(body, local(index)));
        self.push(Statement::For { index: index.to_owned(), count, body });
    }

    /// Starts a scoring, in which the game is asked each thing at most once. A block starts one at most.
    pub fn start_scoring(&mut self) {
        self.push(Statement::Bind(Ambient::Memo, Value::Zero(Ty::Struct("Memo".to_owned()))));
    }

    /// Goes through a list's records, or through its events, those that are taken too.
    pub fn visit(&mut self, list: ListId, write: impl FnOnce(&mut Self)) {
        if let Some(inbox) = self.builder.program.inbox(list) {
            return self.each_event(inbox, |body, _| write(body.at_record()));
        }
        let body = self.block(|body| write(body.at_record()));
        self.push(Statement::Visit(list, body));
    }

    /// Starts what is done for one record, of which nothing is known yet.
    pub fn at_record(&mut self) -> &mut Self {
        self.push(Statement::Bind(Ambient::RecordMemo, Value::Zero(Ty::Struct("RecordMemo".to_owned()))));
        self
    }

    /// Draws, and then hands `write` these values as they are now, whatever has been read before.
    pub fn afresh(&mut self, draws: u32, roots: &[ExprId], write: impl FnOnce(&mut Self, Vec<Value>)) {
        let earlier = std::mem::take(&mut self.named);
        let mut block = self.block(|body| {
            if roots.iter().any(|&id| body.builder.sharing.remembers(id)) {
                body.start_scoring();
            }
            body.draws = (0..draws).map(|_| body.draw()).collect();
            let values = roots.iter().map(|&id| body.bind(id)).collect();
            write(body, values);
        });
        self.named = earlier;
        if matches!(block.first(), Some(Statement::Bind(..))) {
            self.labelled("scoring", false, |body, _| body.statements = block);
        } else {
            self.statements.append(&mut block);
        }
    }

    /// The brain's random numbers, to be changed.
    pub fn random(&self) -> Value {
        let slot = self.builder.program.state.random.expect("a graph that draws has random numbers");
        Value::Slot(slot).lend(Access::Changes)
    }

    fn draw(&mut self) -> Value {
        self.declare("drawn", Ty::Scalar(Kind::Float), runtime("random::draw", [self.random()]))
    }

    pub fn assign(&mut self, assignments: &Assignments) {
        let roots: Vec<ExprId> = assignments.writes.iter().map(|&(_, value)| value).collect();
        self.afresh(assignments.draws, &roots, |body, values| {
            assignments.writes.iter().zip(values).for_each(|(&(cell, _), value)| body.store(Value::Key(cell), value));
        });
    }

    /// A duration as it is now: a number or a variable.
    pub fn micros(&mut self, duration: Duration) -> Value {
        match duration {
            Duration::Fixed(micros) => Value::Number(micros),
            Duration::Computed { seconds, draws } => {
                let micros = self.blank("duration", Ty::MICROS);
                self.afresh(draws, &[seconds], |body, it| {
                    body.store(micros.clone(), runtime("time::duration_micros", it))
                });
                micros
            }
        }
    }

    pub fn start_timer(&mut self, slot: SlotId, duration: Duration) {
        match duration {
            Duration::Fixed(micros) => self.set(slot, Value::Number(micros)),
            Duration::Computed { seconds, draws } => self.afresh(draws, &[seconds], |body, seconds| {
                body.store(Value::Slot(slot), runtime("time::duration_micros", seconds));
            }),
        }
    }
}
