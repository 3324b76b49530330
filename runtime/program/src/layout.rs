//! Names a program's slots, for saves, reloads and traces.

use usgraph_runtime::save::{self, Layout, Next, Timer, ValueType};

use crate::ids::{FrameId, SlotId};
use crate::interface::Type;
use crate::program::{self, Action, Duration, Owner, Program, Target};

fn slot(slot: Option<SlotId>) -> Option<save::Slot> {
    slot.map(|slot| slot.0)
}

pub fn layout(program: &Program) -> Layout {
    let shared = |slot: SlotId| Timer { slot: slot.0, longest: program.slots[slot].ty.largest() };
    let first_frame = |choice: &program::Choice| {
        choice.evaluators.first().map_or(0, |&first| program.evaluators[first].branch.frame.0)
    };
    let choices = program.choices.iter().map(|choice| save::Choice {
        name: choice.name.clone().into(),
        evaluators: first_frame(choice)..first_frame(choice) + choice.evaluators.len() as u32,
        original: first_frame(&program.choices[choice.original]),
        fallback: choice.fallback.map(|branch| branch.frame.0),
        last: slot(choice.last),
        last_record: slot(choice.last_record),
    });
    let remembers = |it: &&program::Evaluator| {
        program.choices[it.choice].original == it.choice
            && (it.cooldown.is_some() || it.retry.is_some() || it.since.is_some())
    };
    let levels = program.levels.iter().map(|level| save::Level {
        frame: level.frame.0,
        due: slot(level.due),
        timer: level.timer.map(shared),
        elapsed: slot(level.elapsed),
        held: slot(level.held),
        record: slot(level.record),
    });
    let strands = program.strands.iter().map(|strand| save::Strand {
        name: strand.name.clone().into(),
        levels: strand.levels.start as u32..strand.levels.end as u32,
        step: strand.step.0,
        finished: strand.finished.0,
        ticket: strand.ticket.0,
        wait: strand.wait.map(shared),
    });
    Layout {
        graph: program.interface.name.clone().into(),
        slots: program.slots.len(),
        root: next(program.root),
        steps: program.steps.iter().map(step).collect(),
        frames: program.frames.ids().map(|id| frame(program, id)).collect(),
        choices: choices.collect(),
        evaluators: program.evaluators.iter().filter(remembers).map(evaluator).collect(),
        levels: levels.collect(),
        strands: strands.collect(),
        inboxes: program
            .inboxes
            .iter()
            .zip(&program.interface.events)
            .map(|(it, event)| inbox(program, it, event))
            .collect(),
        random: slot(program.state.random),
    }
}

fn step(step: &program::Step) -> save::Step {
    let (action, can_fail) = match &step.action {
        Action::Task(_) => (save::Action::Task, true),
        Action::Wait(duration) => (save::Action::Wait(longest(*duration)), false),
        Action::Until(_) | Action::Round { .. } => (save::Action::Pause, false),
        Action::Set(_) | Action::Bind(_) | Action::Pace(_) => (save::Action::Instant, false),
        Action::Test(_) => (save::Action::Instant, true),
        Action::Do { frame, .. } => (save::Action::Do(frame.0), true),
        Action::Arms { race, arms } => {
            let arms = arms.iter().map(|&(strand, start)| (strand.0, next(start))).collect();
            (save::Action::Arms { race: *race, arms }, true)
        }
    };
    save::Step {
        path: step.path.clone().into(),
        mark: step.mark.into(),
        action,
        next: [next(step.on_success), if can_fail { next(step.on_failure) } else { Next::End }],
    }
}

fn evaluator(evaluator: &program::Evaluator) -> save::Evaluator {
    let bars = evaluator.retry.iter().flat_map(|retry| {
        let timer = |slot: SlotId| Timer { slot: slot.0, longest: longest(retry.duration) };
        retry.bars.iter().map(move |bar| save::Bar { timer: timer(bar.timer), barred: slot(bar.barred) })
    });
    save::Evaluator {
        frame: evaluator.branch.frame.0,
        cooldown: evaluator.cooldown.map(|timer| Timer { slot: timer.slot.0, longest: longest(timer.duration) }),
        bars: bars.collect(),
        since: slot(evaluator.since),
    }
}

fn frame(program: &Program, id: FrameId) -> save::Frame {
    let frame = &program.frames[id];
    let (name, start) = match frame.owner {
        Owner::Evaluator(id) => {
            let evaluator = &program.evaluators[id];
            (format!("{}.{}", program.choices[evaluator.choice].name, evaluator.name), evaluator.branch.target)
        }
        Owner::Fallback(id) => {
            let choice = &program.choices[id];
            (choice.name.clone(), choice.fallback.expect("this frame is its fallback").target)
        }
        Owner::Do(id) => {
            let step = &program.steps[id];
            let Action::Do { body, .. } = step.action else { unreachable!("this frame is its `do`") };
            (step.path.clone(), body)
        }
    };
    let (choice, evaluator) = (program.choice_of(id), program.evaluator_of(id).map(|id| &program.evaluators[id]));
    let locals = frame.locals.iter().map(|local| save::Scalar {
        name: local.name.clone().into(),
        slot: local.slot.0,
        ty: local.ty.map_or(ValueType::Count(local.largest), |ty| value_type(program, ty)),
        default: 0,
    });
    let each = evaluator.and_then(|evaluator| evaluator.each);
    save::Frame {
        name: name.into(),
        level: frame.level as u32,
        start: next(start),
        choice: choice.map(|choice| choice.0),
        step: if let Owner::Do(step) = frame.owner { Some(step.0) } else { None },
        timer: frame.limit.or(choice.and_then(|it| program.choices[it].timed_rethink())).map_or(u64::MAX, longest),
        each: each.is_some(),
        event: each.and_then(|list| list.0.checked_sub(program.interface.lists.len() as u32)),
        takes: evaluator.is_some_and(|evaluator| evaluator.takes),
        commit: evaluator.is_some_and(|evaluator| evaluator.commit),
        locals: locals.collect(),
    }
}

fn inbox(program: &Program, inbox: &program::Inbox, event: &crate::interface::Event) -> save::Inbox {
    let fields = event.list.fields.iter().zip(&inbox.fields).flat_map(|(field, columns)| {
        columns.iter().zip(field.ty.scalar_names(&field.name)).zip(&field.default).map(|((column, name), default)| {
            save::Scalar { name: name.into(), slot: column.0, ty: value_type(program, field.ty), default: default.0 }
        })
    });
    save::Inbox {
        name: event.list.name.clone().into(),
        most: event.most,
        length: inbox.length.0,
        sent: inbox.sent.0,
        numbers: inbox.numbers.0,
        ages: inbox.ages.0,
        taken: slot(inbox.taken),
        fields: fields.collect(),
    }
}

fn value_type(program: &Program, ty: Type) -> ValueType {
    match ty {
        Type::Float | Type::Vec3 | Type::Rotator => ValueType::Float,
        Type::Int | Type::Name | Type::Class => ValueType::Int,
        Type::Bool => ValueType::Bool,
        Type::Entity => ValueType::Entity,
        Type::Enum(id) => {
            ValueType::Enum(program.interface.enums[id].variants.iter().map(|it| it.name.clone().into()).collect())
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
