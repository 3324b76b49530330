//! Functions that are one switch on the number of a step, a choice or a branch.

use super::Builder;
use super::body::Body;
use super::compose::{call, int, local, truth};
use super::form::{Function, Inline, Operator, Statement, Ty, Value};
use crate::expr::Kind;
use crate::ids::{ChoiceId, FrameId, SlotId};
use crate::program::SlotType;

/// How many arms that do real work share a function. Compilers take more than linear time over a large one, and
/// without optimisation every arm adds to its stack frame.
pub(super) const WORKING_ARMS: usize = 32;
/// The same for arms that only give a constant.
pub(super) const CONSTANT_ARMS: usize = 256;
/// With more rows than this, a table is faster than comparing.
const COMPARED_ROWS: usize = 4;

/// One arm. `labels` ascend, within an arm and from one to the next.
pub(super) struct Case<T> {
    pub labels: Vec<Value>,
    pub comment: Option<String>,
    pub item: T,
}

impl<T> Case<T> {
    pub fn new(label: Value, comment: Option<String>, item: T) -> Self {
        Self { labels: vec![label], comment, item }
    }
}

/// A function that switches on `key`, and gives `otherwise` if no arm has returned.
pub(super) struct Switch {
    pub function: Function,
    pub key: Value,
    pub most_arms: usize,
    pub otherwise: Option<Value>,
}

impl Builder<'_> {
    pub(super) fn switch<T>(&self, switch: Switch, cases: Vec<Case<T>>, arm: impl Fn(&mut Body, &T)) {
        let Switch { function, key, most_arms, otherwise } = switch;
        let write = |body: &mut Body, cases: &[Case<T>]| {
            let arms =
                cases.iter().map(|it| body.arm(it.comment.clone(), it.labels.clone(), |body| arm(body, &it.item)));
            let arms = arms.collect();
            body.switch(key.clone(), arms);
            otherwise.iter().for_each(|value| body.give(value.clone()));
        };
        if cases.len() <= most_arms {
            return self.define(function, |body| write(body, &cases));
        }
        let mut parts = Vec::new();
        for (index, cases) in cases.chunks(most_arms).enumerate() {
            let name = format!("group_{}_{}", index + 1, function.name);
            let part = Function::new(&name, &format!("A part of `{}`.", function.name)).inline(Inline::Never);
            let args: Vec<Value> = function.params.iter().map(|param| local(&param.name)).collect();
            parts.push((cases[0].labels[0].clone(), call(&name, args)));
            let (params, result) = (function.params.clone(), function.result.clone());
            self.define(Function { params, result, ..part }, |body| write(body, cases));
        }
        let returns = function.result.is_some();
        self.define(function, |body| bisect(body, &key, &parts, returns));
    }

    /// The value of the row that holds `key`, or else 0. Many rows become a function of this name.
    pub(super) fn look_up(&self, name: &str, doc: &str, key: Value, rows: Vec<(Vec<FrameId>, Value)>) -> Value {
        if rows.len() <= COMPARED_ROWS {
            let pick =
                |rest, (frames, value): (Vec<FrameId>, Value)| self.among(&key, &frames).select(Kind::Int, value, rest);
            return rows.into_iter().rev().fold(int(0), pick);
        }
        let labelled = |(frames, item): (Vec<FrameId>, Value)| Case {
            labels: frames.into_iter().map(|frame| self.names.branch(frame)).collect(),
            comment: None,
            item,
        };
        self.table(Function::new(name, doc), "frame", rows.into_iter().map(labelled).collect(), int(0));
        call(name, [key])
    }

    /// A function from one int to another. It is defined once, however often this is called.
    pub(super) fn table(&self, function: Function, key: &str, cases: Vec<Case<Value>>, otherwise: Value) {
        if self.tables.borrow_mut().insert(function.name.clone()) {
            let function = function.param(key, Ty::INT).returns(Ty::INT).inline(Inline::Maybe);
            let switch = Switch { function, key: local(key), most_arms: CONSTANT_ARMS, otherwise: Some(otherwise) };
            self.switch(switch, cases, |body, value| body.give(value.clone()));
        }
    }

    /// Whether `key` is one of these frames, which are consecutive.
    pub(super) fn among(&self, key: &Value, frames: &[FrameId]) -> Value {
        match *frames {
            [] => truth(false),
            [only] => key.clone().is(self.names.branch(only)),
            [first, .., last] => {
                let from = self.names.branch(first).infix(Operator::LessOrEqual, key.clone());
                from.and(key.clone().infix(Operator::LessOrEqual, self.names.branch(last)))
            }
        }
    }

    pub(super) fn frames_of(&self, choice: ChoiceId) -> Vec<FrameId> {
        self.program.branches(choice).map(|branch| branch.frame).collect()
    }

    /// A slot that holds a small number, as an int.
    pub(super) fn read(&self, slot: SlotId) -> Value {
        if self.program.slots[slot].ty == SlotType::Int {
            Value::Slot(slot)
        } else {
            Value::Slot(slot).convert(Ty::INT)
        }
    }
}

/// `parts` has the first label of each, and its call.
fn bisect(body: &mut Body, key: &Value, parts: &[(Value, Value)], returns: bool) {
    match parts {
        [(_, call)] => {
            body.push(if returns { Statement::Return(Some(call.clone())) } else { Statement::Do(call.clone()) })
        }
        _ => {
            let (low, high) = parts.split_at(parts.len() / 2);
            let is_low = key.clone().below(high[0].0.clone());
            body.either(is_low, |body| bisect(body, key, low, returns), |body| bisect(body, key, high, returns));
        }
    }
}
