//! Finds a saved step and its branches in a graph, and proves that control can get there.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use super::{Action, Layout, Next, Save, mark};

/// A running step, and the frames around it, outermost first.
pub(super) struct Place {
    pub step: u32,
    pub frames: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Step(u32),
    Frame(u32),
}

impl Layout {
    pub(super) fn place(&self, save: &Save) -> Option<Place> {
        let mut start = self.root;
        let mut frames = Vec::new();
        for (name, level) in save.live() {
            let name = self.path_now(save, name)?;
            let index = self.search(start, |stop| matches!(stop, Stop::Frame(it) if self.frame(it).name == name))?;
            let frame = self.frame(index);
            if frame.each && level.target.is_none() {
                return None;
            }
            start = frame.start;
            frames.push(index);
        }
        let path = self.path_now(save, save.step.as_deref()?)?;
        let is_it = |step: u32| mark::split(&self.steps[step as usize].path).0 == path;
        let step = self.search(start, |stop| matches!(stop, Stop::Step(it) if is_it(it)))?;
        Some(Place { step, frames })
    }

    /// What a saved step is called now. A branch keeps its name, and so does a step that was saved without a mark.
    fn path_now<'a>(&'a self, save: &Save, path: &'a str) -> Option<&'a str> {
        let mut marks = save.more.iter().flat_map(|more| &more.marks).map(|identity| mark::split(identity));
        let Some((_, Some(saved))) = marks.find(|(marked, _)| *marked == path) else { return Some(path) };
        let (kin, owner) = (mark::kin(path), path.split('#').next()?);
        let steps = self.steps.iter().filter(|step| step.path.starts_with(owner)).map(|step| mark::split(&step.path));
        let twins: Vec<_> =
            steps.filter_map(|(path, mark)| (mark::kin(path) == kin).then_some((path, mark?))).collect();
        mark::follow(path, saved, &twins)
    }

    pub(super) fn frame(&self, index: u32) -> &super::Frame {
        &self.frames[index as usize]
    }

    /// Searches the steps that can keep running, and the frames that can open, from `start` within one frame.
    fn search(&self, start: Next, wanted: impl Fn(Stop) -> bool) -> Option<u32> {
        let (mut pending, mut seen) = (vec![start], BTreeSet::new());
        while let Some(next) = pending.pop() {
            match next {
                Next::Step(index) if seen.insert(index) => {
                    let step = &self.steps[index as usize];
                    match step.action {
                        Action::Task | Action::Wait(1..) if wanted(Stop::Step(index)) => return Some(index),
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
