//! Turns a save into a state that the graph, as it is now, can be in.

use alloc::{string::String, vec, vec::Vec};

use super::place::Place;
use super::{Action, Layout, Level, LoadError, Restart, Save, SavedLevel, Slot, Timer, VERSION, checksum};
use crate::Entity;

struct Words(Vec<u64>);

impl Words {
    fn set(&mut self, slot: impl Into<Option<Slot>>, value: u64) {
        if let Some(slot) = slot.into() {
            self.0[slot as usize] = value;
        }
    }

    /// A timer never has more left than its whole length, which an edit may have shortened.
    fn start(&mut self, timer: Option<Timer>, left: u64) {
        if let Some(timer) = timer {
            self.set(timer.slot, left.min(timer.longest));
        }
    }

    fn fill(&mut self, level: &Level, saved: &SavedLevel) {
        self.set(level.due, saved.due.into());
        self.start(level.timer, saved.rethink);
        self.set(level.elapsed, saved.elapsed);
        self.set(level.held, saved.held.into());
        self.set(level.record, Entity::to_word(saved.target));
    }
}

impl Layout {
    /// Gives a word a slot, and says if the pass had to be given up.
    ///
    /// # Errors
    /// If the save is of another version or graph, or damaged.
    pub fn load(&self, save: &Save) -> Result<(Vec<u64>, Option<Restart>), LoadError> {
        if !(1..=VERSION).contains(&save.version) {
            return Err(LoadError::Version(save.version));
        } else if save.checksum != checksum::of(save) {
            return Err(LoadError::Damaged);
        } else if save.graph != self.graph {
            return Err(LoadError::OtherGraph { saved: save.graph.clone(), wanted: String::from(&*self.graph) });
        }
        let mut words = Words(vec![0; self.slots]);
        words.set(self.ticket, save.ticket.into());
        words.start(self.wait, save.wait);
        // A graph that drew nothing kept no seed. The checksum at least differs between brains in different states.
        words.set(self.random, save.random.unwrap_or(save.checksum.into()));
        for (level, saved) in self.levels.iter().zip(&save.levels) {
            words.fill(level, saved);
        }
        let place = self.place(save);
        if let Some(place) = &place {
            self.resume(&mut words, save, place);
        }
        self.remember(&mut words, save);
        let restart = save.step.clone().filter(|_| place.is_none());
        let branches = || save.live().map(|(name, _)| name.into()).collect();
        Ok((words.0, restart.map(|step| Restart { step, branches: branches() })))
    }

    fn resume(&self, words: &mut Words, save: &Save, place: &Place) {
        words.set(self.step, u64::from(place.step) + 1);
        match self.steps[place.step as usize].action {
            Action::Wait(longest) => words.start(self.wait, save.wait.min(longest)),
            _ => words.set(self.finished, save.finished.map_or(0, |success| if success { 1 } else { 2 })),
        }
        for (&index, (_, saved)) in place.frames.iter().zip(save.live()) {
            let frame = self.frame(index);
            let level = &self.levels[frame.level as usize];
            words.fill(level, saved);
            words.set(level.frame, u64::from(index) + 1);
            let was_held = f32::from_bits(saved.held) > 0.0;
            if frame.commit && !was_held {
                // Its score was not kept. The least keeps it eligible, and holds no rival off.
                words.set(level.held, f32::MIN_POSITIVE.to_bits().into());
            }
            let Some(choice) = frame.choice.map(|choice| &self.choices[choice as usize]) else { continue };
            words.start(level.timer, saved.rethink.min(choice.rethink));
            if choice.evaluators.contains(&index) {
                // For a choice that has gained momentum. A saved last pick replaces this.
                words.set(choice.last, u64::from(index) + 1);
                words.set(choice.last_record, Entity::to_word(saved.target.filter(|_| frame.each)));
            }
        }
    }

    /// Restores what outlasts a pass.
    fn remember(&self, words: &mut Words, save: &Save) {
        for saved in &save.choices {
            let Some(choice) = self.choices.iter().find(|choice| choice.name == saved.name) else { continue };
            let is_last = |&frame: &u32| {
                Some(&*self.frame(frame).name) == saved.last.as_deref()
                    && self.frame(frame).each == saved.target.is_some()
            };
            let last = choice.evaluators.clone().find(is_last);
            words.set(choice.last, last.map_or(0, |frame| u64::from(frame) + 1));
            words.set(choice.last_record, Entity::to_word(last.and(saved.target)));
        }
        for saved in &save.evaluators {
            let Some(evaluator) = self.evaluators.iter().find(|it| self.frame(it.frame).name == saved.name) else {
                continue;
            };
            words.start(evaluator.cooldown, saved.cooldown);
            words.start(evaluator.retry, saved.retry);
            words.set(evaluator.barred, Entity::to_word(saved.barred));
            words.set(evaluator.since, saved.since);
        }
    }
}
