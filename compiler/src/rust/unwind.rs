//! Ending frames: aborting the task, and then each branch's cooldown, `retry` and `finally`.

use super::switch::Switch;
use super::text::place;
use super::{ARGS, Out};
use crate::code::put;
use crate::program::{Evaluator, Level, Owner};

impl Out<'_> {
    pub(super) fn unwind(&mut self) {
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
            put!(self, "if level <= {depth} {{");
            if level.frames.iter().any(|&frame| matches!(program.frames[frame].owner, Owner::Do(_))) {
                put!(self, "if let (Some(_), Some(step)) = (success, do_of(u32::from({slot}))) {{");
                put!(self, "{slot} = 0;\nreturn Some(step);\n}}");
            }
            put!(self, "match {slot} {{");
            for evaluator in level.frames.iter().filter_map(|&frame| program.evaluator_of(frame)) {
                self.end_branch(&program.evaluators[evaluator], level);
            }
            put!(self, "_ => {{}}\n}}\n{slot} = 0;\n}}");
        }
        self.lines("None\n}");
        self.do_of();
    }

    fn do_of(&mut self) {
        let switch = Switch {
            heading: "/// The `do` that a frame belongs to.\n#[inline]",
            name: "do_of",
            signature: "(frame: u32) -> Option<u32>",
            args: "frame",
            otherwise: "None",
        };
        let steps = self.program.frames.entries().filter_map(|(id, frame)| match frame.owner {
            Owner::Do(step) => Some((id.code(), step.code())),
            _ => None,
        });
        self.switch(switch, steps, |out, frame, step| put!(out, "{frame} => Some({step}),"));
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
