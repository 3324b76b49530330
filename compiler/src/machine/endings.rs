//! Ending what is under way: aborting the task, and then each frame's cooldown, `retry` and `finally`.

use super::Builder;
use super::body::Body;
use super::compose::{call, constant, int, local, number, truth};
use super::events::for_event;
use super::form::{Function, Inline, Statement, Ty, Value};
use super::switches::{Case, Switch, WORKING_ARMS};
use crate::ids::{FrameId, SlotId, StrandId};
use crate::program::{Bar, Evaluator, Frame, Owner};

impl Builder<'_> {
    pub(super) fn endings(&self) {
        let function = Function::new("end_pass", "Aborts every running task, and ends every branch.");
        self.define(function.entry(), |body| self.stop(body, StrandId::FIRST));
        for strand in self.program.strands.ids() {
            self.interrupt(strand);
            let doc = "Ends branches, innermost first, up to the nearest `do`, and gives its step.";
            let function = Function::new(&self.in_strand("unwind", strand), doc);
            self.define(function.param("success", Ty::BOOL).returns(Ty::INT).inline(Inline::Maybe), |body| {
                self.end_levels(body, strand, &local("success"));
                body.give(constant("nowhere"));
            });
        }
        (0..self.program.levels.len()).for_each(|depth| self.end_frames(depth));
    }

    fn interrupt(&self, id: StrandId) {
        let (program, strand) = (self.program, &self.program.strands[id]);
        let doc = "Aborts the running step, unless the game has finished it, and ends the branches from `level` in.";
        let function = Function::new(&self.in_strand("interrupt", id), doc).param("level", Ty::INT);
        self.define(function.inline(Inline::Never), |body| {
            if !program.interface.tasks.is_empty() {
                let (task, ticket) = (body.declare("running", Ty::INT, self.task_in(id)), Value::Slot(strand.ticket));
                let abort = Statement::Abort { task: task.clone(), ticket, step: Some(strand.step) };
                body.when(task.differs_from(int(-1)), |body| body.push(abort));
            }
            self.leave_step(body, id);
            program.arms_of(id).for_each(|arm| self.stop(body, arm));
            for depth in strand.levels.clone().rev() {
                body.when(local("level").at_most(int(depth as i32)), |body| self.end_level(body, depth, truth(false)));
            }
        });
    }

    /// Ends branches up to the nearest `do`. If the strand has any, gives that step, or `nowhere`.
    pub(super) fn unwind(&self, body: &mut Body, strand: StrandId, success: &Value) -> Option<Value> {
        let levels = &self.program.strands[strand].levels;
        if self.program.frames.iter().any(|it| matches!(it.owner, Owner::Do(_)) && levels.contains(&it.level)) {
            return Some(body.declare("done", Ty::INT, call(&self.in_strand("unwind", strand), [success.clone()])));
        }
        self.end_levels(body, strand, success);
        None
    }

    fn end_levels(&self, body: &mut Body, strand: StrandId, success: &Value) {
        for depth in self.program.strands[strand].levels.clone().rev() {
            let level = &self.program.levels[depth];
            let row = |&frame: &FrameId| match self.program.frames[frame].owner {
                Owner::Do(step) => Some((vec![frame], self.names.step(step))),
                _ => None,
            };
            let rows: Vec<_> = level.frames.iter().filter_map(row).collect();
            let (name, doc) = (format!("do_at_level_{depth}"), "The `do` that is under way.");
            let done = (!rows.is_empty())
                .then(|| body.declare("done", Ty::INT, self.look_up(&name, doc, self.read(level.frame), rows)));
            self.end_level(body, depth, success.clone().negated());
            if let Some(step) = done {
                body.when(step.clone().differs_from(constant("nowhere")), |body| body.give(step));
            }
        }
    }

    fn end_level(&self, body: &mut Body, depth: usize, failed: Value) {
        if self.with_endings(depth).next().is_some() {
            body.run(call(&format!("end_level_{depth}"), [failed]));
        }
        body.set(self.program.levels[depth].frame, number(0));
    }

    /// The frames of a level that do something as they end.
    fn with_endings(&self, depth: usize) -> impl Iterator<Item = FrameId> {
        let program = self.program;
        let remembers = |Evaluator { cooldown, retry, since, each, .. }: &Evaluator| {
            cooldown.is_some()
                || retry.is_some()
                || since.is_some()
                || each.is_some_and(|it| program.inbox(it).is_some())
        };
        program.levels[depth].frames.iter().copied().filter(move |&id| {
            let Frame { finally, locals, .. } = &program.frames[id];
            let evaluator = program.evaluator_of(id).map(|id| &program.evaluators[id]);
            !finally.is_empty() || !locals.is_empty() || evaluator.is_some_and(remembers)
        })
    }

    fn end_frames(&self, depth: usize) {
        let (program, level) = (self.program, &self.program.levels[depth]);
        let function = Function::new(&format!("end_level_{depth}"), "What the branch at this level does as it ends.");
        let function = function.param("failed", Ty::BOOL).inline(Inline::Maybe);
        let switch = Switch { function, key: self.read(level.frame), most_arms: WORKING_ARMS, otherwise: None };
        let case =
            |id| Case::new(self.names.branch(id), program.evaluator_of(id).map(|it| self.describe_evaluator(it)), id);
        self.switch(switch, self.with_endings(depth).map(case).collect(), |body, &id| {
            let (frame, evaluator) = (&program.frames[id], program.evaluator_of(id).map(|it| &program.evaluators[it]));
            if let Some(cooldown) = evaluator.and_then(|it| it.cooldown) {
                body.start_timer(cooldown.slot, cooldown.duration);
            }
            if let Some(retry) = evaluator.and_then(|it| it.retry.as_ref()) {
                body.when(local("failed"), |body| {
                    let micros = body.micros(retry.duration);
                    bar(body, &retry.bars, &micros, level.record);
                });
            }
            frame.finally.iter().for_each(|&step| self.clean_up(body, step));
            if let Some(Evaluator { since, each, takes, .. }) = evaluator {
                body.set(*since, number(1));
                if let Some((list, record)) = each.filter(|&it| program.inbox(it).is_some()).zip(level.record) {
                    body.when(truth(*takes), |body| body.run(call(&for_event("release", list), [Value::Slot(record)])));
                    body.clear(record);
                }
            }
            frame.locals.iter().for_each(|local| body.clear(local.slot));
        });
    }
}

/// Starts the first bar that is free, or else the last.
fn bar(body: &mut Body, bars: &[Bar], micros: &Value, record: Option<SlotId>) {
    let Some((first, rest)) = bars.split_first() else { return };
    let start = |body: &mut Body| {
        body.set(first.timer, micros.clone());
        record.iter().for_each(|&record| body.set(first.barred, Value::Slot(record)));
    };
    let is_free = Value::Slot(first.timer).is(number(0)).or(truth(rest.is_empty()));
    body.either(is_free, start, |body| bar(body, rest, micros, record));
}
