//! Plays an edited graph beside a recorded agent, to find where it would have done otherwise.
//!
//! The shadow has a brain of its own for as long as it does what the agent did, so new cooldowns and momentum count.
//! What the world would have done after another choice cannot be known, so there it rejoins the recording.
#![allow(missing_docs, reason = "hidden")]

mod compare;
mod cues;
mod playback;

use std::collections::{BTreeMap, BTreeSet};

pub use compare::{Difference, FALLBACK, Side, Topic, pick, standings, with_target};
pub use cues::Cues;
use usgraph_program::expr::Word;
use usgraph_program::ids::{Id, KeyId, Table};
use usgraph_program::interpret::{Detail, Interpreter};
use usgraph_runtime::save::LoadError;

use self::compare::Course;
use self::playback::Playback;
use crate::record::{Named, outcome, values};
use crate::trace::{Branch, Event, Outcome, Tick};

/// One agent under the edited graph.
#[derive(Debug, Default)]
pub struct Shadow {
    /// With the number of the tick that it is ready for.
    brain: Option<(u64, Vec<Word>)>,
    keys: Option<Table<KeyId, Vec<Word>>>,
    /// The recorded branches as the last tick ended.
    active: Vec<Branch>,
}

/// The edited graph.
#[derive(Debug)]
pub struct Replay {
    pub named: Named,
    interpreter: Interpreter,
    /// Keys, factors, lists and fields that the recording does not have.
    pub missing: BTreeSet<String>,
    /// Factors and lists, each with the number of ticks in which it was needed and the game had not been asked for it.
    pub unasked: BTreeMap<String, u64>,
}

impl Replay {
    pub fn new(named: Named) -> Self {
        let interpreter = Interpreter::new(named.program.clone());
        Self { interpreter, named, missing: BTreeSet::new(), unasked: BTreeMap::new() }
    }

    pub fn tick(&mut self, shadow: &mut Shadow, tick: &Tick) -> Result<Option<Difference>, LoadError> {
        let (mut start, restart) = self.named.load(&tick.brain)?;
        let mut restarted = restart.is_some();
        let in_step = |(number, own): &(u64, Vec<Word>)| {
            *number == tick.tick && (restarted || self.named.save(own).same_place(&tick.brain))
        };
        if let Some((_, own)) = shadow.brain.take().filter(in_step) {
            (start, restarted) = (self.inherit(own, &start), false);
        }
        let program = self.named.program.clone();
        let keys =
            shadow.keys.take().unwrap_or_else(|| program.interface.keys.iter().map(|it| it.default.clone()).collect());
        let before = std::mem::replace(&mut shadow.active, tick.active.clone());
        if tick.status == Outcome::Aborted {
            let mut game = Playback::new(&program, keys, tick, Detail::Picks);
            self.interpreter.abort(&mut start, &mut game);
            (shadow.brain, shadow.keys) = (Some((tick.tick, start)), Some(game.keys));
            return Ok(None);
        }
        let recorded = Course {
            before: &before,
            events: &tick.events,
            calls: tick.calls.as_deref(),
            status: tick.status,
            active: &tick.active,
            running: tick.running.iter().chain(&tick.also_running).cloned().collect(),
        };
        let mut play = |detail| {
            let (mut brain, mut game) = (start.clone(), Playback::new(&program, keys.clone(), tick, detail));
            let status = outcome(self.interpreter.tick(&mut brain, &mut game, tick.dt.0));
            let edited = Course {
                before: &self.named.active(&self.interpreter, &start),
                events: &game.notes.events,
                calls: Some(&game.notes.calls),
                status,
                active: &self.named.active(&self.interpreter, &brain),
                running: self.named.running(&self.interpreter, &brain).collect(),
            };
            let difference = compare::courses(&recorded, &edited, restarted);
            (difference, brain, game)
        };
        let (mut difference, brain, game) = play(Detail::Picks);
        if let Some(Difference { topic: Topic::Choice(_), .. }) = difference {
            difference = play(Detail::Scores).0;
        }
        // Other arguments or keys leave the shadow in the agent's place.
        let parted = difference.as_ref().is_some_and(|it| matches!(it.topic, Topic::Choice(_) | Topic::Tasks));
        shadow.brain = (!parted).then_some((tick.tick.saturating_add(1), brain));
        let difference = difference.or_else(|| self.other_key(tick, &game).filter(|_| !restarted));
        game.unasked.take().into_iter().for_each(|name| *self.unasked.entry(name.to_owned()).or_default() += 1);
        self.missing.extend(game.missing);
        shadow.keys = Some(game.keys);
        Ok(difference)
    }

    /// What each scoring picks in a tick, from the recorded brain.
    pub fn picks(&mut self, tick: &Tick) -> Result<Vec<Branch>, LoadError> {
        let (program, (mut brain, _)) = (&*self.named.program, self.named.load(&tick.brain)?);
        let keys = program.interface.keys.iter().map(|key| key.default.clone()).collect();
        let mut game = Playback::new(program, keys, tick, Detail::Picks);
        self.interpreter.tick(&mut brain, &mut game, tick.dt.0);
        let picks = game.notes.events.into_iter().filter_map(|event| match event {
            Event::Choose { branch, .. } => Some(branch),
            _ => None,
        });
        Ok(picks.collect())
    }

    /// A trace without calls does not say which keys a running task wrote.
    fn other_key(&self, tick: &Tick, game: &Playback<'_>) -> Option<Difference> {
        tick.calls.as_ref()?;
        let interface = &self.named.program.interface;
        interface.keys.entries().filter(|(_, key)| !game.missing.contains(&key.name)).find_map(|(id, key)| {
            let old = tick.wrote.get(&key.name).or(tick.blackboard.get(&key.name))?;
            let old = values::words(interface, key.ty, old)?;
            let [old, new] =
                [&old[..], &game.keys[id]].map(|it| values::value(interface, key.ty, |at| it[usize::from(at)]));
            let side = |value| Side { what: format!("{value}"), why: String::new() };
            (!compare::same(&old, &new)).then(|| Difference {
                topic: Topic::Key(key.name.clone()),
                recorded: side(&old),
                edited: side(&new),
            })
        })
    }

    /// The shadow's own brain, with what the game did to the recorded one, and with its luck.
    fn inherit(&self, mut own: Vec<Word>, recorded: &[Word]) -> Vec<Word> {
        let program = &*self.named.program;
        for strand in program.strands.iter().filter(|it| recorded[it.finished.index()].0 != 0) {
            if own[strand.step.index()] == recorded[strand.step.index()] {
                own[strand.finished.index()] = recorded[strand.finished.index()];
            }
        }
        for inbox in &program.inboxes {
            // Those that were sent since the last tick have no age yet, and come first.
            let rows = (0..recorded[inbox.length.index()].0 as usize).rev();
            for row in rows.filter(|row| recorded[inbox.ages.index() + row].0 == 0) {
                let number = recorded[inbox.numbers.index() + row].0;
                if number > own[inbox.sent.index()].0 {
                    own[inbox.sent.index()] = Word(number - 1);
                    let parts: Vec<Word> = inbox.fields.iter().flatten().map(|it| recorded[it.index() + row]).collect();
                    self.interpreter.send(&mut own, inbox.list, &parts);
                }
            }
        }
        let layout = &self.named.layout;
        for slot in layout.levels.iter().filter_map(|level| level.due) {
            own[slot as usize].0 |= recorded[slot as usize].0;
        }
        if let Some(slot) = layout.random {
            own[slot as usize] = recorded[slot as usize];
        }
        own
    }
}
