//! Plays an edited graph beside a recorded agent, to find where it would have chosen differently.
//!
//! The shadow has a brain of its own for as long as it does what the agent did, so new cooldowns and momentum count.
//! What the world would have done after another choice cannot be known, so there it rejoins the recording.
#![allow(missing_docs, reason = "hidden")]

mod playback;

use std::collections::BTreeSet;

use usgraph_program::expr::Word;
use usgraph_program::ids::{KeyId, Table};
use usgraph_program::interpret::Interpreter;
use usgraph_runtime::save::LoadError;

use self::playback::Playback;
use crate::record::Named;
use crate::trace::{Branch, Event, Outcome, Score, Tick};

/// One agent under the edited graph.
#[derive(Debug, Default)]
pub struct Shadow {
    /// With the number of the tick that it is ready for.
    brain: Option<(u64, Vec<Word>)>,
    keys: Table<KeyId, Vec<Word>>,
    /// The recorded branches as the last tick ended.
    active: Vec<Branch>,
}

/// The first choice of a tick whose outcome differs.
#[derive(Clone, Debug)]
pub struct Difference {
    pub recorded: Decision,
    pub edited: Decision,
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub branch: Branch,
    /// None if the choice was not scored in this tick, and its branch just went on.
    pub scores: Option<Vec<Score>>,
}

/// The edited graph.
#[derive(Debug)]
pub struct Replay {
    named: Named,
    interpreter: Interpreter,
    /// Keys, factors, lists and fields that the recording does not have.
    pub missing: BTreeSet<String>,
}

impl Replay {
    pub fn new(named: Named) -> Self {
        Self { interpreter: Interpreter::new(named.program.clone()), named, missing: BTreeSet::new() }
    }

    pub fn tick(&mut self, shadow: &mut Shadow, tick: &Tick) -> Result<Option<Difference>, LoadError> {
        let (mut brain, restart) = self.named.load(&tick.brain)?;
        let in_step =
            |(number, own): &(u64, Vec<Word>)| *number == tick.tick && self.named.save(own).same_place(&tick.brain);
        if let Some((_, own)) = shadow.brain.take().filter(in_step) {
            brain = self.inherit(own, &brain, tick);
        }
        let program = self.named.program.clone();
        let before = self.named.active(&self.interpreter, &brain);
        let mut game = Playback::new(&program.interface, &mut shadow.keys, tick, &mut self.missing);
        if tick.status == Outcome::Aborted {
            self.interpreter.abort(&mut brain, &mut game);
            (shadow.brain, shadow.active) = (Some((tick.tick, brain)), Vec::new());
            return Ok(None);
        }
        let (_, played) = self.named.tick(&mut self.interpreter, &mut brain, &mut game, tick.dt.0);
        let recorded_before = std::mem::replace(&mut shadow.active, tick.active.clone());

        // A shadow that had to restart chooses now for that reason alone, which is no moment of the agent's.
        let own_moments = if restart.is_some() { &[][..] } else { &played.events };
        let difference = choices(&tick.events).chain(choices(own_moments)).find_map(|(branch, _)| {
            let recorded = decision(&branch.choice, &tick.events, &recorded_before)?;
            let edited = decision(&branch.choice, &played.events, &before)?;
            (recorded.branch != edited.branch).then_some(Difference { recorded, edited })
        });
        shadow.brain = difference.is_none().then_some((tick.tick.saturating_add(1), brain));
        Ok(difference)
    }

    /// The shadow's own brain, with what the game did to the recorded one, and with its luck.
    fn inherit(&self, mut own: Vec<Word>, recorded: &[Word], tick: &Tick) -> Vec<Word> {
        if let Some((success, ticket)) = tick.brain.finished().zip(self.interpreter.ticket(&own)) {
            self.interpreter.finish(&mut own, ticket, success);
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

fn choices(events: &[Event]) -> impl DoubleEndedIterator<Item = (&Branch, &Vec<Score>)> {
    events.iter().filter_map(|event| match event {
        Event::Choose { branch, scores, .. } => Some((branch, scores)),
        _ => None,
    })
}

fn decision(choice: &str, events: &[Event], before: &[Branch]) -> Option<Decision> {
    match choices(events).rfind(|(branch, _)| branch.choice == choice) {
        Some((branch, scores)) => Some(Decision { branch: branch.clone(), scores: Some(scores.clone()) }),
        None => before.iter().find(|it| it.choice == choice).map(|it| Decision { branch: it.clone(), scores: None }),
    }
}
