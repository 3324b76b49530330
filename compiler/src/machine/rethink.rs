//! The rethinks at the start of a tick: which active choices are due, and what `atomic` shields.

use super::Builder;
use super::body::Body;
use super::compose::{call, constant, int, local, number, truth};
use super::form::{Function, Inline, Operator, Ty, Value};
use super::names::placed;
use super::switches::{Case, Switch, WORKING_ARMS};
use crate::expr::Kind;
use crate::ids::{ChoiceId, EvaluatorId};
use crate::program::{Choice, Duration, Owner};

/// When a choice is due, besides when a rethink has been asked for.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    EveryTick,
    Timed,
    Never,
}

fn pace(choice: &Choice) -> Pace {
    match choice.rethink {
        Some(Duration::Fixed(0)) => Pace::EveryTick,
        Some(_) => Pace::Timed,
        None => Pace::Never,
    }
}

impl Builder<'_> {
    fn shields(&self) -> bool {
        self.program.steps.iter().any(|step| step.atomic)
    }

    /// Rethinks from the outside in. `changed` is given where to go once a pick has changed, and must return.
    pub(super) fn rethink_levels(&self, body: &mut Body, changed: impl Fn(&mut Body, Value)) {
        let mut depths = (0..self.levels.len()).filter(|&depth| !self.levels[depth].is_empty()).peekable();
        if depths.peek().is_none() {
            return;
        }
        let free = self.shields().then(|| body.declare("first_free", Ty::INT, call("unshielded_level", [])));
        let next = body.variable("next", Ty::INT, constant("nowhere"));
        for (turn, depth) in depths.enumerate() {
            let unchanged = if turn == 0 { truth(true) } else { next.clone().is(constant("nowhere")) };
            let may = free.iter().map(|free| free.clone().infix(Operator::LessOrEqual, int(depth as i32)));
            let args: Vec<Value> = [self.active_choice(depth)].into_iter().chain(may).collect();
            body.when(unchanged, |body| body.store(next.clone(), call(&format!("rethink_level_{depth}"), args)));
        }
        body.when(next.clone().is_not(constant("nowhere")), |body| changed(body, next));
    }

    /// The choice whose branch is under way at a level, or 0.
    pub(super) fn active_choice(&self, depth: usize) -> Value {
        self.choice_among(&format!("active_at_level_{depth}"), depth, |_| true)
    }

    /// The same, if it is one that `counts`.
    fn choice_among(&self, name: &str, depth: usize, counts: impl Fn(ChoiceId) -> bool) -> Value {
        let choices = self.levels[depth].iter().copied().filter(|&id| counts(id));
        let rows = choices.map(|id| (self.frames_of(id), self.names.choice(id))).collect();
        self.look_up(name, "The choice that a branch belongs to.", self.read(self.program.levels[depth].frame), rows)
    }

    /// The active choice of a level if it is due and `counts`, or else 0. It takes no branch.
    pub(super) fn due_choice(&self, depth: usize, counts: impl Fn(ChoiceId) -> bool) -> Value {
        let level = &self.program.levels[depth];
        let with = |name: &str, paces: &[Pace]| {
            let counts = |id| counts(id) && paces.contains(&pace(&self.program.choices[id]));
            self.choice_among(&format!("{name}_at_level_{depth}"), depth, counts)
        };
        let mut due = with("restless", &[Pace::EveryTick]);
        if let Some(timer) = level.timer {
            let timed = with("timed", &[Pace::EveryTick, Pace::Timed]);
            due = Value::Slot(timer).is(number(0)).select(Kind::Int, timed, due);
        }
        if let Some(asked) = level.due {
            due = Value::Slot(asked).select(Kind::Int, with("any", &[Pace::EveryTick, Pace::Timed, Pace::Never]), due);
        }
        due
    }

    pub(super) fn rethinks(&self) {
        for (depth, choices) in self.levels.iter().enumerate() {
            let doc = "Scores the active choice again if it is due. If its pick changes, says where to go.";
            let mut function = Function::new(&format!("rethink_level_{depth}"), doc).param("choice", Ty::INT);
            if self.shields() {
                function = function.param("unshielded", Ty::BOOL);
            }
            let function = function.returns(Ty::INT).inline(Inline::Always);
            let switch = Switch {
                function,
                key: local("choice"),
                most_arms: WORKING_ARMS,
                otherwise: Some(constant("nowhere")),
            };
            let cases = choices.iter().map(|&id| Case::new(self.names.choice(id), Some(self.describe_choice(id)), id));
            self.switch(switch, cases.collect(), |body, &id| self.rethink(body, id));
        }
        self.unshielded_level();
        self.program.evaluators.ids().for_each(|id| self.keeps_on(id));
    }

    fn rethink(&self, body: &mut Body, id: ChoiceId) {
        let (program, choice) = (self.program, &self.program.choices[id]);
        let level = &program.levels[choice.level];
        let mut due = truth(true);
        if let Some(asked) = level.due.filter(|_| pace(choice) != Pace::EveryTick) {
            let watched = choice.evaluators.iter().filter(|&&id| program.evaluators[id].keeps_on.is_some());
            let arms = watched.map(|&id| {
                body.arm(None, vec![self.names.branch(program.evaluators[id].branch.frame)], |body| {
                    let holds = call(&format!("keeps_on_{}", self.names.evaluators[id]), []);
                    body.when(holds.negated(), |body| body.set(asked, truth(true)));
                })
            });
            let arms = arms.collect();
            body.switch(self.read(level.frame), arms);
            let timer = level.timer.filter(|_| pace(choice) == Pace::Timed);
            due = Value::Slot(asked).or(timer.map_or(truth(false), |timer| Value::Slot(timer).is(number(0))));
        }
        let unshielded = if self.shields() { local("unshielded") } else { truth(true) };
        body.when(unshielded.and(due), |body| {
            let pick = self.decide(body, id);
            let mut changed = pick.clone().member("branch").is_not(self.read(level.frame));
            if let Some(record) = level.record.filter(|_| program.has_records(choice)) {
                let another = pick.clone().member("record").is_not(Value::Slot(record));
                changed = changed.or(self.is_evaluator(id, &pick).and(another));
            }
            body.when(changed, |body| {
                body.unlikely();
                body.run(call("interrupt", [int(choice.level as i32)]));
                body.give(self.take(id, pick));
            });
        });
    }

    fn unshielded_level(&self) {
        let program = self.program;
        let function =
            Function::new("unshielded_level", "The outermost level that no `atomic` step keeps from rethinking.");
        self.define(function.returns(Ty::INT), |body| {
            let atomic = program.steps.entries().filter(|(_, it)| it.atomic);
            let steps = atomic.map(|(id, _)| self.names.step(id)).collect();
            let frames = program.levels.iter().enumerate().rev().map(|(depth, level)| {
                let is_atomic = |owner| matches!(owner, Owner::Do(step) if program.steps[step].atomic);
                let frames = level.frames.iter().filter(|&&frame| is_atomic(program.frames[frame].owner));
                (level.frame, frames.map(|&frame| self.names.branch(frame)).collect::<Vec<_>>(), depth)
            });
            for (slot, labels, depth) in [(program.state.step, steps, program.levels.len())].into_iter().chain(frames) {
                if !labels.is_empty() {
                    let arm = body.arm(None, labels, |body| body.give(int(depth as i32)));
                    body.switch(self.read(slot), vec![arm]);
                }
            }
            body.give(int(0));
        });
    }

    fn keeps_on(&self, id: EvaluatorId) {
        let (program, evaluator) = (self.program, &self.program.evaluators[id]);
        let Some(condition) = evaluator.keeps_on else { return };
        let doc = placed(&format!("The `while` of `{}`", evaluator.name), &evaluator.line);
        let function = Function::new(&format!("keeps_on_{}", self.names.evaluators[id]), &doc);
        self.define(function.returns(Ty::BOOL).inline(Inline::Maybe), |body| {
            body.start_scoring();
            let list = evaluator.each.filter(|_| self.exprs.reads(condition).record);
            let Some((list, record)) = list.zip(program.levels[program.choices[evaluator.choice].level].record) else {
                let holds = body.value(condition);
                return body.give(holds);
            };
            let [found, holds] = ["found", "holds"].map(|name| body.variable(name, Ty::BOOL, truth(false)));
            body.visit(list, |body| {
                body.when(found.clone().negated().and(Value::RecordId(list).is(Value::Slot(record))), |body| {
                    let value = body.value(condition);
                    body.store(holds.clone(), value);
                    body.store(found.clone(), truth(true));
                });
            });
            body.give(holds);
        });
    }
}
