//! Ending what is under way: aborting the task, and then each branch's cooldown, `retry` and `finally`.

use super::Builder;
use super::body::Body;
use super::compose::{call, constant, int, local, number, truth};
use super::form::{Function, Inline, Operator, Statement, Ty, Value};
use super::switches::{Case, Switch, WORKING_ARMS};
use crate::ids::{EvaluatorId, FrameId};
use crate::program::{Evaluator, Owner};

impl Builder<'_> {
    pub(super) fn endings(&self) {
        let (program, state) = (self.program, self.program.state);
        let function = Function::new("end_pass", "Aborts the running task, and ends every branch.");
        self.define(function.entry(), |body| body.run(call("interrupt", [int(0)])));

        let doc = "Aborts the running task, unless the game has finished it, and ends the branches from `level` in.";
        self.define(Function::new("interrupt", doc).param("level", Ty::INT).inline(Inline::Never), |body| {
            let has_tasks = !program.interface.tasks.is_empty();
            let task = has_tasks.then(|| body.declare("running", Ty::INT, call("running_task", [])));
            body.set(state.step, number(0));
            body.set(state.finished, number(0));
            if let Some(task) = task {
                let abort = Statement::Abort { task: task.clone(), ticket: Value::Slot(state.ticket) };
                body.when(task.is_not(int(-1)), |body| body.push(abort));
            }
            for depth in (0..program.levels.len()).rev() {
                let inside = local("level").infix(Operator::LessOrEqual, int(depth as i32));
                body.when(inside, |body| self.end_level(body, depth, truth(false)));
            }
        });

        let function =
            Function::new("unwind", "Ends branches, innermost first, up to the nearest `do`, and gives its step.");
        self.define(function.param("success", Ty::BOOL).returns(Ty::INT).inline(Inline::Maybe), |body| {
            self.end_levels(body, &local("success"));
            body.give(constant("nowhere"));
        });
        (0..program.levels.len()).for_each(|depth| self.end_branches(depth));
    }

    /// Ends branches up to the nearest `do`. If the graph has any, gives that step, or `nowhere`.
    pub(super) fn unwind(&self, body: &mut Body, success: &Value) -> Option<Value> {
        if self.program.frames.iter().any(|frame| matches!(frame.owner, Owner::Do(_))) {
            return Some(body.declare("done", Ty::INT, call("unwind", [success.clone()])));
        }
        self.end_levels(body, success);
        None
    }

    fn end_levels(&self, body: &mut Body, success: &Value) {
        for (depth, level) in self.program.levels.iter().enumerate().rev() {
            let row = |&frame: &FrameId| match self.program.frames[frame].owner {
                Owner::Do(step) => Some((vec![frame], self.names.step(step))),
                _ => None,
            };
            let rows: Vec<_> = level.frames.iter().filter_map(row).collect();
            if !rows.is_empty() {
                let (name, doc) = (format!("do_at_level_{depth}"), "The `do` that is under way.");
                let step = body.declare("done", Ty::INT, self.look_up(&name, doc, self.read(level.frame), rows));
                body.when(step.clone().is_not(constant("nowhere")), |body| {
                    body.set(level.frame, number(0));
                    body.give(step);
                });
            }
            self.end_level(body, depth, success.clone().negated());
        }
    }

    fn end_level(&self, body: &mut Body, depth: usize, failed: Value) {
        if self.with_endings(depth).next().is_some() {
            body.run(call(&format!("end_level_{depth}"), [failed]));
        }
        body.set(self.program.levels[depth].frame, number(0));
    }

    /// The evaluators of a level whose branch does something as it ends.
    fn with_endings(&self, depth: usize) -> impl Iterator<Item = EvaluatorId> {
        self.program.levels[depth].frames.iter().filter_map(|&frame| self.program.evaluator_of(frame)).filter(|&id| {
            let Evaluator { cooldown, retry, finally, since, .. } = &self.program.evaluators[id];
            cooldown.is_some() || retry.is_some() || finally.is_some() || since.is_some()
        })
    }

    fn end_branches(&self, depth: usize) {
        let (program, level) = (self.program, &self.program.levels[depth]);
        let function = Function::new(&format!("end_level_{depth}"), "What the branch at this level does as it ends.");
        let function = function.param("failed", Ty::BOOL).inline(Inline::Maybe);
        let switch = Switch { function, key: self.read(level.frame), most_arms: WORKING_ARMS, otherwise: None };
        let case = |id: EvaluatorId| {
            let evaluator = &program.evaluators[id];
            Case::new(self.names.branch(evaluator.branch.frame), Some(self.describe_evaluator(id)), evaluator)
        };
        self.switch(switch, self.with_endings(depth).map(case).collect(), |body, evaluator| {
            if let Some(cooldown) = evaluator.cooldown {
                body.start_timer(cooldown.slot, cooldown.duration);
            }
            if let Some((retry, record)) = evaluator.retry.zip(level.record) {
                body.when(local("failed"), |body| {
                    body.start_timer(retry.timer.slot, retry.timer.duration);
                    body.set(retry.barred, Value::Slot(record));
                });
            }
            evaluator.finally.iter().for_each(|finally| body.assign(finally));
            body.set(evaluator.since, number(1));
        });
    }
}
