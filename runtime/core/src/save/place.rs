//! Finds a saved step and its branches in a graph, and proves that control can get there.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use super::more::SavedStep;
use super::{Action, Frame, Layout, Level, Next, Save, Slot, Strand, Thread, mark};

/// Where one strand is.
pub(super) struct Place<'a> {
    pub strand: &'a Strand,
    pub saved: Thread<'a>,
    pub step: u32,
    /// Outermost first.
    pub frames: Vec<u32>,
    pub locals: Vec<(Slot, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Step(u32),
    Frame(u32),
}

impl Save {
    fn step_at(&self, path: &str) -> Option<&SavedStep> {
        self.more.as_ref()?.steps.iter().find(|step| step.path == path)
    }
}

impl Layout {
    /// The place of every strand that was running, if the graph still has them all.
    pub(super) fn places<'a>(&'a self, save: &'a Save) -> Option<Vec<Place<'a>>> {
        let (mut places, mut pending) = (Vec::new(), vec![(0, self.root)]);
        let is_running =
            |strand: u32| save.thread(&self.strands[strand as usize].name).is_some_and(|it| it.step.is_some());
        while let Some((strand, start)) = pending.pop() {
            let place = self.place(save, strand, start)?;
            if let Action::Arms { race, arms } = &self.steps[place.step as usize].action {
                let running: Vec<_> = arms.iter().filter(|&&(arm, _)| is_running(arm)).collect();
                if running.len() < if *race { arms.len() } else { 1 } {
                    return None;
                }
                pending.extend(running);
            }
            places.push(place);
        }
        Some(places)
    }

    fn place<'a>(&'a self, save: &'a Save, number: u32, mut start: Next) -> Option<Place<'a>> {
        let strand = &self.strands[number as usize];
        let (saved, mut frames, mut locals) = (save.thread(&strand.name)?, Vec::new(), Vec::new());
        for (name, level) in saved.live() {
            let now = self.path_now(save, name)?;
            let index = self.search(start, |stop| matches!(stop, Stop::Frame(it) if self.frame(it).name == now))?;
            let frame = self.frame(index);
            if frame.each && level.target.is_none() {
                return None;
            }
            for local in frame.locals.iter() {
                locals.push((local.slot, local.load(save.step_at(name).map_or(&[], |step| &step.locals))?));
            }
            start = frame.start;
            frames.push(index);
        }
        let path = self.path_now(save, saved.step?)?;
        let step = self.search(start, |stop| matches!(stop, Stop::Step(it) if self.steps[it as usize].path == path))?;
        Some(Place { strand, saved, step, frames, locals })
    }

    /// What a saved step is called now. A branch keeps its name, and so does a step that was saved without a mark.
    fn path_now<'a>(&'a self, save: &Save, path: &'a str) -> Option<&'a str> {
        let Some(saved) = save.step_at(path) else { return Some(path) };
        let (kin, owner) = (mark::kin(path), path.split('#').next()?);
        let twins = self.steps.iter().filter(|it| it.path.starts_with(owner) && mark::kin(&it.path) == kin);
        let mut twins: Vec<_> = twins.map(|step| (&*step.path, step.mark)).collect();
        // Each copy of the owner has them all.
        twins.sort_unstable_by_key(|&(path, _)| path);
        twins.dedup_by_key(|&mut (path, _)| path);
        mark::follow(path, saved.mark, &twins)
    }

    pub(super) fn frame(&self, index: u32) -> &Frame {
        &self.frames[index as usize]
    }

    pub(super) fn levels_of(&self, strand: &Strand) -> &[Level] {
        &self.levels[strand.levels.start as usize..strand.levels.end as usize]
    }

    /// Searches the steps that can keep running, and the frames that can open, from `start` within one frame.
    fn search(&self, start: Next, wanted: impl Fn(Stop) -> bool) -> Option<u32> {
        let (mut pending, mut seen) = (vec![start], BTreeSet::new());
        while let Some(next) = pending.pop() {
            match next {
                Next::Step(index) if seen.insert(index) => {
                    let step = &self.steps[index as usize];
                    match step.action {
                        Action::Task | Action::Wait(1..) | Action::Pause | Action::Arms { .. }
                            if wanted(Stop::Step(index)) =>
                        {
                            return Some(index);
                        }
                        Action::Do(frame) if wanted(Stop::Frame(frame)) => return Some(frame),
                        _ => pending.extend(step.next),
                    }
                }
                Next::Choice(index) => {
                    let choice = &self.choices[index as usize];
                    let mut frames = choice.evaluators.clone().chain(choice.fallback);
                    if let Some(frame) = frames.find(|&frame| wanted(Stop::Frame(frame))) {
                        return Some(frame);
                    }
                }
                Next::Step(_) | Next::End => {}
            }
        }
        None
    }
}
