//! The steps: running each, and what follows it.

use usgraph_runtime::Status;

use super::Builder;
use super::body::Body;
use super::compose::{call, constant, int, local, number, runtime};
use super::form::{Function, Inline, Statement, Ty, Value};
use super::names::placed;
use super::switches::{CONSTANT_ARMS, Case, Switch, WORKING_ARMS};
use crate::expr::Kind;
use crate::ids::StepId;
use crate::program::{Action, Step, Target};

impl Builder<'_> {
    pub(super) fn steps(&self) {
        self.run_steps();
        self.open_do();
        self.after();
        self.running_task();
    }

    /// An arm for each step for which `item` gives something.
    fn step_cases<T>(&self, commented: bool, item: impl Fn(StepId, &Step) -> Option<T>) -> Vec<Case<T>> {
        let case = |(id, step): (StepId, &Step)| {
            Some(Case::new(self.names.step(id), commented.then(|| placed(&step.path, &step.line)), item(id, step)?))
        };
        self.program.steps.entries().filter_map(case).collect()
    }

    fn run_steps(&self) {
        let state = self.program.state;
        let function = Function::new("start_task", "Notes that a step's task starts, under a new ticket.");
        self.define(function.param("which", Ty::INT), |body| {
            body.set(state.step, local("which"));
            body.store(Value::Slot(state.ticket), runtime("math::next_ticket", [Value::Slot(state.ticket)]));
        });
        let function = Function::new("run_step", "Calls a task, a `wait` or a `set`.").inline(Inline::Always);
        let switch = Switch {
            function: function.param("which", Ty::INT).param("first", Ty::BOOL).returns(Ty::Status),
            key: local("which"),
            most_arms: WORKING_ARMS,
            otherwise: Some(Value::Status(Status::Failure)),
        };
        let cases = self.step_cases(true, |id, step| (!matches!(step.action, Action::Do { .. })).then_some(id));
        self.switch(switch, cases, |body, &id| self.step(body, id));
    }

    fn step(&self, body: &mut Body, id: StepId) {
        let state = self.program.state;
        match &self.program.steps[id].action {
            Action::Task(task) => body.afresh(0, &task.args, |body, args| {
                body.when(local("first"), |body| body.run(call("start_task", [local("which")])));
                body.push(Statement::Task {
                    task: task.task,
                    args,
                    first: local("first"),
                    ticket: Value::Slot(state.ticket),
                });
                body.give(local("status"));
            }),
            Action::Wait(duration) => {
                let timer = state.wait.expect("a graph that waits has a timer for it");
                body.when(local("first"), |body| {
                    body.start_timer(timer, *duration);
                    body.set(state.step, local("which"));
                });
                let [success, running] = [Status::Success, Status::Running].map(Value::Status);
                body.either(Value::Slot(timer).is(number(0)), |body| body.give(success), |body| body.give(running));
            }
            Action::Set(assignments) => {
                body.assign(assignments);
                body.give(Value::Status(Status::Success));
            }
            Action::Do { .. } => unreachable!("a `do` is opened, not run"),
        }
    }

    fn open_do(&self) {
        let program = self.program;
        let function = Function::new("open_do", "If the step is a `do`, starts it and says where its inside begins.");
        let switch = Switch {
            function: function.param("which", Ty::INT).returns(Ty::INT),
            key: local("which"),
            most_arms: CONSTANT_ARMS,
            otherwise: Some(constant("nowhere")),
        };
        let cases = self.step_cases(true, |_, step| match step.action {
            Action::Do { frame, body } => Some((frame, body)),
            _ => None,
        });
        self.switch(switch, cases, |body, &(frame, inside)| {
            body.set(program.levels[program.frames[frame].level].frame, self.names.branch(frame));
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

    fn running_task(&self) {
        let state = self.program.state;
        let cases = self.step_cases(false, |_, step| match &step.action {
            Action::Task(call) => Some(self.names.task(call.task)),
            _ => None,
        });
        self.table(Function::new("called_by", "The task that a step calls, or -1."), "which", cases, int(-1));
        let function = Function::new("running_task", "The task that has started and not ended, or -1.");
        self.define(function.entry().returns(Ty::INT), |body| {
            body.when(Value::Slot(state.finished).is_not(number(0)), |body| body.give(int(-1)));
            body.give(call("called_by", [self.read(state.step)]));
        });
    }
}
