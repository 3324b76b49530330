//! Turns a save into a state that the graph, as it is now, can be in.

use alloc::{string::String, vec, vec::Vec};

use super::place::Place;
use super::{Action, Bar, Layout, Level, LoadError, Restart, Save, SavedLevel, Slot, Timer, VERSION, checksum};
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

    fn bar(&mut self, bar: Option<&Bar>, left: u64, barred: Option<Entity>) {
        self.start(bar.map(|bar| bar.timer), left);
        self.set(bar.and_then(|bar| bar.barred), Entity::to_word(barred));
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
        // A graph that drew nothing kept no seed. The checksum at least differs between brains in different states.
        words.set(self.random, save.random.unwrap_or(save.checksum.into()));
        for (strand, saved) in self.strands.iter().filter_map(|strand| Some((strand, save.thread(&strand.name)?))) {
            words.set(strand.ticket, saved.ticket.into());
            words.start(strand.wait, saved.wait);
            self.levels_of(strand).iter().zip(saved.levels).for_each(|(level, saved)| words.fill(level, saved));
        }
        let places = self.places(save);
        places.iter().flatten().for_each(|place| self.resume(&mut words, place));
        self.remember(&mut words, save);
        (0..self.inboxes.len())
            .for_each(|inbox| self.refill(&mut words, save, inbox, places.as_deref().unwrap_or_default()));
        let restart = save.step.clone().filter(|_| places.is_none());
        let branches = || save.threads().flat_map(|thread| thread.live()).map(|(name, _)| name.into()).collect();
        Ok((words.0, restart.map(|step| Restart { step, branches: branches() })))
    }

    fn resume(&self, words: &mut Words, Place { strand, saved, step, frames, locals }: &Place) {
        words.set(strand.step, u64::from(*step) + 1);
        match self.steps[*step as usize].action {
            Action::Wait(longest) => words.start(strand.wait, saved.wait.min(longest)),
            Action::Task => words.set(strand.finished, saved.finished.map_or(0, super::finished)),
            _ => {}
        }
        locals.iter().for_each(|&(slot, value)| words.set(slot, value));
        for (&index, (_, saved)) in frames.iter().zip(saved.live()) {
            let frame = self.frame(index);
            let level = &self.levels[frame.level as usize];
            words.fill(level, saved);
            words.set(level.frame, u64::from(index) + 1);
            let was_held = f32::from_bits(saved.held) > 0.0;
            if frame.commit && !was_held {
                // Its score was not kept. The least keeps it eligible, and holds no rival off.
                words.set(level.held, f32::MIN_POSITIVE.to_bits().into());
            }
            words.start(level.timer, saved.rethink.min(frame.timer));
            let Some(choice) = frame.choice.map(|choice| &self.choices[choice as usize]) else { continue };
            if choice.evaluators.contains(&index) {
                // For a choice that has gained momentum. A saved last pick replaces this.
                words.set(choice.last, u64::from(index - choice.evaluators.start + choice.original) + 1);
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
        let named = |name: &str| self.evaluators.iter().find(|it| self.frame(it.frame).name == name);
        for (evaluator, saved) in save.evaluators.iter().filter_map(|saved| Some((named(&saved.name)?, saved))) {
            words.start(evaluator.cooldown, saved.cooldown);
            words.bar(evaluator.bars.first(), saved.retry, saved.barred);
            words.set(evaluator.since, saved.since);
        }
        for saved in save.more.iter().flat_map(|more| &more.bars) {
            words.bar(
                named(&saved.name).and_then(|it| it.bars.get(saved.position as usize)),
                saved.retry,
                saved.barred,
            );
        }
    }

    /// Restores as many of the newest events as the graph keeps, and those that a branch still holds.
    fn refill(&self, words: &mut Words, save: &Save, index: usize, places: &[Place]) {
        let (inbox, number) = (&self.inboxes[index], index as u32);
        let Some(saved) = save.more.iter().flat_map(|more| &more.inboxes).find(|it| it.name == inbox.name) else {
            return;
        };
        let frames = places.iter().flat_map(|place| place.frames.iter().zip(place.saved.live()));
        let holders = frames.filter(|&(&frame, _)| self.frame(frame).takes && self.frame(frame).event == Some(number));
        let mut held: Vec<_> = holders.map(|(_, (_, level))| level.target).collect();
        let (mut row, mut waiting) = (0, 0);
        for event in saved.events.iter().filter(|event| event.number != 0) {
            let holder = held.iter().position(|&target| target == Some(Entity::new(event.number.into())));
            if let Some(holder) = holder {
                held.swap_remove(holder);
            } else if event.taken || waiting == inbox.most {
                continue;
            }
            waiting += u32::from(holder.is_none());
            words.set(inbox.numbers + row, event.number.into());
            words.set(inbox.ages + row, event.age);
            words.set(inbox.taken.map(|taken| taken + row), holder.is_some().into());
            inbox.fields.iter().for_each(|it| words.set(it.slot + row, it.load(&event.fields).unwrap_or(it.default)));
            row += 1;
        }
        words.set(inbox.length, row.into());
        words.set(inbox.sent, saved.sent.into());
    }
}
