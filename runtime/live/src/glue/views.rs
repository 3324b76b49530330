//! The brain's other methods, for a brain that is interpreted.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use usgraph_program::expr::Word;
use usgraph_runtime::save::{LoadError, Restart, Save};
use usgraph_runtime::{Entity, Pair, Score, Ticket};

use super::agent::{settle, store};
use super::host::Onlooker;
use super::{Compiled, Senses};
use crate::graph::{ORIGINAL, Version};
use crate::lock;

/// None if it has been forgotten. The brain then counts as new.
fn version<B: Compiled>(brain: &B) -> Option<Arc<Version>> {
    B::live().version(brain.state().version)
}

pub fn finish<B: Compiled>(brain: &mut B, ticket: Ticket, success: bool) -> bool {
    let taken = version(brain).is_some_and(|it| it.reference.finish(&mut brain.state_mut().words, ticket, success));
    settle(brain);
    taken
}

pub fn rethink<B: Compiled>(brain: &mut B) {
    if let Some(version) = version(brain) {
        version.reference.rethink(&mut brain.state_mut().words);
        settle(brain);
    }
}

/// `event` is its number in the compiled graph, and `parts` are those of its fields there.
pub fn send<B: Compiled>(brain: &mut B, event: usize, parts: &[u64]) {
    let Some(version) = version(brain) else { return };
    if let Some((list, places)) = &version.binding.events[event] {
        let parts: Vec<Word> = places.iter().map(|&place| Word(parts[place])).collect();
        version.reference.send(&mut brain.state_mut().words, *list, &parts);
        settle(brain);
    }
}

/// Each task's number in the compiled graph, and its ticket. None for a brain that is not interpreted.
pub fn all_running<B: Compiled>(brain: &B) -> impl Iterator<Item = (usize, Ticket)> {
    let version = (brain.state().version != 0).then(|| version(brain)).flatten();
    (0..).map_while(move |index| {
        let version = version.as_ref()?;
        let (task, ticket) = version.reference.tasks(&brain.state().words).nth(index)?;
        Some((version.binding.tasks[task] as usize, ticket))
    })
}

pub fn picked<B: Compiled>(brain: &B, choice: &str) -> Option<&'static str> {
    let version = version(brain)?;
    let program = &*version.named.program;
    let frames = version.reference.frames(&brain.state().words);
    let mut live = frames.filter_map(|(frame, _)| Some(&program.evaluators[program.evaluator_of(frame)?]));
    live.find(|evaluator| program.choices[evaluator.choice].name == choice).map(|evaluator| lasting(&evaluator.name))
}

/// A name that outlives its version. Each is kept once.
fn lasting(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = lock(&NAMES);
    names.get(name).copied().unwrap_or_else(|| {
        let name = &*String::from(name).leak();
        names.insert(name);
        name
    })
}

pub fn explain<B: Senses<G>, G: ?Sized>(
    brain: &B,
    blackboard: &B::Blackboard,
    game: &G,
    agent: usize,
    report: &mut dyn FnMut(Score<'_, B::Entity>),
) {
    let (Some(version), words) = (version(brain), &brain.state().words) else { return };
    let program = &*version.named.program;
    let onlooker = Onlooker::<B, G> { binding: &version.binding, blackboard, game, agent };
    for (frame, record) in version.reference.frames(words) {
        let Some(choice) = program.choice_of(frame) else { continue };
        for found in version.with_engine(|engine| engine.interpreter.explain(words, &onlooker, choice)) {
            let evaluator = &program.evaluators[found.evaluator];
            let pairs = evaluator.pairs.iter().zip(&found.pairs);
            let pairs: Vec<_> =
                pairs.map(|(pair, &[input, value])| Pair::new(&pair.input_text, input, value)).collect();
            report(Score::new(
                [&program.choices[choice].name, &evaluator.name],
                evaluator.rank,
                evaluator
                    .each
                    .map(|list| &*program.interface.list(list).name)
                    .zip(B::entity(Entity::to_word(found.record))),
                found.score.unwrap_or(0.0),
                evaluator.branch.frame == frame && found.record == record,
                &pairs,
            ));
        }
    }
}

pub fn save<B: Compiled>(brain: &B) -> Save {
    if let Some(version) = version(brain) {
        return version.named.save(&brain.state().words);
    }
    let latest = B::live().latest();
    latest.named.save(&latest.reference.brain(brain.state().seed))
}

/// Loads into the graph as it has been reloaded. Gives none if it has not been.
pub fn load<B: Compiled>(brain: &mut B, save: &Save) -> Option<Result<Option<Restart>, LoadError>> {
    let latest = (!B::live().poll()).then(|| B::live().latest()).filter(|latest| latest.number != ORIGINAL)?;
    Some(latest.named.load(save).map(|(words, restart)| {
        store(brain, latest.number, words);
        restart
    }))
}
