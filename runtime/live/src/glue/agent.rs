//! Ticks one traced or reloaded agent, and moves its state between versions of its graph.

use usgraph_program::expr::Word;
use usgraph_runtime::Status;

use super::host::Host;
use super::{Compiled, Tasks};
use crate::graph::{ORIGINAL, Version};
use crate::trace::{Recorder, Tag};

/// Gives none if the compiled code is to make this tick.
#[inline]
pub fn tick<B: Tasks<G>, G: ?Sized>(
    brain: &mut B,
    blackboard: &mut B::Blackboard,
    game: &mut G,
    agent: usize,
    dt: f32,
) -> Option<Status> {
    if B::live().poll() && brain.state().version == 0 {
        return None;
    }
    Some(interpret(&B::live().latest(), brain, blackboard, game, agent, dt))
}

pub(super) fn interpret<B: Tasks<G>, G: ?Sized>(
    latest: &Version,
    brain: &mut B,
    blackboard: &mut B::Blackboard,
    game: &mut G,
    agent: usize,
    dt: f32,
) -> Status {
    migrate(latest, brain, blackboard, game, agent, dt);
    let recorder = recorder(brain);
    let (tag, words) = (brain.state().tag, latest.words_mut(&mut brain.state_mut().words));
    let mut host = Host::<B, G> { binding: &latest.binding, blackboard, game, agent, dt };
    let status = latest.with_engine(|engine| {
        let Some(recorder) = recorder else { return engine.tick(words, &mut host, dt) };
        let (status, tick) = latest.named.tick(&mut engine.interpreter, words, &mut host, dt);
        recorder.push(tag, &latest.named.graph, tick);
        status
    });
    settle(brain);
    status
}

/// For an interpreted brain.
pub fn abort<B: Tasks<G>, G: ?Sized>(
    brain: &mut B,
    blackboard: &mut B::Blackboard,
    game: &mut G,
    agent: usize,
    dt: f32,
) {
    end_pass(brain, blackboard, game, agent, dt);
    settle(brain);
}

fn end_pass<B: Tasks<G>, G: ?Sized>(
    brain: &mut B,
    blackboard: &mut B::Blackboard,
    game: &mut G,
    agent: usize,
    dt: f32,
) {
    let Some(version) = B::live().version(brain.state().version) else { return };
    let recorder = recorder(brain);
    let (tag, words) = (brain.state().tag, version.words_mut(&mut brain.state_mut().words));
    let mut host = Host::<B, G> { binding: &version.binding, blackboard, game, agent, dt };
    version.with_engine(|engine| match recorder.filter(|_| engine.interpreter.step(words).is_some()) {
        Some(recorder) => {
            recorder.push(tag, &version.named.graph, version.named.abort(&mut engine.interpreter, words, &mut host));
        }
        None => engine.interpreter.abort(words, &mut host),
    });
}

pub fn trace<B: Compiled>(brain: &mut B, recorder: &Recorder, name: &dyn std::fmt::Display) {
    brain.state_mut().tag = recorder.tag(B::live().name(), name.to_string());
    B::live().note_tracing();
    unpack(brain);
}

pub fn untrace<B: Compiled>(brain: &mut B) {
    brain.state_mut().tag = Tag::NONE;
    settle(brain);
}

/// Forgets a recorder that has been dropped.
fn recorder<B: Compiled>(brain: &mut B) -> Option<Recorder> {
    let tag = &mut brain.state_mut().tag;
    let recorder = tag.is_set().then(|| tag.recorder()).flatten();
    if recorder.is_none() {
        *tag = Tag::NONE;
    }
    recorder
}

/// Where the running step is gone, the old version ends the pass, so its task is aborted and every `finally` runs.
fn migrate<B: Tasks<G>, G: ?Sized>(
    latest: &Version,
    brain: &mut B,
    blackboard: &mut B::Blackboard,
    game: &mut G,
    agent: usize,
    dt: f32,
) {
    unpack(brain);
    if brain.state().version == latest.number {
        return;
    }
    let Some(old) = B::live().version(brain.state().version) else {
        return store(brain, latest.number, latest.reference.brain(brain.state().seed));
    };
    let convert = |brain: &B| {
        let save = old.named.save(old.words(&brain.state().words));
        latest.named.load(&save).expect("every version of a graph has its name")
    };
    let (mut words, restart) = convert(brain);
    if restart.is_some() {
        end_pass(brain, blackboard, game, agent, dt);
        words = convert(brain).0;
    }
    if let (None, Some(random)) = (old.named.layout.random, latest.named.layout.random) {
        words[random as usize] = Word(brain.state().seed);
    }
    if let Some(random) = old.named.layout.random {
        brain.state_mut().seed = brain.state().words[random as usize].0;
    }
    store(brain, latest.number, words);
}

pub(super) fn store<B: Compiled>(brain: &mut B, version: u32, words: impl IntoIterator<Item = Word>) {
    if version > ORIGINAL {
        brain.set_slots(&vec![0; brain.slots().count()]);
    }
    let state = brain.state_mut();
    state.version = version;
    state.words.fill(Word(0));
    state.words.iter_mut().zip(words).for_each(|(slot, word)| *slot = word);
}

/// Copies a brain's state from its fields to its words, where it is not there already.
fn unpack<B: Compiled>(brain: &mut B) {
    if brain.state().version == 0 {
        let slots: Vec<u64> = brain.slots().collect();
        store(brain, ORIGINAL, slots.into_iter().map(Word));
    }
}

/// Keeps the fields of a brain in the original version up to date, so that it equals a twin that is not traced. Hands
/// it back to the compiled code once nothing needs the interpreter.
pub(super) fn settle<B: Compiled>(brain: &mut B) {
    if brain.state().version == ORIGINAL {
        let slots: Vec<u64> = brain.state().words.iter().map(|word| word.0).collect();
        brain.set_slots(&slots);
        if !brain.state().tag.is_set() {
            store(brain, 0, []);
        }
    }
}
