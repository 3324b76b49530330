//! Ending frames: aborting the task, and then each branch's cooldown, `retry` and `finally`.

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
