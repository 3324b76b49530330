//! The steps: running each, and what follows it.

use usgraph_runtime::Status;

use super::Builder;
use super::body::Body;
use super::compose::{call, constant, int, local, number, runtime, truth};
use super::form::{Function, Inline, Statement, Ty, Value};
use super::names::placed;
use super::switches::{CONSTANT_ARMS, Case, Switch, WORKING_ARMS};
use crate::expr::Kind;
use crate::ids::{StepId, StrandId};
use crate::program::{Action, Duration, Pace, Step, Target, TaskCall};

impl Builder<'_> {
    pub(super) fn steps(&self) {
        for strand in self.program.strands.ids() {
            self.run_steps(strand);
            self.open_do(strand);
        }
        self.after();
        self.running_tasks();
    }

    /// An arm for each step for which `item` gives something.
    fn step_cases<T>(&self, commented: bool, item: impl Fn(StepId, &Step) -> Option<T>) -> Vec<Case<T>> {
        let case = |(id, step): (StepId, &Step)| {
            Some(Case::new(self.names.step(id), commented.then(|| placed(&step.path, &step.line)), item(id, step)?))
        };
        self.program.steps.entries().filter_map(case).collect()
    }

    fn run_steps(&self, strand: StrandId) {
        let function = Function::new(&self.in_strand("start_task", strand), "Notes that a step's task starts.");
        self.define(function.param("which", Ty::INT), |body| {
            body.set(self.program.strands[strand].step, local("which"));
            self.new_ticket(body, strand);
        });
        let function = Function::new(&self.in_strand("run_step", strand), "Runs any step but a `do`.");
        let switch = Switch {
            function: function
                .inline(Inline::Always)
                .param("which", Ty::INT)
                .param("first", Ty::BOOL)
                .returns(Ty::Status),
            key: local("which"),
            most_arms: WORKING_ARMS,
            otherwise: Some(Value::Status(Status::Failure)),
        };
        let is_run =
            |step: &Step| step.strand == strand && !step.cleans_up && !matches!(step.action, Action::Do { .. });
        let cases = self.step_cases(true, |id, step| is_run(step).then_some(id));
        self.switch(switch, cases, |body, &id| self.step(body, id));
    }

    fn new_ticket(&self, body: &mut Body, strand: StrandId) {
        let latest = Value::Slot(self.program.state.ticket);
        body.store(latest.clone(), runtime("math::next_ticket", [latest.clone()]));
        if strand != StrandId::FIRST {
            body.store(Value::Slot(self.program.strands[strand].ticket), latest);
        }
    }

    /// Returns the task's status. `start` comes between reading the arguments and the call.
    fn call_task(&self, body: &mut Body, step: &Step, task: &TaskCall, first: Value, start: impl FnOnce(&mut Body)) {
        body.afresh(0, &task.args, |body, args| {
            body.when(first.clone(), start);
            let ticket = Value::Slot(self.program.strands[step.strand].ticket);
            body.push(Statement::Task { task: task.task, args, first, ticket, cleanup: step.cleans_up });
            body.give(local("status"));
        });
    }

    fn step(&self, body: &mut Body, id: StepId) {
        let step = &self.program.steps[id];
        let strand = &self.program.strands[step.strand];
        let note = |body: &mut Body| body.when(local("first"), |body| body.set(strand.step, local("which")));
        let test = |body: &mut Body, condition, otherwise| {
            body.afresh(0, &[condition], |body, holds| body.answer(holds[0].clone(), Status::Success, otherwise));
        };
        match &step.action {
            Action::Task(task) => {
                let start = call(&self.in_strand("start_task", step.strand), [local("which")]);
                return self.call_task(body, step, task, local("first"), |body| body.run(start));
            }
            Action::Wait(duration) => {
                let timer = strand.wait.expect("a strand that waits has a timer for it");
                body.when(local("first"), |body| {
                    body.start_timer(timer, *duration);
                    body.set(strand.step, local("which"));
                });
                return body.answer(Value::Slot(timer).is(number(0)), Status::Success, Status::Running);
            }
            Action::Test(condition) => return test(body, *condition, Status::Failure),
            Action::Until(condition) => {
                note(body);
                return test(body, *condition, Status::Running);
            }
            Action::Arms { race, arms } => {
                note(body);
                return body.give(self.run_arms(id, *race, arms));
            }
            Action::Set(assignments) => body.assign(assignments),
            Action::Bind(writes) => {
                let roots: Vec<_> = writes.iter().map(|&(_, value)| value).collect();
                body.afresh(0, &roots, |body, it| {
                    writes.iter().zip(it).for_each(|(&(slot, _), it)| body.set(slot, it))
                });
            }
            Action::Pace(pace) => set_pace(body, *pace),
            Action::Round { started, pace } => {
                note(body);
                body.when(Value::Slot(*started), |body| body.give(Value::Status(Status::Running)));
                pace.iter().for_each(|&pace| await_turn(body, pace));
                body.set(*started, truth(true));
            }
            Action::Do { .. } => unreachable!("a `do` is opened, not run"),
        }
        body.give(Value::Status(Status::Success));
    }

    /// One step of a `finally`.
    pub(super) fn clean_up(&self, body: &mut Body, id: StepId) {
        let step = &self.program.steps[id];
        let task = match &step.action {
            Action::Set(assignments) => return body.assign(assignments),
            Action::Task(task) => task,
            _ => unreachable!("a `finally` has only sets and tasks"),
        };
        let name = format!("clean_up_{}", id.0);
        let function = Function::new(&name, &placed(&step.path, &step.line)).returns(Ty::Status).inline(Inline::Maybe);
        self.define(function, |body| {
            self.call_task(body, step, task, truth(true), |it| self.new_ticket(it, step.strand))
        });
        let ticket = Value::Slot(self.program.strands[step.strand].ticket);
        let abort = Statement::Abort { task: self.names.task(task.task), ticket, step: None };
        body.when(call(&name, []).is(Value::Status(Status::Running)), |body| body.push(abort));
    }

    fn open_do(&self, strand: StrandId) {
        let (program, doc) = (self.program, "If the step is a `do`, starts it and says where its inside begins.");
        let switch = Switch {
            function: Function::new(&self.in_strand("open_do", strand), doc).param("which", Ty::INT).returns(Ty::INT),
            key: local("which"),
            most_arms: CONSTANT_ARMS,
            otherwise: Some(constant("nowhere")),
        };
        let cases = self.step_cases(true, |_, step| match step.action {
            Action::Do { frame, body } if step.strand == strand => Some((frame, body)),
            _ => None,
        });
        self.switch(switch, cases, |body, &(frame, inside)| {
            let level = &program.levels[program.frames[frame].level];
            if let Some((timer, limit)) = level.timer.zip(program.frames[frame].limit) {
                body.start_timer(timer, limit);
            }
            body.set(level.frame, self.names.branch(frame));
            body.give(self.names.target(inside));
        });
    }

    fn after(&self) {
        let either = |targets: [Target; 2]| {
            let [success, failure] = targets.map(|target| self.names.target(target));
            local("success").select(Kind::Int, success, failure)
        };
        let ends = [true, false].map(|success| Target::End { success });
        let function = Function::new("after", "What follows a step that has ended.").inline(Inline::Maybe);
        let switch = Switch {
            function: function.param("which", Ty::INT).param("success", Ty::BOOL).returns(Ty::INT),
            key: local("which"),
            most_arms: CONSTANT_ARMS,
            otherwise: Some(either(ends)),
        };
        let cases = self.step_cases(false, |_, step| Some([step.on_success, step.on_failure]).filter(|it| *it != ends));
        self.switch(switch, cases, |body, &targets| body.give(either(targets)));
    }

    /// The task that has started and not ended in a strand, or -1.
    pub(super) fn task_in(&self, strand: StrandId) -> Value {
        call(&self.in_strand("own_task", strand), [])
    }

    fn running_tasks(&self) {
        let strands = &self.program.strands;
        let cases = self.step_cases(false, |_, step| match &step.action {
            Action::Task(call) if !step.cleans_up => Some(self.names.task(call.task)),
            _ => None,
        });
        self.table(Function::new("called_by", "The task that a step calls, or -1."), "which", cases, int(-1));
        for (id, strand) in strands.entries() {
            let function =
                Function::new(&self.in_strand("own_task", id), "The task that has started and not ended, or -1.");
            self.define(function.returns(Ty::INT), |body| {
                body.when(Value::Slot(strand.finished).differs_from(number(0)), |body| body.give(int(-1)));
                body.give(call("called_by", [self.read(strand.step)]));
            });
        }
        let by_strand = |name: &str, doc: &str, ty, value: &dyn Fn(StrandId) -> Value| {
            self.define(Function::new(name, doc).entry().param("strand", Ty::INT).returns(ty), |body| {
                let arms =
                    strands.ids().skip(1).map(|id| body.arm(None, vec![int(id.0 as i32)], |body| body.give(value(id))));
                let arms = arms.collect();
                body.switch(local("strand"), arms);
                body.give(value(StrandId::FIRST));
            });
        };
        by_strand("task_in", "A strand's running task, or -1.", Ty::INT, &|id| self.task_in(id));
        by_strand("ticket_in", "The ticket of a strand's task.", Ty::WORD, &|id| Value::Slot(strands[id].ticket));
    }
}

fn set_pace(body: &mut Body, Pace { turn, period, kept }: Pace) {
    let (period, longest) = (body.micros(period), Value::Number(Pace::LONGEST));
    if kept.is_some() {
        body.when(longest.clone().below(period.clone()), |body| body.store(period.clone(), longest));
    }
    body.set(kept, period.clone());
    body.set(turn, period);
}

/// Returns unless the pace allows a round.
fn await_turn(body: &mut Body, Pace { turn, period, kept }: Pace) {
    let period = match period {
        Duration::Fixed(micros) => Value::Number(micros),
        Duration::Computed { .. } => Value::Slot(kept.expect("a computed period is kept")),
    };
    let left = body.declare("turn", Ty::MICROS, Value::Slot(turn).convert(Ty::MICROS));
    body.when(period.clone().below(left.clone()), |body| body.give(Value::Status(Status::Running)));
    body.set(turn, left.plus(period));
}
