//! What generated code implements and calls, so that its agents can move to the interpreter and back.
#![allow(missing_docs, reason = "hidden")]

mod agent;
mod crowd;
mod host;
#[cfg(feature = "compiler")]
mod taped;
mod views;

pub use agent::{abort, tick, trace, untrace};
pub use crowd::{any_interpreted, tick_all};
#[cfg(feature = "compiler")]
pub use taped::{abort_taped, tick_taped};
pub use usgraph_program::expr::Word;
use usgraph_runtime::{Status, Step};
pub use views::{all_running, explain, finish, load, picked, rethink, save, send};

pub use crate::graph::{Embedded, File, Reloader};
pub use crate::trace::Recorder;
use crate::{graph::ORIGINAL, trace::Tag};

/// The part of a brain that exists only under `trace` and `reload`. `Words` is an array.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct State<Words: ?Sized> {
    /// 0 while the brain's own fields hold its state. Otherwise `words` do, for this version of the graph.
    version: u32,
    tag: Tag,
    /// For a graph that gains random numbers.
    seed: u64,
    words: Words,
}

impl<const ROOM: usize> State<[Word; ROOM]> {
    pub const fn new(seed: u64) -> Self {
        Self { version: 0, tag: Tag::NONE, seed, words: [Word(0); ROOM] }
    }

    #[inline]
    pub fn interpreted(&self) -> bool {
        self.version != 0
    }
}

/// Brains that are equal without the features are equal with them: until a reload, their own fields tell all.
impl<const ROOM: usize> PartialEq for State<[Word; ROOM]> {
    fn eq(&self, other: &Self) -> bool {
        self.version.max(other.version) <= ORIGINAL || (self.version == other.version && self.words == other.words)
    }
}

impl<const ROOM: usize> std::fmt::Debug for State<[Word; ROOM]> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let used = self.words.iter().rposition(|word| word.0 != 0).map_or(0, |last| last + 1);
        f.debug_struct("State").field("version", &self.version).field("words", &&self.words[..used]).finish()
    }
}

/// A generated brain. Keys, tasks, factors, lists and fields are numbered as in the compiled graph, and a cell is one
/// scalar of the keys.
pub trait Compiled: Copy {
    type Blackboard;
    type Entity: Copy;

    fn live() -> &'static Reloader;
    fn state(&self) -> &State<[Word]>;
    fn state_mut(&mut self) -> &mut State<[Word]>;
    fn slots(&self) -> impl Iterator<Item = u64>;
    fn set_slots(&mut self, words: &[u64]);
    fn read(blackboard: &Self::Blackboard, cell: usize) -> u64;
    fn write(blackboard: &mut Self::Blackboard, cell: usize, word: u64);
    /// [`gather`] with the reader of one cell.
    fn gather(blackboards: &[Self::Blackboard], cell: usize, shift: u32, agents: &[u8], column: &mut [u32]);
    fn entity(word: u64) -> Option<Self::Entity>;
}

/// Takes a record's id, its fields' scalars, and a way to ask for its factors.
pub type Visitor<'a> = dyn FnMut(u64, &[u64], &dyn Fn(u32) -> f32) + 'a;

pub trait Senses<G: ?Sized>: Compiled {
    fn factor(game: &G, agent: usize, blackboard: &Self::Blackboard, factor: u32) -> f32;
    fn records(game: &G, agent: usize, blackboard: &Self::Blackboard, list: u32, visit: &mut Visitor<'_>);
}

pub trait Tasks<G: ?Sized>: Senses<G> {
    fn call(game: &mut G, step: &mut Step<'_, Self::Blackboard>, task: u32, args: &[Word]) -> Status;
    fn abort_task(game: &mut G, step: &mut Step<'_, Self::Blackboard>, task: u32);
}

#[inline(always)]
pub fn gather<B>(blackboards: &[B], shift: u32, agents: &[u8], column: &mut [u32], read: impl Fn(&B) -> u64) {
    let lanes = column.iter_mut().zip(agents).map(|(lane, &agent)| (lane, read(&blackboards[usize::from(agent)])));
    // Only an entity has an upper half, and a shift by a variable is slow.
    match shift {
        0 => lanes.for_each(|(lane, word)| *lane = word as u32),
        _ => lanes.for_each(|(lane, word)| *lane = (word >> shift) as u32),
    }
}
