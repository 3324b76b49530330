//! The brain's other methods, for a brain that is interpreted.

use usgraph_compiler::interpret::Activity;
use usgraph_runtime::save::{LoadError, Restart, Save};
use usgraph_runtime::{Entity, Pair, Score, Ticket};

use super::agent::store;
use super::host::Onlooker;
use super::{Compiled, Senses};
use crate::graph::{ORIGINAL, Version};

fn version<B: Compiled>(brain: &B) -> &'static Version {
    B::live().version(brain.state().version)
}

pub fn finish<B: Compiled>(brain: &mut B, ticket: Ticket, success: bool) -> bool {
    version(brain).reference.finish(&mut brain.state_mut().words, ticket, success)
}

pub fn rethink<B: Compiled>(brain: &mut B) {
    version(brain).reference.rethink(&mut brain.state_mut().words);
}

/// The task's number in the compiled graph, and its ticket.
pub fn running<B: Compiled>(brain: &B) -> Option<(usize, Ticket)> {
    let (version, words) = (version(brain), &brain.state().words);
    let Activity::Task(task) = version.reference.running(words)? else { return None };
    Some((version.binding.tasks[task] as usize, version.reference.ticket(words)?))
}

pub fn picked<B: Compiled>(brain: &B, choice: &str) -> Option<&'static str> {
    let version = version(brain);
    let program = &*version.named.program;
    let frames = version.reference.frames(&brain.state().words);
    let mut live = frames.filter_map(|(frame, _)| Some(&program.evaluators[program.evaluator_of(frame)?]));
    live.find(|evaluator| program.choices[evaluator.choice].name == choice).map(|evaluator| &*evaluator.name)
}

pub fn explain<B: Senses<G>, G: ?Sized>(
    brain: &B,
    blackboard: &B::Blackboard,
    game: &G,
    agent: usize,
    report: &mut dyn FnMut(Score<'_, B::Entity>),
) {
    let (version, words) = (version(brain), &brain.state().words);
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
                    .map(|list| &*program.interface.lists[list].name)
                    .zip(B::entity(Entity::to_word(found.record))),
                found.score.unwrap_or(0.0),
                evaluator.branch.frame == frame && found.record == record,
                &pairs,
            ));
        }
    }
}

pub fn save<B: Compiled>(brain: &B) -> Save {
    version(brain).named.save(&brain.state().words)
}

/// Loads into the graph as it has been reloaded. Gives none if it has not been.
pub fn load<B: Compiled>(brain: &mut B, save: &Save) -> Option<Result<Option<Restart>, LoadError>> {
    let number = Some(B::live().poll()).filter(|&number| number != ORIGINAL)?;
    Some(B::live().version(number).named.load(save).map(|(words, restart)| {
        store(brain, number, words);
        restart
    }))
}
