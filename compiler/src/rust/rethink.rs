//! A tick up to its first step: the rethinks that are due, outermost first, and then the running step.

use super::scope::Scope;
use super::text::place;
use super::{ARGS, INLINE, Out};
use crate::code::put;
use crate::graph::Duration;
use crate::ids::ChoiceId;
use crate::program::{Evaluator, Owner};

impl Out<'_> {
    pub(super) fn rethinks(&mut self) {
        let program = self.program;
        let (step, finished) = (self.slot(program.state.step), self.slot(program.state.finished));
        put!(
            self,
            "
            /// A tick, once the clocks have moved.
            {INLINE}
            {}, hints: crowd::Hints) -> Status {{
                if {step} == 0 {{
                    return run({ARGS}, {}, hints);
                }}",
            self.acting("tick"),
            self.target(program.root)
        );
        let shielded = self.shield();
        let mut by_level = vec![Vec::new(); program.levels.len()];
        for (id, choice) in program.choices.entries().filter(|(id, _)| program.branches(*id).next().is_some()) {
            by_level[choice.level].push(id);
        }
        for (level, choices) in program.levels.iter().zip(by_level).filter(|(_, choices)| !choices.is_empty()) {
            put!(self, "match {} {{", self.slot(level.frame));
            choices.into_iter().for_each(|choice| self.rethink(choice, shielded));
            self.lines("_ => {}\n}");
        }
        put!(
            self,
            "let step = u32::from({step});
            let success = if {finished} == 0 {{
                match call({ARGS}, false, step) {{
                    Status::Running => return Status::Running,
                    ending => ending == Status::Success,
                }}
            }} else {{
                lanes::unlikely();
                ::core::mem::take(&mut {finished}) == 1
            }};
            run({ARGS}, after(success, step), crowd::Hints::NONE)
            }}"
        );
        for (id, evaluator) in program.evaluators.entries() {
            self.keeps_on(id.0, evaluator);
        }
    }

    /// Declares `free`, the outermost level that no `atomic` step shields, if the graph has such a step.
    fn shield(&mut self) -> bool {
        let program = self.program;
        let codes = |codes: Vec<u32>| codes.iter().map(u32::to_string).collect::<Vec<_>>().join(" | ");
        let steps: Vec<u32> =
            program.steps.entries().filter(|(_, step)| step.atomic).map(|(id, _)| id.code()).collect();
        if steps.is_empty() {
            return false;
        }
        self.lines("let mut free = 0_usize;");
        for (depth, level) in program.levels.iter().enumerate() {
            let atomic =
                |frame: &&_| matches!(program.frames[**frame].owner, Owner::Do(step) if program.steps[step].atomic);
            let frames: Vec<u32> = level.frames.iter().filter(atomic).map(|frame| frame.code()).collect();
            if !frames.is_empty() {
                put!(self, "if let {} = {} {{\nfree = {depth};\n}}", codes(frames), self.slot(level.frame));
            }
        }
        put!(self, "if let {} = {} {{\nfree = usize::MAX;\n}}", codes(steps), self.slot(program.state.step));
        true
    }

    fn rethink(&mut self, id: ChoiceId, shielded: bool) {
        let program = self.program;
        let choice = &program.choices[id];
        let level = &program.levels[choice.level];
        let (frame, [first, last]) = (self.slot(level.frame), self.frame_codes(id));
        put!(self, "// {} ({})\n{first}..={last} => {{", choice.name, place(&choice.line));
        if let Some(due) = level.due.filter(|_| choice.rethink != Some(Duration::Fixed(0))) {
            for &evaluator in choice.evaluators.iter().filter(|&&id| program.evaluators[id].keeps_on.is_some()) {
                let (code, due) = (program.evaluators[evaluator].branch.frame.code(), self.slot(due));
                let holds = format!("keeps_on_{}(brain, blackboard, game, agent)", evaluator.0);
                put!(self, "if {frame} == {code} && !{holds} {{\n{due} = true;\n}}");
            }
        }
        let free = if shielded { format!("free <= {} && ", choice.level) } else { String::new() };
        let record = match level.record.filter(|_| program.has_records(choice)) {
            Some(record) => {
                format!(" || (pick.index < {} && pick.extra.record != {})", choice.evaluators.len(), self.slot(record))
            }
            None => String::new(),
        };
        put!(
            self,
            "if {free}{} {{
                let pick = decide_{label}({ARGS}, hints);
                if pick.index != u32::from({frame}) - {first}{record} {{
                    lanes::unlikely();
                    interrupt({ARGS}, {});
                    let next = take_{label}(brain, blackboard, pick);
                    return run({ARGS}, next, crowd::Hints::NONE);
                }}
            }}
            }}",
            self.is_due(id),
            choice.level,
            label = self.labels.choice(id)
        );
    }

    /// The codes of the first and the last branch of a choice that has any.
    pub(super) fn frame_codes(&self, id: ChoiceId) -> [u32; 2] {
        let codes = || self.program.branches(id).map(|branch| branch.frame.code());
        [codes().next().unwrap_or(1), codes().last().unwrap_or(0)]
    }

    /// Whether an active choice is due, as an operand without a branch.
    pub(super) fn is_due(&self, id: ChoiceId) -> String {
        let choice = &self.program.choices[id];
        let level = &self.program.levels[choice.level];
        match (level.due, choice.rethink, level.timer) {
            (None, ..) | (_, Some(Duration::Fixed(0)), _) => "true".to_owned(),
            (Some(due), Some(_), Some(timer)) => format!("({} | ({} == 0))", self.slot(due), self.slot(timer)),
            (Some(due), ..) => self.slot(due),
        }
    }

    fn keeps_on(&mut self, number: u32, evaluator: &Evaluator) {
        let program = self.program;
        let Some(condition) = evaluator.keeps_on else { return };
        let signature = self.reading(&format!("keeps_on_{number}"));
        put!(
            self,
            "\n/// The `while` of `{}` ({}).\n#[inline]\n{signature}) -> bool {{",
            evaluator.name,
            place(&evaluator.line)
        );
        let list = evaluator.each.filter(|_| program.exprs.reads(condition).record);
        let mut scope = Scope::new(program, [condition]);
        if let Some((list, record)) = list.zip(program.levels[program.choices[evaluator.choice].level].record) {
            self.lines("let mut holds = None;");
            self.visit(list);
            put!(self, "if holds.is_none() && Some(record.id) == {} {{", self.slot(record));
            let holds = scope.value(self, condition);
            put!(self, "holds = Some({holds});\n}}\n}});\nholds == Some(true)\n}}");
        } else {
            let holds = scope.value(self, condition);
            put!(self, "{holds}\n}}");
        }
    }
}
