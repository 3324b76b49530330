//! Writes the steps, and the loop that goes from one to the next.

use super::names::{assemble, name};
use super::text::comment;
use super::values::Writer;
use crate::code::{Code, put};
use crate::ids::StepId;
use crate::program::{Action, Clock, Line, Program, Step, Target};

pub fn target(target: Target) -> String {
    match target {
        Target::Step(step) => format!("Target::step_{}", step.code()),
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

pub fn declare_targets(code: &mut Code, program: &Program) {
    code.lines("/// Where control goes. A step's number is also what `State::step` holds while it runs.");
    code.lines("enum class Target : std::uint32_t {\nnone,");
    program.steps.ids().for_each(|step| put!(code, "step_{},", step.code()));
    program.choices.ids().for_each(|choice| put!(code, "choice_{},", choice.0));
    code.lines("succeed,\nfail,\n};\n");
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
    for (id, step) in program.steps.entries() {
        let first = if matches!(step.action, Action::Task(_) | Action::Wait(_)) { "first" } else { "" };
        put!(w.code, "case Target::step_{0}: next = step_{0}({first}); break;", id.code());
    }
    for choice in program.choices.ids() {
        put!(w.code, "case Target::choice_{0}: next = choice_{0}(false); break;", choice.0);
    }
    w.code.lines(
        "default: {
            const bool success = next == Target::succeed;
            next = unwind(success);
            if (next != Target::none) break;
            state.step = 0;
            state.finished = 0;
            return success ? Status::Success : Status::Failure;
        }\n}\n}\n}

        /// Goes on from a task that the game has finished by its ticket.
        Target take_finish() {
            [[maybe_unused]] const bool success = state.finished == 1;
            state.finished = 0;
            switch (state.step) {",
    );
    for (id, step) in program.steps.entries().filter(|(_, step)| matches!(step.action, Action::Task(_))) {
        put!(w.code, "case {}: return {};", id.code(), after(step, "success"));
    }
    w.code.lines("default: return Target::none;\n}\n}\n");
}

pub fn step(w: &mut Writer, id: StepId) {
    let program = w.program;
    let step = &program.steps[id];
    let (code, onward) = (id.code(), format!("return {};", target(step.on_success)));
    put!(w.code, "// {} ({})", comment(&step.path), line(&step.line));
    let lasts = matches!(step.action, Action::Task(_) | Action::Wait(_));
    let open = format!("Target step_{code}({}) {{", if lasts { "bool first" } else { "" });
    w.block(&open, "}\n", |w| match &step.action {
        Action::Task(call) => {
            let task = &program.interface.tasks[call.task];
            put!(w.code, "if (first) {{\nstart({code});\n++state.ticket;\n}}");
            w.memo(call.args.iter().copied());
            let mut parts = w.values(&call.args).into_iter();
            let args = task.params.iter().map(|param| {
                let parts: Vec<String> = parts.by_ref().take(param.ty.parts().into()).collect();
                format!(", {}", assemble(&program.interface, param.ty, &parts))
            });
            put!(w.code, "Step step = call(first);");
            put!(w.code, "const Status status = game.{}(step{});", name(&task.name), args.collect::<String>());
            w.code.lines("if (status == Status::Running) return Target::none;");
            put!(w.code, "return {};", after(step, "status == Status::Success"));
        }
        Action::Wait(duration) => {
            let timer = program.state.wait.expect("a program with a wait has its timer");
            put!(w.code, "if (first) {{\nstart({code});");
            w.start_timer(timer, *duration);
            put!(w.code, "}}\nif ({} != 0) return Target::none;\n{onward}", w.slot(timer));
        }
        Action::Set(assignments) => {
            w.assign(assignments);
            w.code.lines(&onward);
        }
        Action::Do { frame, body } => {
            let slot = w.slot(program.levels[program.frames[*frame].level].frame);
            put!(w.code, "{slot} = {};\nreturn {};", frame.code(), target(*body));
        }
    });
}

/// Writes `running_task`, which tells from a brain's state alone whether a task has started and not ended.
pub fn running_task(code: &mut Code, program: &Program) {
    code.lines("inline bool running_task(const State& state, [[maybe_unused]] Task& task) {");
    code.lines("switch (state.finished == 0 ? state.step : 0) {");
    for (id, step) in program.steps.entries() {
        if let Action::Task(call) = &step.action {
            put!(
                code,
                "case {}: task = Task::{}; return true;",
                id.code(),
                name(&program.interface.tasks[call.task].name)
            );
        }
    }
    code.lines("default: return false;\n}\n}\n");
}
