//! Names the state of a brain.

use alloc::{string::String, vec::Vec};

use super::more::{More, SavedArm, SavedBar, SavedEvent, SavedInbox, SavedStep};
use super::{Bar, Frame, Inbox, Layout, Save, SavedChoice, SavedEvaluator, SavedLevel, Scalar, Slot, Strand, VERSION};
use crate::Entity;

struct Brain<'a> {
    layout: &'a Layout,
    words: &'a [u64],
}

impl Layout {
    /// Whether every step, frame and event that these words name is there, without which they cannot be saved.
    pub fn names(&self, words: &[u64]) -> bool {
        let within = |slot: Slot, count: usize| words[slot as usize] <= count as u64;
        let mut frames =
            self.levels.iter().map(|level| level.frame).chain(self.choices.iter().filter_map(|it| it.last));
        self.strands.iter().all(|strand| within(strand.step, self.steps.len()))
            && frames.all(|slot| within(slot, self.frames.len()))
            && self.inboxes.iter().all(|inbox| within(inbox.length, (inbox.ages - inbox.numbers) as usize))
    }

    /// Names the state of a brain, given as a word a slot.
    pub fn save(&self, words: &[u64]) -> Save {
        let brain = Brain { layout: self, words };
        let originals = self.choices.iter().filter(|choice| choice.original == choice.evaluators.start);
        let choices = originals.filter_map(|choice| {
            let last = brain.frame(choice.last?).map(|frame| String::from(&*frame.name));
            Some(SavedChoice { name: String::from(&*choice.name), last, target: brain.entity(choice.last_record) })
        });
        let (mut evaluators, mut bars) = (Vec::new(), Vec::new());
        for evaluator in self.evaluators.iter() {
            let name = || String::from(&*self.frame(evaluator.frame).name);
            let read = |bar: &Bar| (brain.get(bar.timer.slot), brain.entity(bar.barred));
            let (retry, barred) = evaluator.bars.first().map(read).unwrap_or_default();
            let (cooldown, since) = (brain.get(evaluator.cooldown.map(|timer| timer.slot)), brain.get(evaluator.since));
            if cooldown | retry | since != 0 || barred.is_some() {
                evaluators.push(SavedEvaluator { name: name(), cooldown, retry, barred, since });
            }
            let used = (0..).zip(evaluator.bars.iter().map(read)).skip(1).filter(|&(_, bar)| bar != (0, None));
            bars.extend(used.map(|(position, (retry, barred))| SavedBar { name: name(), position, retry, barred }));
        }
        let listeners = self.frames.iter().take(if self.inboxes.is_empty() { 0 } else { usize::MAX });
        let more = More {
            steps: brain.steps(),
            arms: self.strands[1..].iter().map(|strand| brain.strand(strand)).collect(),
            bars,
            inboxes: self.inboxes.iter().map(|inbox| brain.inbox(inbox)).collect(),
            listeners: listeners.filter(|it| it.event.is_some()).map(|it| String::from(&*it.name)).collect(),
        };
        let SavedArm { step, finished, ticket, wait, levels, .. } = brain.strand(&self.strands[0]);
        let save = Save {
            version: VERSION,
            graph: String::from(&*self.graph),
            step,
            finished,
            ticket,
            wait,
            random: self.random.map(|slot| brain.get(slot)),
            levels,
            choices: choices.collect(),
            evaluators,
            checksum: 0,
            more: Some(more),
        };
        save.sealed()
    }
}

impl Brain<'_> {
    fn get(&self, slot: impl Into<Option<Slot>>) -> u64 {
        slot.into().map_or(0, |slot| self.words[slot as usize])
    }

    fn entity(&self, slot: Option<Slot>) -> Option<Entity> {
        Entity::from_word(self.get(slot))
    }

    /// The step or frame whose code a slot holds.
    fn index(&self, slot: Slot) -> Option<u32> {
        (self.get(slot) as u32).checked_sub(1)
    }

    fn frame(&self, slot: Slot) -> Option<&Frame> {
        self.index(slot).map(|index| self.layout.frame(index))
    }

    fn strand(&self, strand: &Strand) -> SavedArm {
        let levels = self.layout.levels_of(strand).iter().map(|level| SavedLevel {
            branch: self.frame(level.frame).map(|frame| String::from(&*frame.name)),
            due: self.get(level.due) != 0,
            rethink: self.get(level.timer.map(|timer| timer.slot)),
            elapsed: self.get(level.elapsed),
            held: self.get(level.held) as u32,
            target: self.entity(level.record),
        });
        SavedArm {
            name: String::from(&*strand.name),
            step: self.index(strand.step).map(|index| String::from(&*self.layout.steps[index as usize].path)),
            finished: (self.get(strand.finished) != 0).then_some(self.get(strand.finished) == super::finished(true)),
            ticket: self.get(strand.ticket) as u32,
            wait: self.get(strand.wait.map(|timer| timer.slot)),
            levels: levels.collect(),
        }
    }

    fn steps(&self) -> Vec<SavedStep> {
        let frames = self.layout.levels.iter().filter_map(|level| self.frame(level.frame));
        let around = frames.filter_map(|frame| Some((frame.step?, &*frame.locals)));
        let running = self.layout.strands.iter().filter_map(|strand| Some((self.index(strand.step)?, &[][..])));
        let saved = around.chain(running).map(|(step, locals): (u32, &[Scalar])| {
            let step = &self.layout.steps[step as usize];
            let locals = locals.iter().map(|local| local.save(self.get(local.slot))).collect();
            SavedStep { path: String::from(&*step.path), mark: step.mark, locals }
        });
        saved.collect()
    }

    fn inbox(&self, inbox: &Inbox) -> SavedInbox {
        let events = (0..self.get(inbox.length) as u32).map(|row| SavedEvent {
            number: self.get(inbox.numbers + row) as u32,
            age: self.get(inbox.ages + row),
            taken: self.get(inbox.taken.map(|taken| taken + row)) != 0,
            fields: inbox.fields.iter().map(|field| field.save(self.get(field.slot + row))).collect(),
        });
        SavedInbox { name: String::from(&*inbox.name), sent: self.get(inbox.sent) as u32, events: events.collect() }
    }
}
