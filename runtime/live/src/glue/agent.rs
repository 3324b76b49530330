//! Ticks one traced or reloaded agent, and moves its state between versions of its graph.

use usgraph_program::expr::Word;
use usgraph_program::interpret::Game;
use usgraph_runtime::Status;

use super::host::Host;
use super::{Compiled, Tasks};
use crate::graph::{ORIGINAL, Version};
use crate::trace::{Recorder, Tag};

/// What a tick or an abort on the interpreter goes through: nothing, or a tape.
pub(super) trait Way<B> {
    fn take(&mut self, turn: Turn<'_>, game: &mut impl Game) -> Status;
}

/// A tick of a brain's words, or with no `dt` an abort.
pub(super) struct Turn<'a> {
    pub version: &'a Version,
    pub words: &'a mut [Word],
    pub dt: Option<f32>,
    trace: Option<(Recorder, Tag)>,
}

impl<B> Way<B> for () {
    fn take(&mut self, mut turn: Turn<'_>, game: &mut impl Game) -> Status {
        turn.run(game)
    }
}

impl Turn<'_> {
    pub fn run(&mut self, game: &mut impl Game) -> Status {
        let (named, words) = (&self.version.named, &mut *self.words);
        self.version.with_engine(|engine| match (self.dt, &self.trace) {
            (Some(dt), None) => engine.tick(words, game, dt),
            (Some(dt), Some((recorder, tag))) => {
                let (status, tick) = named.tick(&mut engine.interpreter, words, game, dt);
                recorder.push(*tag, &named.graph, tick);
                status
            }
            (None, Some((recorder, tag))) if engine.interpreter.step(words).is_some() => {
                recorder.push(*tag, &named.graph, named.abort(&mut engine.interpreter, words, game));
                Status::Failure
            }
            (None, _) => {
                engine.interpreter.abort(words, game);
                Status::Failure
            }
        })
    }
}

/// Gives none if the compiled code is to make this tick.
#[inline]
pub fn tick<B: Tasks<G>, G: ?Sized>(
    brain: &mut B,
    blackboard: &mut B::Blackboard,
    game: &mut G,
    agent: usize,
    dt: f32,
) -> Option<Status> {
    needs_interpreter(brain).then(|| interpret(&mut (), &B::live().latest(), brain, blackboard, game, agent, dt))
}

/// It also takes up any edit.
#[inline]
pub(super) fn needs_interpreter<B: Compiled>(brain: &B) -> bool {
    !B::live().poll() || brain.state().version != 0
}

pub(super) fn interpret<B: Tasks<G>, G: ?Sized>(
    way: &mut impl Way<B>,
    latest: &Version,
    brain: &mut B,
    blackboard: &mut B::Blackboard,
    game: &mut G,
    agent: usize,
    dt: f32,
) -> Status {
    migrate(latest, brain, |brain| end_pass(way, brain, blackboard, game, agent, dt));
    let mut host = Host::<B, G> { binding: &latest.binding, blackboard, game, agent, dt };
    let status = way.take(turn(latest, brain, Some(dt)), &mut host);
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
    end_pass(&mut (), brain, blackboard, game, agent, dt);
    settle(brain);
}

pub(super) fn end_pass<B: Tasks<G>, G: ?Sized>(
    way: &mut impl Way<B>,
    brain: &mut B,
    blackboard: &mut B::Blackboard,
    game: &mut G,
    agent: usize,
    dt: f32,
) {
    let Some(version) = B::live().version(brain.state().version) else { return };
    let mut host = Host::<B, G> { binding: &version.binding, blackboard, game, agent, dt };
    way.take(turn(&version, brain, None), &mut host);
}

fn turn<'a, B: Compiled>(version: &'a Version, brain: &'a mut B, dt: Option<f32>) -> Turn<'a> {
    let trace = recorder(brain).map(|recorder| (recorder, brain.state().tag));
    Turn { version, words: version.words_mut(&mut brain.state_mut().words), dt, trace }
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
fn migrate<B: Compiled>(latest: &Version, brain: &mut B, end_pass: impl FnOnce(&mut B)) {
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
        end_pass(brain);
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
