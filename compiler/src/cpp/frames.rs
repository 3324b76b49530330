//! Writes what happens to the branches under way: their rethinks, and their endings.

use super::control::after;
use super::text::comment;
use super::values::Writer;
use crate::code::put;
use crate::graph::Duration;
use crate::ids::{ChoiceId, EvaluatorId, FrameId};
use crate::program::{Level, Owner, Program};

/// The choices that have frames at a level, each with the `case` labels of those frames.
pub fn choices_at(program: &Program, level: &Level) -> Vec<(ChoiceId, String)> {
    let mut labels = std::collections::BTreeMap::<ChoiceId, Vec<String>>::new();
    for &frame in &level.frames {
        if let Some(choice) = program.choice_of(frame) {
            labels.entry(choice).or_default().push(format!("case {}:", frame.code()));
        }
    }
    let lines = |labels: Vec<String>| labels.chunks(10).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n");
    labels.into_iter().map(|(choice, labels)| (choice, lines(labels))).collect()
}

pub fn rethink(w: &mut Writer) {
    let program = w.program;
    let shields = program.steps.iter().any(|step| step.atomic);
    let mut watched = Vec::new();
    w.code.lines("/// Scores the active choices that are due, outermost first, up to the first whose outcome changes.");
    w.code.lines("Target rethink() {\nTarget next = Target::none;");
    if shields {
        w.code.lines("[[maybe_unused]] const std::uint32_t first_free = shielded_levels();");
    }
    for (depth, level) in program.levels.iter().enumerate() {
        let (frame, choices) = (w.slot(level.frame), choices_at(program, level));
        if choices.is_empty() {
            continue;
        }
        for id in level.frames.iter().filter_map(|&frame| program.evaluator_of(frame)) {
            let evaluator = &program.evaluators[id];
            let always = program.choices[evaluator.choice].rethink == Some(Duration::Fixed(0));
            if let Some(due) = level.due.filter(|_| !always && evaluator.keeps_on.is_some()) {
                let code = evaluator.branch.frame.code();
                put!(w.code, "if ({frame} == {code} && !keeps_on_{}()) {} = true;", id.0, w.slot(due));
                watched.push(id);
            }
        }
        put!(w.code, "switch ({}) {{", if shields { format!("first_free <= {depth} ? {frame} : 0") } else { frame });
        for (id, labels) in choices {
            let choice = &program.choices[id];
            let mut due: Vec<String> = level.due.map(|due| w.slot(due)).into_iter().collect();
            due.extend(level.timer.filter(|_| choice.rethink.is_some()).map(|timer| format!("{} == 0", w.slot(timer))));
            let always = choice.rethink == Some(Duration::Fixed(0));
            let test = if always { String::new() } else { format!("if ({}) ", due.join(" || ")) };
            put!(w.code, "{labels} {{\n{test}next = choice_{}(true);\nbreak;\n}}", id.0);
        }
        w.code.lines("default: break;\n}");
        if depth + 1 < program.levels.len() {
            w.code.lines("if (next != Target::none) return next;");
        }
    }
    w.code.lines("return next;\n}\n");
    if shields {
        shielded_levels(w);
    }
    watched.into_iter().for_each(|id| keeps_on(w, id));
}

fn shielded_levels(w: &mut Writer) {
    let program = w.program;
    w.code.lines("/// How many levels, from the outermost, an `atomic` step keeps from rethinking.");
    w.code.lines("std::uint32_t shielded_levels() const {");
    for step in program.steps.ids().filter(|&step| program.steps[step].atomic) {
        put!(w.code, "if (state.step == {}) return {};", step.code(), program.levels.len());
    }
    for (depth, level) in program.levels.iter().enumerate().rev() {
        for &frame in &level.frames {
            if matches!(program.frames[frame].owner, Owner::Do(step) if program.steps[step].atomic) {
                put!(w.code, "if ({} == {}) return {depth};", w.slot(level.frame), frame.code());
            }
        }
    }
    w.code.lines("return 0;\n}\n");
}

