//! One agent's tick: the clocks, the rethinks, the running step, and then whatever follows until a step keeps running.
//!
//! The brain names a step only from its start to its ending. So if the game panics in between, nothing ends twice.

use usgraph_runtime::Status;

use super::Builder;
use super::body::Body;
use super::compose::{call, constant, int, local, number, runtime, truth};
use super::events::for_event;
use super::form::{Ambient, Function, Inline, Statement, Ty, Value};
use crate::expr::Kind;
use crate::ids::StrandId;
use crate::program::{Action, Clock, Finished};

impl Builder<'_> {
    pub(super) fn tick(&self) {
        let function = Function::new("tick_agent", "One agent's tick, with nothing worked out ahead of it.");
        self.define(function.entry().param("micros", Ty::MICROS).returns(Ty::Status), |body| {
            body.push(Statement::Bind(Ambient::Hints, Value::NoHints));
            self.advance(body);
            body.give(call("tick", []));
        });
        let function =
            Function::new("tick_with_hints", "The tick of an agent whose copy has been through `look_ahead`.");
        self.define(function.entry().param("micros", Ty::MICROS).returns(Ty::Status).inline(Inline::Always), |body| {
            self.advance(body);
            body.give(call("tick", []));
        });
        let function = Function::new("advance", "All that a tick does before `look_ahead` would survey the agent.");
        self.define(function.entry().param("micros", Ty::MICROS), |body| self.advance(body));
        self.clocks();
        let function = Function::new("tick", "A tick, once the clocks have moved.");
        self.define(function.entry().returns(Ty::Status).inline(Inline::Always), |body| self.proceed(body));
        for strand in self.program.strands.ids() {
            let doc = "Goes on from `start` until a step keeps running or there is none left.";
            let function = Function::new(&self.in_strand("go_on", strand), doc);
            self.define(function.param("start", Ty::INT).returns(Ty::Status).inline(Inline::Never), |body| {
                let next = body.variable("next", Ty::INT, local("start"));
                body.labelled("pass", true, |body, _| self.go(body, strand, &next));
            });
            if strand != StrandId::FIRST {
                let function = Function::new(&self.in_strand("visit", strand), "The turn of an arm that is under way.");
                self.define(function.returns(Ty::Status).inline(Inline::Maybe), |body| self.visit(body, strand));
            }
        }
        self.finish();
    }

    /// Moves the brain's clocks on by `micros`.
    pub(super) fn advance(&self, body: &mut Body) {
        if self.program.slots.iter().any(|slot| slot.clock != Clock::Still) {
            body.run(call("move_clocks", [local("micros")]));
        }
        for inbox in &self.program.inboxes {
            let age = call(&for_event("age", inbox.list), [local("micros")]);
            body.when(Value::Slot(inbox.length).differs_from(number(0)), |body| body.run(age));
        }
    }

    fn clocks(&self) {
        let function = Function::new("move_clocks", "Moves every clock on.");
        self.define(function.param("micros", Ty::MICROS), |body| {
            for (id, slot) in self.program.slots.entries() {
                let count = match slot.clock {
                    Clock::Still => continue,
                    Clock::Cleared => {
                        body.clear(id);
                        continue;
                    }
                    Clock::Down => "time::count_down",
                    Clock::Up => "time::count_up",
                    Clock::Since => "time::count_since",
                };
                if Ty::of_slot(slot.ty) == Ty::MICROS {
                    body.store(Value::Slot(id), runtime(count, [Value::Slot(id), local("micros")]));
                } else {
                    body.set(id, runtime(count, [Value::Slot(id).convert(Ty::MICROS), local("micros")]));
                }
            }
        });
    }

    fn proceed(&self, body: &mut Body) {
        let program = self.program;
        body.when(Value::Slot(program.first_strand().step).is(number(0)), |body| {
            let arms = program.strands.iter().skip(1).map(|arm| arm.step);
            let slots = program.levels.iter().map(|level| level.frame).chain(arms);
            body.when(any(slots.map(|slot| Value::Slot(slot).differs_from(number(0))).collect()), |body| {
                body.comment("Only a panic leaves branches under way with no step. They end now.".to_owned());
                body.unlikely();
                body.run(call("end_pass", []));
                self.forget_hints(body);
            });
            body.give(call("go_on", [self.names.target(program.root)]));
        });
        self.visit(body, StrandId::FIRST);
    }

    /// The turn of a strand that has a running step.
    fn visit(&self, body: &mut Body, id: StrandId) {
        let (strand, go_on) = (&self.program.strands[id], self.in_strand("go_on", id));
        self.rethink_levels(body, id, |body, next| {
            self.forget_hints(body);
            body.give(call(&go_on, [next]));
        });
        let step = body.declare("current", Ty::INT, self.read(strand.step));
        let success = body.variable("success", Ty::BOOL, self.read(strand.finished).is(int(Finished::Success as i32)));
        body.either(
            Value::Slot(strand.finished).is(number(0)),
            |body| {
                let succeeded = self.run_step(body, id, &step, false);
                body.store(success.clone(), succeeded);
            },
            Body::unlikely,
        );
        self.leave_step(body, id);
        self.forget_hints(body);
        body.give(call(&go_on, [call("after", [step, success])]));
    }

    /// In C++, even a task that returns a result may have been finished by its ticket.
    pub(super) fn leave_step(&self, body: &mut Body, strand: StrandId) {
        let strand = &self.program.strands[strand];
        [strand.step, strand.finished].into_iter().for_each(|slot| body.set(slot, number(0)));
    }

    /// Returns if the step keeps running, and otherwise gives whether it succeeded.
    fn run_step(&self, body: &mut Body, strand: StrandId, step: &Value, first: bool) -> Value {
        let status = call(&self.in_strand("run_step", strand), [step.clone(), truth(first)]);
        let status = body.declare("outcome", Ty::Status, status);
        body.when(status.clone().is(Value::Status(Status::Running)), |body| body.give(status.clone()));
        status.is(Value::Status(Status::Success))
    }

    /// One turn of the loop, which changes `next` or returns.
    fn go(&self, body: &mut Body, strand: StrandId, next: &Value) {
        let program = self.program;
        let is_choice =
            self.choices_in(strand).next().map_or(truth(false), |it| self.names.choice(it).at_most(next.clone()));
        let end = |body: &mut Body| {
            self.forget_hints(body);
            let success = body.declare("success", Ty::BOOL, next.clone().is(constant("succeed")));
            let done = self.unwind(body, strand, &success);
            let end = |body: &mut Body| body.answer(success.clone(), Status::Success, Status::Failure);
            let Some(done) = done else { return end(body) };
            body.when(done.clone().is(constant("nowhere")), end);
            body.store(next.clone(), call("after", [done, success.clone()]));
        };
        let run = |body: &mut Body| {
            self.forget_hints(body);
            let success = self.run_step(body, strand, next, true);
            self.leave_step(body, strand);
            body.store(next.clone(), call("after", [next.clone(), success]));
        };
        let step = |body: &mut Body| {
            if !program.steps.iter().any(|step| step.strand == strand && matches!(step.action, Action::Do { .. })) {
                return run(body);
            }
            let inside = body.declare("inside", Ty::INT, call(&self.in_strand("open_do", strand), [next.clone()]));
            body.either(inside.clone().is(constant("nowhere")), run, |body| body.store(next.clone(), inside.clone()));
        };
        body.either(
            is_choice,
            |body| self.enter(body, strand, next),
            |body| body.either(next.clone().below(constant("nowhere")), end, step),
        );
    }

    /// What the game can do to a brain between ticks, bar `abort` and sending events.
    fn finish(&self) {
        let function = Function::new("finish", "Ends a running task if this is its ticket, and says whether it was.");
        self.define(function.entry().param("ticket", Ty::WORD).param("success", Ty::BOOL).returns(Ty::BOOL), |body| {
            let [success, failure] = [Finished::Success, Finished::Failure].map(|it| int(it as i32));
            for (id, strand) in self.program.strands.entries() {
                let runs = self.task_in(id).differs_from(int(-1));
                body.when(runs.and(local("ticket").is(Value::Slot(strand.ticket))), |body| {
                    body.set(strand.finished, local("success").select(Kind::Int, success.clone(), failure.clone()));
                    body.give(truth(true));
                });
            }
            body.give(truth(false));
        });
        self.define(Function::new("make_due", "Makes every active choice due at the next tick.").entry(), |body| {
            self.program.levels.iter().for_each(|level| body.set(level.due, truth(true)));
        });
    }
}

/// Whether any holds, as a tree that is no deeper than it must be.
fn any(mut conditions: Vec<Value>) -> Value {
    match conditions.len() {
        0 => truth(false),
        1 => conditions.remove(0),
        count => {
            let rest = conditions.split_off(count / 2);
            any(conditions).or(any(rest))
        }
    }
}
