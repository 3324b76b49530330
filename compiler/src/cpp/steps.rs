//! Writes the steps, and the table of those that call a task.

use super::control::{after, line, target};
use super::names::{assemble, name};
use super::text::comment;
use super::values::Writer;
use crate::code::{Code, put};
use crate::ids::StepId;
use crate::program::{Action, Program};

/// Steps share a function in groups of this many. Compilers take more than linear time both over a class with
/// thousands of functions and over the one function that they would inline them all into.
const GROUP: usize = 32;

/// Writes `task_steps`, and `running_task`, which reads it.
pub fn task_table(code: &mut Code, program: &Program) {
    code.lines("/// By `State::step`.\ninline constexpr TaskStep<Task, Target> task_steps[] = {\n{},");
    for step in program.steps.iter() {
        let Action::Task(call) = &step.action else {
            code.lines("{},");
            continue;
        };
        let task = name(&program.interface.tasks[call.task].name);
        put!(code, "{{true, Task::{task}, {}, {}}},", target(step.on_success), target(step.on_failure));
    }
    put!(
        code,
        "}};

        inline TaskStep<Task, Target> task_step(std::uint32_t step) {{ return task_steps[step <= {} ? step : 0]; }}

        /// Whether a task has started and not ended.
        inline bool running_task(const State& state, Task& task) {{
            task = task_step(state.step).task;
            return task_step(state.step).is_task && state.finished == 0;
        }}\n",
        program.steps.len()
    );
}

/// Writes `take_step`, which runs one step and says where control goes next.
pub fn take_step(w: &mut Writer) {
    let ids: Vec<StepId> = w.program.steps.ids().collect();
    let params = "([[maybe_unused]] std::uint32_t which, [[maybe_unused]] bool first) {";
    if ids.len() <= GROUP {
        return group(w, &format!("USGRAPH_INLINE Target take_step{params}"), &ids);
    }
    put!(w.code, "USGRAPH_INLINE Target take_step{params}\nswitch ((which - 1) / {GROUP}) {{");
    for number in 0..ids.len().div_ceil(GROUP) {
        put!(w.code, "case {number}: return steps_{number}(which, first);");
    }
    w.code.lines("default: return Target::fail;\n}\n}\n");
    for (number, ids) in ids.chunks(GROUP).enumerate() {
        group(w, &format!("USGRAPH_NOINLINE Target steps_{number}{params}"), ids);
    }
}

fn group(w: &mut Writer, open: &str, ids: &[StepId]) {
    put!(w.code, "{open}\nswitch (which) {{");
    ids.iter().for_each(|&id| step(w, id));
    w.code.lines("default: return Target::fail;\n}\n}\n");
}

fn step(w: &mut Writer, id: StepId) {
    let program = w.program;
    let step = &program.steps[id];
    let (code, onward) = (id.code(), format!("return {};", target(step.on_success)));
    put!(w.code, "// {} ({})", comment(&step.path), line(&step.line));
    w.block(&format!("case {code}: {{"), "}\n", |w| match &step.action {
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
