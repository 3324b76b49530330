//! The steps: calling each, what follows it, and ending the frames around it.

use super::scope::assemble;
use super::text::{comment, place};
use super::{ARGS, INLINE, Out, names};
use crate::code::put;
use crate::graph::TaskCall;
use crate::program::{Action, Evaluator, Level, Owner, Target};

impl Out<'_> {
    pub(super) fn steps(&mut self) {
        self.lines(
            "
            /// Where control goes.
            #[derive(Clone, Copy)]
            enum Next {
                Step(u32),
                Choice(u32),
                End(bool),
            }",
        );
        self.run();
        self.call();
        self.after();
        self.unwind();
    }

    pub(super) fn target(&self, target: Target) -> String {
        match target {
            Target::Step(step) => format!("Next::Step({})", step.code()),
            Target::Choice(choice) => format!("Next::Choice({})", choice.0),
            Target::End { success } => format!("Next::End({success})"),
        }
    }

    fn run(&mut self) {
        let program = self.program;
        let running = self.slot(program.state.step);
        put!(
            self,
            "
            /// Goes on from `next` until a step keeps running or the pass ends.
            #[inline(never)]
            {}, mut next: Next, mut hints: crowd::Hints) -> Status {{
                loop {{
                    next = match next {{",
            self.acting("run")
        );
        for id in program.choices.ids().map(|id| id.0) {
            put!(
                self,
                "Next::Choice({id}) => {{\nlet pick = decide_{id}({ARGS}, hints);\ntake_{id}(brain, blackboard, pick)\n}}"
            );
        }
        for (id, step) in program.steps.entries() {
            if let Action::Do { frame, body } = step.action {
                let slot = self.slot(program.levels[program.frames[frame].level].frame);
                put!(self, "// {} ({})\nNext::Step({}) => {{", comment(&step.path), place(&step.line), id.code());
                put!(self, "{slot} = {};\n{}\n}}", frame.code(), self.target(body));
            }
        }
        put!(
            self,
            "Next::Step(step) => {{
                hints = crowd::Hints::NONE;
                {running} = step as _;
                match call({ARGS}, step, true) {{
                    Status::Running => return Status::Running,
                    ending => after(step, ending == Status::Success),
                }}
            }}
            Next::End(success) => {{
                hints = crowd::Hints::NONE;
                match unwind({ARGS}, 0, Some(success)) {{
                    Some(step) => after(step, success),
                    None => {{
                        {running} = 0;
                        return if success {{ Status::Success }} else {{ Status::Failure }};
                    }}
                }}
            }}
            Next::Choice(_) => Next::End(false),
            }};
            }}
            }}"
        );
    }

    fn call(&mut self) {
        let program = self.program;
        put!(
            self,
            "\n/// Calls a task, a `wait` or a `set`.\n{INLINE}\n{}, step: u32, first: bool) -> Status {{",
            self.acting("call")
        );
        self.lines("match step {");
        for (id, step) in program.steps.entries().filter(|(_, step)| !matches!(step.action, Action::Do { .. })) {
            put!(self, "// {} ({})\n{} => {{", comment(&step.path), place(&step.line), id.code());
            match &step.action {
                Action::Task(call) => self.call_task(call),
                Action::Wait(duration) => {
                    let timer = program.state.wait.expect("a graph that waits has a timer for it");
                    self.lines("if first {");
                    self.start_timer(timer, *duration);
                    put!(self, "}}\nif {} == 0 {{ Status::Success }} else {{ Status::Running }}", self.slot(timer));
                }
                Action::Set(assignments) => {
                    self.assign(assignments);
                    self.lines("Status::Success");
                }
                Action::Do { .. } => {}
            }
            self.lines("}");
        }
        self.lines("_ => Status::Failure,\n}\n}");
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
        self.lines(
            "\n/// What follows a step that has ended.\nfn after(step: u32, success: bool) -> Next {\nmatch step {",
        );
        let ends = [true, false].map(|success| Target::End { success });
        for (id, step) in self.program.steps.entries().filter(|(_, step)| [step.on_success, step.on_failure] != ends) {
            let [success, failure] = [step.on_success, step.on_failure].map(|target| self.target(target));
            put!(self, "{} => if success {{ {success} }} else {{ {failure} }},", id.code());
        }
        self.lines("_ => Next::End(success),\n}\n}");
    }

    fn unwind(&mut self) {
        let program = self.program;
        let [step, finished, ticket] =
            [program.state.step, program.state.finished, program.state.ticket].map(|id| self.slot(id));
        put!(
            self,
            "
            /// Aborts the running task, unless the game has finished it, and ends the frames from `level` in.
            #[inline(never)]
            {}, level: usize) {{
                if let Some(task) = brain.running() {{
                    super::Tasks::abort(game, &mut rt::Step::new(blackboard, agent, dt, false, {ticket}), task);
                }}
                {finished} = 0;
                {step} = 0;
                unwind({ARGS}, level, None);
            }}

            /// Ends frames, innermost first, out to `level`. Given a result, it stops at a `do` and returns that step.
            #[inline]
            {}, level: usize, success: Option<bool>) -> Option<u32> {{",
            self.acting("interrupt"),
            self.acting("unwind")
        );
        for (depth, level) in program.levels.iter().enumerate().rev() {
            let slot = self.slot(level.frame);
            put!(self, "if level <= {depth} {{\nmatch {slot} {{");
            for &frame in &level.frames {
                match program.frames[frame].owner {
                    Owner::Do(step) => {
                        put!(
                            self,
                            "{} if success.is_some() => {{\n{slot} = 0;\nreturn Some({});\n}}",
                            frame.code(),
                            step.code()
                        );
                    }
                    Owner::Evaluator(evaluator) => self.end_branch(&program.evaluators[evaluator], level),
                    Owner::Fallback(_) => {}
                }
            }
            put!(self, "_ => {{}}\n}}\n{slot} = 0;\n}}");
        }
        self.lines("None\n}");
    }

    fn end_branch(&mut self, evaluator: &Evaluator, level: &Level) {
        let Evaluator { cooldown, retry, finally, since, .. } = evaluator;
        if cooldown.is_none() && retry.is_none() && finally.is_none() && since.is_none() {
            return;
        }
        put!(self, "// {} ({})\n{} => {{", evaluator.name, place(&evaluator.line), evaluator.branch.frame.code());
        if let Some(cooldown) = cooldown {
            self.start_timer(cooldown.slot, cooldown.duration);
        }
        if let Some((retry, record)) = retry.zip(level.record) {
            self.lines("if success == Some(false) {");
            self.start_timer(retry.timer.slot, retry.timer.duration);
            put!(self, "{} = {};\n}}", self.slot(retry.barred), self.slot(record));
        }
        if let Some(finally) = finally {
            self.assign(finally);
        }
        if let Some(since) = since {
            put!(self, "{} = 1;", self.slot(*since));
        }
        self.lines("}");
    }
}
