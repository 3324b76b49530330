//! The steps: calling each, and what follows it.

use super::switch::Switch;
use super::text::{comment, place};
use super::values::assemble;
use super::{ARGS, INLINE, Out, names};
use crate::code::put;
use crate::graph::TaskCall;
use crate::program::{Action, Step, Target};

impl<'a> Out<'a> {
    pub(super) fn steps(&mut self) {
        self.lines(
            "
            /// Where control goes.
            #[derive(Clone, Copy)]
            enum Next {
                Step(u32),
                Do(u32),
                Choice(u32),
                End(bool),
            }",
        );
        self.run();
        self.enter();
        self.open();
        self.call();
        self.task_of();
        self.after();
    }

    pub(super) fn target(&self, target: Target) -> String {
        match target {
            Target::Step(step) if is_do(&self.program.steps[step]) => format!("Next::Do({})", step.code()),
            Target::Step(step) => format!("Next::Step({})", step.code()),
            Target::Choice(choice) => format!("Next::Choice({})", choice.0),
            Target::End { success } => format!("Next::End({success})"),
        }
    }

    fn run(&mut self) {
        let running = self.slot(self.program.state.step);
        put!(
            self,
            "
            /// Goes on from `next` until a step keeps running or the pass ends.
            #[inline(never)]
            {}, mut next: Next, mut hints: crowd::Hints) -> Status {{
            loop {{
            next = match next {{
            Next::Choice(choice) => enter({ARGS}, hints, choice),
            Next::Do(step) => open(brain, step),
            Next::Step(step) => {{
                hints = crowd::Hints::NONE;
                {running} = step as _;
                match call({ARGS}, true, step) {{
                    Status::Running => return Status::Running,
                    ending => after(ending == Status::Success, step),
                }}
            }}
            Next::End(success) => {{
                hints = crowd::Hints::NONE;
                match unwind({ARGS}, 0, Some(success)) {{
                    Some(step) => after(success, step),
                    None => {{
                        {running} = 0;
                        return if success {{ Status::Success }} else {{ Status::Failure }};
                    }}
                }}
            }}
            }};
            }}
            }}",
            self.acting("run")
        );
    }

    /// Each step with its code.
    fn coded_steps(&self) -> impl Iterator<Item = (u32, &'a Step)> + use<'a> {
        self.program.steps.entries().map(|(id, step)| (id.code(), step))
    }

    fn step_arm(&mut self, code: u32, step: &Step) {
        put!(self, "// {} ({})\n{code} => {{", comment(&step.path), place(&step.line));
    }

    fn enter(&mut self) {
        let switch = Switch {
            heading: &format!("/// Scores a choice, and starts the branch that it picks.\n{INLINE}"),
            name: "enter",
            signature: &format!("{}, hints: crowd::Hints, choice: u32) -> Next", self.acting_params()),
            args: &format!("{ARGS}, hints, choice"),
            otherwise: "Next::End(false)",
        };
        self.switch(switch, self.program.choices.ids().map(|id| (id.0, id)), |out, number, &id| {
            let label = out.labels.choice(id);
            put!(out, "{number} => {{\nlet pick = decide_{label}({ARGS}, hints);");
            put!(out, "take_{label}(brain, blackboard, pick)\n}}");
        });
    }

    fn open(&mut self) {
        let program = self.program;
        let switch = Switch {
            heading: &format!("/// Starts a `do`.\n{INLINE}"),
            name: "open",
            signature: "(brain: &mut Brain, step: u32) -> Next",
            args: "brain, step",
            otherwise: "Next::End(false)",
        };
        let steps = self.coded_steps().filter_map(|(code, step)| match step.action {
            Action::Do { frame, body } => Some((code, (step, frame, body))),
            _ => None,
        });
        self.switch(switch, steps, |out, code, &(step, frame, body)| {
            out.step_arm(code, step);
            let slot = out.slot(program.levels[program.frames[frame].level].frame);
            put!(out, "{slot} = {};\n{}\n}}", frame.code(), out.target(body));
        });
    }

    fn call(&mut self) {
        let switch = Switch {
            heading: &format!("/// Calls a task, a `wait` or a `set`.\n{INLINE}"),
            name: "call",
            signature: &format!("{}, first: bool, step: u32) -> Status", self.acting_params()),
            args: &format!("{ARGS}, first, step"),
            otherwise: "Status::Failure",
        };
        self.switch(switch, self.coded_steps().filter(|(_, step)| !is_do(step)), |out, code, step| {
            out.step_arm(code, step);
            match &step.action {
                Action::Task(call) => out.call_task(call),
                Action::Wait(duration) => {
                    let timer = out.program.state.wait.expect("a graph that waits has a timer for it");
                    out.lines("if first {");
                    out.start_timer(timer, *duration);
                    put!(out, "}}\nif {} == 0 {{ Status::Success }} else {{ Status::Running }}", out.slot(timer));
                }
                Action::Set(assignments) => {
                    out.assign(assignments);
                    out.lines("Status::Success");
                }
                Action::Do { .. } => {}
            }
            out.lines("}");
        });
    }

    fn task_of(&mut self) {
        let switch = Switch {
            heading: "/// The task that a step runs.\n#[inline]",
            name: "task_of",
            signature: "(step: u32) -> Option<super::Task>",
            args: "step",
            otherwise: "None",
        };
        let tasks = &self.program.interface.tasks;
        let steps = self.coded_steps().filter_map(|(code, step)| match &step.action {
            Action::Task(call) => Some((code, names::variant(&tasks[call.task].name))),
            _ => None,
        });
        self.switch(switch, steps, |out, code, task| put!(out, "{code} => Some(super::Task::{task}),"));
    }

    fn call_task(&mut self, call: &TaskCall) {
        let interface = &self.program.interface;
        let (task, ticket) = (&interface.tasks[call.task], self.slot(self.program.state.ticket));
        let mut parts = self.values(0, &call.args).into_iter();
        let args: String = (task.params.iter())
            .map(|param| {
                let parts: Vec<String> = parts.by_ref().take(param.ty.parts().into()).collect();
                format!(", {}", assemble(interface, param.ty, &parts, "super"))
            })
            .collect();
        put!(
            self,
            "{ticket} = {ticket}.wrapping_add(u32::from(first));
            super::Tasks::{}(game, &mut rt::Step::new(blackboard, agent, dt, first, {ticket}){args})",
            names::task(&task.name)
        );
    }

    fn after(&mut self) {
        let switch = Switch {
            heading: "/// What follows a step that has ended.",
            name: "after",
            signature: "(success: bool, step: u32) -> Next",
            args: "success, step",
            otherwise: "Next::End(success)",
        };
        let ends = [true, false].map(|success| Target::End { success });
        let steps = self.coded_steps().map(|(code, step)| (code, [step.on_success, step.on_failure]));
        self.switch(switch, steps.filter(|(_, targets)| *targets != ends), |out, code, targets| {
            let [success, failure] = targets.map(|target| out.target(target));
            put!(out, "{code} => if success {{ {success} }} else {{ {failure} }},");
        });
    }
}

fn is_do(step: &Step) -> bool {
    matches!(step.action, Action::Do { .. })
}
