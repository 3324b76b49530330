//! The layout of a brain as bytes, by which a game carries its agents from one version of a graph to the next.

use usgraph_runtime::save::{Action, Frame, Layout, Next, Scalar, Step, Timer, ValueType};

use super::writer::Writer;

/// The lengths of the tables that others point into come first, so that a reader can check each index as it comes.
pub(super) fn write(out: &mut Writer, layout: &Layout) {
    let Layout { steps, frames, choices, levels, strands, .. } = layout;
    out.numbers([steps.len(), frames.len(), choices.len(), levels.len(), strands.len()].map(|count| count as u32));
    next(out, layout.root);
    steps.iter().for_each(|it| step(out, it));
    frames.iter().for_each(|it| frame(out, it));
    for it in choices.iter() {
        out.text(&it.name);
        out.numbers([it.evaluators.start, it.evaluators.end, it.original]);
        out.optional([it.fallback, it.last, it.last_record]);
    }
    out.rows(&layout.evaluators, |out, it| {
        out.number(it.frame);
        timer(out, it.cooldown);
        out.rows(&it.bars, |out, bar| {
            timer(out, Some(bar.timer));
            out.optional([bar.barred]);
        });
        out.optional([it.since]);
    });
    for it in levels.iter() {
        out.optional([Some(it.frame), it.due]);
        timer(out, it.timer);
        out.optional([it.elapsed, it.held, it.record]);
    }
    for it in strands.iter() {
        out.text(&it.name);
        out.numbers([it.levels.start, it.levels.end]);
        out.optional([it.step, it.finished, it.ticket].map(Some));
        timer(out, it.wait);
    }
    out.rows(&layout.inboxes, |out, it| {
        out.text(&it.name);
        out.number(it.most);
        out.optional([it.length, it.sent, it.numbers, it.ages].map(Some).into_iter().chain([it.taken]));
        out.rows(&it.fields, scalar);
    });
    out.optional([layout.random]);
}

fn next(out: &mut Writer, next: Next) {
    out.numbers(match next {
        Next::Step(step) => [0, step],
        Next::Choice(choice) => [1, choice],
        Next::End => [2, 0],
    });
}

fn timer(out: &mut Writer, timer: Option<Timer>) {
    out.optional([timer.map(|it| it.slot)]);
    out.number(timer.map_or(0, |it| it.longest));
}

fn step(out: &mut Writer, step: &Step) {
    out.text(&step.path);
    out.numbers(<[u32; 7]>::from(step.mark));
    let (action, detail, arms): (u8, u64, &[_]) = match &step.action {
        Action::Task => (0, 0, &[]),
        Action::Wait(longest) => (1, *longest, &[]),
        Action::Pause => (2, 0, &[]),
        Action::Instant => (3, 0, &[]),
        Action::Do(frame) => (4, (*frame).into(), &[]),
        Action::Arms { race, arms } => (5 + u8::from(*race), 0, arms),
    };
    out.number(action);
    out.number(detail);
    out.rows(arms, |out, &(strand, start)| {
        out.number(strand);
        next(out, start);
    });
    step.next.into_iter().for_each(|it| next(out, it));
}

fn frame(out: &mut Writer, frame: &Frame) {
    out.text(&frame.name);
    out.number(frame.level);
    next(out, frame.start);
    out.optional([frame.choice, frame.step, frame.event]);
    out.number(frame.timer);
    out.numbers([frame.each, frame.takes, frame.commit].map(u32::from));
    out.rows(&frame.locals, scalar);
}

fn scalar(out: &mut Writer, scalar: &Scalar) {
    out.text(&scalar.name);
    out.optional([Some(scalar.slot)]);
    let (ty, variants, largest): (u8, &[_], u64) = match &scalar.ty {
        ValueType::Float => (0, &[], 0),
        ValueType::Int => (1, &[], 0),
        ValueType::Bool => (2, &[], 0),
        ValueType::Entity => (3, &[], 0),
        ValueType::Enum(variants) => (4, variants, 0),
        ValueType::Count(largest) => (5, &[], *largest),
    };
    out.number(ty);
    out.rows(variants, |out, name| out.text(name));
    out.number(largest);
    out.number(scalar.default);
}
