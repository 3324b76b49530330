//! One agent's tick: the clocks, the rethinks, the running step, and then whatever follows until a step keeps running.
//!
//! The brain names a step only from its start to its ending. So if the game panics in between, nothing ends twice.

use usgraph_runtime::Status;

use super::Builder;
use super::body::Body;
use super::compose::{call, constant, int, local, number, runtime, truth};
use super::form::{Ambient, Function, Inline, Operator, Statement, Ty, Value};
use crate::expr::Kind;
use crate::program::{Action, Clock};

/// What the slot `finished` holds once the game has finished the task from outside.
const SUCCEEDED: i32 = 1;
const FAILED: i32 = 2;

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
        self.clocks();
        let function = Function::new("tick", "A tick, once the clocks have moved.");
        self.define(function.entry().returns(Ty::Status).inline(Inline::Always), |body| self.proceed(body));
        let function = Function::new("go_on", "Goes on from `start` until a step keeps running or the pass ends.");
        self.define(function.param("start", Ty::INT).returns(Ty::Status).inline(Inline::Never), |body| {
            let next = body.variable("next", Ty::INT, local("start"));
            body.labelled("pass", true, |body, _| self.go(body, &next));
        });
        self.finish();
    }

    /// Moves the brain's clocks on by `micros`.
    pub(super) fn advance(&self, body: &mut Body) {
        if self.program.slots.iter().any(|slot| slot.clock != Clock::Still) {
            body.run(call("move_clocks", [local("micros")]));
        }
    }

    fn clocks(&self) {
        self.define(Function::new("move_clocks", "Moves every clock on.").param("micros", Ty::MICROS), |body| {
            for (id, slot) in self.program.slots.entries() {
                let count = match slot.clock {
                    Clock::Still => continue,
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
        let (program, state) = (self.program, self.program.state);
        body.when(Value::Slot(state.step).is(number(0)), |body| {
            let live = program.levels.iter().map(|level| Value::Slot(level.frame).is_not(number(0)));
            body.when(any(live.collect()), |body| {
                body.comment("Only a panic leaves branches under way with no step. They end now.".to_owned());
                body.unlikely();
                body.run(call("end_pass", []));
                self.forget_hints(body);
            });
            body.give(call("go_on", [self.names.target(program.root)]));
        });
        self.rethink_levels(body, |body, next| {
            self.forget_hints(body);
            body.give(call("go_on", [next]));
        });
        let step = body.declare("current", Ty::INT, self.read(state.step));
        let success = body.variable("success", Ty::BOOL, self.read(state.finished).is(int(SUCCEEDED)));
        body.either(
            Value::Slot(state.finished).is(number(0)),
            |body| {
                let succeeded = self.run_step(body, &step, false);
                body.store(success.clone(), succeeded);
            },
            |body| {
                body.unlikely();
                body.set(state.finished, number(0));
            },
        );
        body.set(state.step, number(0));
        self.forget_hints(body);
        body.give(call("go_on", [call("after", [step, success])]));
    }

    /// Returns if the step keeps running, and otherwise gives whether it succeeded.
    fn run_step(&self, body: &mut Body, step: &Value, first: bool) -> Value {
        let status = body.declare("outcome", Ty::Status, call("run_step", [step.clone(), truth(first)]));
        body.when(status.clone().is(Value::Status(Status::Running)), |body| body.give(status.clone()));
        status.is(Value::Status(Status::Success))
    }

    /// One turn of the loop, which changes `next` or returns.
    fn go(&self, body: &mut Body, next: &Value) {
        let program = self.program;
        let is_choice = program
            .choices
            .ids()
            .next()
            .map_or(truth(false), |first| self.names.choice(first).infix(Operator::LessOrEqual, next.clone()));
        let end = |body: &mut Body| {
            self.forget_hints(body);
            let success = body.declare("success", Ty::BOOL, next.clone().is(constant("succeed")));
            let done = self.unwind(body, &success);
            let end_pass = |body: &mut Body| {
                let [succeed, fail] = [Status::Success, Status::Failure].map(Value::Status);
                body.either(success.clone(), |body| body.give(succeed), |body| body.give(fail));
            };
            let Some(done) = done else { return end_pass(body) };
            body.when(done.clone().is(constant("nowhere")), end_pass);
            body.store(next.clone(), call("after", [done, success.clone()]));
        };
        let run = |body: &mut Body| {
            self.forget_hints(body);
            let success = self.run_step(body, next, true);
            body.set(program.state.step, number(0));
            body.store(next.clone(), call("after", [next.clone(), success]));
        };
        let step = |body: &mut Body| {
            if !program.steps.iter().any(|step| matches!(step.action, Action::Do { .. })) {
                return run(body);
            }
            let inside = body.declare("inside", Ty::INT, call("open_do", [next.clone()]));
            body.either(inside.clone().is(constant("nowhere")), run, |body| body.store(next.clone(), inside.clone()));
        };
        body.either(
            is_choice,
            |body| self.enter(body, next),
            |body| body.either(next.clone().below(constant("nowhere")), end, step),
        );
    }

    /// What the game can do to a brain between ticks, bar `abort`.
    fn finish(&self) {
        let state = self.program.state;
        let function = Function::new("finish", "Ends the running task if this is its ticket, and says whether it was.");
        self.define(function.entry().param("ticket", Ty::WORD).param("success", Ty::BOOL).returns(Ty::BOOL), |body| {
            let runs = call("running_task", []).is_not(int(-1));
            let current = body.declare("current", Ty::BOOL, runs.and(local("ticket").is(Value::Slot(state.ticket))));
            body.when(current.clone(), |body| {
                body.set(state.finished, local("success").select(Kind::Int, int(SUCCEEDED), int(FAILED)));
            });
            body.give(current);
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