fn keeps_on(w: &mut Writer, id: EvaluatorId) {
    let program = w.program;
    let evaluator = &program.evaluators[id];
    let Some(condition) = evaluator.keeps_on else { return };
    put!(w.code, "// The `while` of evaluator {}.", comment(&evaluator.name));
    w.block(&format!("bool keeps_on_{}() {{", id.0), "}\n", |w| {
        w.memo([condition]);
        let Some(list) = evaluator.each.filter(|_| program.exprs.reads(condition).record) else {
            let value = w.value(condition);
            return put!(w.code, "return {value};");
        };
        let wanted = program.levels[program.choices[evaluator.choice].level].record;
        let wanted = w.slot(wanted.expect("a level with `each` keeps its record"));
        w.code.lines("bool found = false, result = false;");
        w.visit(list, &[condition], |w| {
            put!(w.code, "if (found || record.id != {wanted}) return;\nfound = true;");
            let value = w.value(condition);
            put!(w.code, "result = {value};");
        });
        w.code.lines("return result;");
    });
}

pub fn endings(w: &mut Writer) {
    let levels = &w.program.levels;
    w.code.lines(
        "/// Aborts the running task, unless it has finished, and ends the frames from `level` in.
        USGRAPH_BOUNDARY void interrupt([[maybe_unused]] std::uint32_t level) {
            Task task{};
            if (running_task(state, task)) {
                Step step = call(false);
                tell_abort(game, step, task, 0);
            }
            state.finished = 0;",
    );
    for depth in (0..levels.len()).rev() {
        put!(w.code, "if (level <= {depth}) end_level_{depth}(true);");
    }
    w.code.lines("}\n\n/// Ends frames up to the nearest `do`, and goes on from there, if there is one.");
    w.code.lines("Target unwind([[maybe_unused]] bool success) {\nTarget next = Target::none;");
    for depth in (0..levels.len()).rev() {
        put!(w.code, "if (next == Target::none) next = end_level_{depth}(success);");
    }
    w.code.lines("return next;\n}\n");
    for (depth, level) in levels.iter().enumerate() {
        let slot = w.slot(level.frame);
        put!(w.code, "Target end_level_{depth}([[maybe_unused]] bool success) {{\nTarget next = Target::none;");
        let acts = |&frame: &FrameId| match w.program.frames[frame].owner {
            Owner::Evaluator(id) => {
                let it = &w.program.evaluators[id];
                it.cooldown.is_some() || it.retry.is_some() || it.finally.is_some() || it.since.is_some()
            }
            Owner::Fallback(_) => false,
            Owner::Do(_) => true,
        };
        let frames: Vec<FrameId> = level.frames.iter().copied().filter(acts).collect();
        if !frames.is_empty() {
            put!(w.code, "switch ({slot}) {{");
            for frame in frames {
                w.block(&format!("case {}: {{", frame.code()), "break;\n}", |w| end_frame(w, frame, level));
            }
            w.code.lines("default: break;\n}");
        }
        put!(w.code, "{slot} = 0;\nreturn next;\n}}\n");
    }
}

fn end_frame(w: &mut Writer, frame: FrameId, level: &Level) {
    let program = w.program;
    if let Owner::Do(step) = program.frames[frame].owner {
        put!(w.code, "next = {};", after(&program.steps[step], "success"));
    }
    let Some(evaluator) = program.evaluator_of(frame).map(|id| &program.evaluators[id]) else { return };
    put!(w.code, "// evaluator {}.", comment(&evaluator.name));
    if let Some(cooldown) = evaluator.cooldown {
        w.start_timer(cooldown.slot, cooldown.duration);
    }
    if let Some((retry, record)) = evaluator.retry.zip(level.record) {
        w.code.lines("if (!success) {");
        w.start_timer(retry.timer.slot, retry.timer.duration);
        put!(w.code, "{} = {};\n}}", w.slot(retry.barred), w.slot(record));
    }
    if let Some(finally) = &evaluator.finally {
        w.assign(finally);
    }
    if let Some(since) = evaluator.since {
        put!(w.code, "{} = 1;", w.slot(since));
    }
}
