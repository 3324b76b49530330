//! Names a program's slots, for saves, reloads and traces.

use usgraph_runtime::save::{self, Layout, Next, Timer};

use crate::ids::SlotId;
use crate::program::{self, Action, Duration, Owner, Program, Target};

pub fn layout(program: &Program) -> Layout {
    let slot = |slot: Option<SlotId>| slot.map(|slot| slot.0);
    let shared = |slot: SlotId| Timer { slot: slot.0, longest: program.slots[slot].ty.largest() };
    let own = |timer: program::Timer| Timer { slot: timer.slot.0, longest: longest(timer.duration) };
    let steps = program.steps.iter().map(|step| {
        let (action, can_fail) = match step.action {
            Action::Task(_) => (save::Action::Task, true),
            Action::Wait(duration) => (save::Action::Wait(longest(duration)), false),
            Action::Set(_) => (save::Action::Set, false),
            Action::Do { frame, .. } => (save::Action::Do(frame.0), true),
        };
        let failure = if can_fail { next(step.on_failure) } else { Next::End };
        save::Step {
            path: format!("{}~{}", step.path, step.mark).into(),
            action,
            next: [next(step.on_success), failure],
        }
    });
    let choices = program.choices.iter().map(|choice| {
        let first = choice.evaluators.first().map_or(0, |&first| program.evaluators[first].branch.frame.0);
        save::Choice {
            name: choice.name.clone().into(),
            evaluators: first..first + choice.evaluators.len() as u32,
            fallback: choice.fallback.map(|branch| branch.frame.0),
            rethink: choice.timed_rethink().map_or(u64::MAX, longest),
            last: slot(choice.last),
            last_record: slot(choice.last_record),
        }
    });
    let remembers = |it: &&program::Evaluator| it.cooldown.is_some() || it.retry.is_some() || it.since.is_some();
    let evaluators = program.evaluators.iter().filter(remembers).map(|evaluator| save::Evaluator {
        frame: evaluator.branch.frame.0,
        cooldown: evaluator.cooldown.map(own),
        retry: evaluator.retry.map(|retry| own(retry.timer)),
        barred: evaluator.retry.map(|retry| retry.barred.0),
        since: slot(evaluator.since),
    });
    let levels = program.levels.iter().map(|level| save::Level {
        frame: level.frame.0,
        due: slot(level.due),
        timer: level.timer.map(shared),
        elapsed: slot(level.elapsed),
        held: slot(level.held),
        record: slot(level.record),
    });
    Layout {
        graph: program.interface.name.clone().into(),
        slots: program.slots.len(),
        root: next(program.root),
        steps: steps.collect(),
        frames: program.frames.iter().map(|it| frame(program, it)).collect(),
        choices: choices.collect(),
        evaluators: evaluators.collect(),
        levels: levels.collect(),
        step: program.state.step.0,
        finished: program.state.finished.0,
        ticket: program.state.ticket.0,
        wait: program.state.wait.map(shared),
        random: slot(program.state.random),
    }
}

fn frame(program: &Program, frame: &program::Frame) -> save::Frame {
    let plain = |name: &str, start, choice| save::Frame {
        name: name.to_owned().into(),
        level: frame.level as u32,
        start: next(start),
        choice,
        each: false,
        commit: false,
    };
    match frame.owner {
        Owner::Evaluator(id) => {
            let evaluator = &program.evaluators[id];
            let name = format!("{}.{}", program.choices[evaluator.choice].name, evaluator.name);
            let frame = plain(&name, evaluator.branch.target, Some(evaluator.choice.0));
            save::Frame { each: evaluator.each.is_some(), commit: evaluator.commit, ..frame }
        }
        Owner::Fallback(id) => {
            let choice = &program.choices[id];
            plain(&choice.name, choice.fallback.expect("this frame is its fallback").target, Some(id.0))
        }
        Owner::Do(id) => {
            let step = &program.steps[id];
            let Action::Do { body, .. } = step.action else { unreachable!("this frame is its `do`") };
            plain(&step.path, body, None)
        }
    }
}

fn next(target: Target) -> Next {
    match target {
        Target::Step(step) => Next::Step(step.0),
        Target::Choice(choice) => Next::Choice(choice.0),
        Target::End { .. } => Next::End,
    }
}

fn longest(duration: Duration) -> u64 {
    if let Duration::Fixed(micros) = duration { micros } else { u64::MAX }
}
