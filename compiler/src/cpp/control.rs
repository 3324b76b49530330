//! Writes the loop that goes from one step or choice to the next.

use super::text::comment;
use super::values::Writer;
use crate::code::{Code, put};
use crate::program::{Clock, Line, Program, Step, Target};

pub fn target(target: Target) -> String {
    match target {
        Target::Step(step) => format!("Target{{{}}}", step.code()),
        Target::Choice(choice) => format!("Target::choice_{}", choice.0),
        Target::End { success: true } => "Target::succeed".into(),
        Target::End { success: false } => "Target::fail".into(),
    }
}

pub fn line(line: &Line) -> String {
    comment(&format!("{}:{}", line.file, line.number))
}

/// Where a step leads, by a C++ condition that says whether it ended well.
pub fn after(step: &Step, success: &str) -> String {
    if step.on_success == step.on_failure {
        return target(step.on_success);
    }
    format!("{success} ? {} : {}", target(step.on_success), target(step.on_failure))
}

/// Steps get no names here, since GCC searches an enum from its start for each name that it reads.
pub fn declare_targets(code: &mut Code, program: &Program) {
    code.lines("/// Where control goes. `Target{n}` is step n, the number that `State::step` holds while it runs.");
    put!(code, "enum class Target : std::uint32_t {{\nnone,\nsucceed = {},\nfail,", program.steps.len() + 1);
    program.choices.ids().for_each(|choice| put!(code, "choice_{},", choice.0));
    code.lines("};\n");
}

pub fn tick(w: &mut Writer) {
    let program = w.program;
    w.code.lines("USGRAPH_BOUNDARY Status tick() {\nrefuse_hidden_flags();");
    if program.slots.iter().any(|slot| slot.clock != Clock::Still) {
        w.code.lines("const std::uint64_t micros = tick_micros(dt);");
    }
    for slot in program.slots.iter() {
        let advance = match slot.clock {
            Clock::Still => continue,
            Clock::Down => "count_down",
            Clock::Up => "count_up",
            Clock::Since => "count_since",
        };
        put!(w.code, "{advance}(state.{}, micros);", slot.name);
    }
    put!(
        w.code,
        "Target next = state.step == 0 ? {} : rethink();
        if (next == Target::none && state.finished != 0) next = take_finish();
        bool first = next != Target::none;
        if (!first) next = static_cast<Target>(state.step);
        for (;; first = true) {{
            switch (next) {{
                case Target::none: return Status::Running;",
        target(program.root)
    );
    for choice in program.choices.ids() {
        put!(w.code, "case Target::choice_{0}: next = choice_{0}(false); break;", choice.0);
    }
    w.code.lines(
        "case Target::succeed:
        case Target::fail: {
            const bool success = next == Target::succeed;
            next = unwind(success);
            if (next != Target::none) break;
            state.step = 0;
            state.finished = 0;
            return success ? Status::Success : Status::Failure;
        }
        default: next = take_step(static_cast<std::uint32_t>(next), first);
        }\n}\n}

        /// Goes on from a task that the game has finished by its ticket.
        Target take_finish() {
            const bool success = state.finished == 1;
            state.finished = 0;
            return success ? task_step(state.step).on_success : task_step(state.step).on_failure;
        }\n",
    );
}
