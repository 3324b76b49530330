//! What generated code supplies for recording, and the stand-in for the game through which a recorded tick runs.
#![allow(missing_docs, reason = "hidden")]

use alloc::vec::Vec;
use core::cell::RefCell;
use core::marker::PhantomData;

pub use super::bytes::{Take, Words};
use super::format::item;
pub use super::track::{Batch, Graph, Reel, Taping, Track};
use crate::{Status, Step};

/// The `Brain` of a graph, or of a family.
pub trait Recordable: Sized {
    type Blackboard;
}

pub trait Plays<G: ?Sized>: Recordable {
    fn tick_taped(
        &mut self,
        taping: Taping<'_>,
        agent: usize,
        blackboard: &mut Self::Blackboard,
        game: &mut G,
        dt: f32,
    ) -> Status;
    fn abort_taped(&mut self, taping: Taping<'_>, agent: usize, blackboard: &mut Self::Blackboard, game: &mut G);
    fn tick_untaped(first: usize, brains: &mut [Self], blackboards: &mut [Self::Blackboard], game: &mut G, dt: f32);
}

/// A graph's `Brain`, as it was compiled.
pub trait Packed: Recordable {
    /// How many words the brain and the blackboard take.
    const SLOTS: usize;
    const CELLS: usize;
    /// How many bytes each word of a list's record takes.
    const LISTS: &'static [&'static [u8]];

    fn description() -> &'static &'static [&'static str];
    fn slot_words(&self, take: &mut impl Take);
    fn cell_words(blackboard: &Self::Blackboard, take: &mut impl Take);
}

struct Slots<'a, B>(&'a B);
struct Cells<'a, B: Packed>(&'a B::Blackboard);

impl<B: Packed> Words for Slots<'_, B> {
    #[inline(always)]
    fn count(&self) -> usize {
        B::SLOTS
    }

    #[inline(always)]
    fn each(&self, take: &mut impl Take) {
        self.0.slot_words(take);
    }
}

impl<B: Packed> Words for Cells<'_, B> {
    #[inline(always)]
    fn count(&self) -> usize {
        B::CELLS
    }

    #[inline(always)]
    fn each(&self, take: &mut impl Take) {
        B::cell_words(self.0, take);
    }
}

/// It passes every call on to the game, and makes none of its own.
pub struct Tap<'a, B, G: ?Sized> {
    game: &'a mut G,
    reel: RefCell<Reel<'a>>,
    brain: PhantomData<B>,
}

/// Records the tick that `run` makes, or with no `dt` the abort. `run` also gets `dt` in microseconds.
#[inline(always)]
pub fn tapped<B: Packed, G: ?Sized>(
    mut taping: Taping<'_>,
    brain: &mut B,
    blackboard: &mut B::Blackboard,
    game: &mut G,
    dt: Option<f32>,
    run: impl FnOnce(&mut B, &mut B::Blackboard, &mut Tap<'_, B, G>, u64) -> Status,
) -> Status {
    let graph = Graph { compiled: B::description(), edit: None };
    let reel = taping.begin(graph, &Slots(brain), &Cells::<B>(blackboard), dt);
    let (micros, tap) = (reel.micros, &mut Tap { game, reel: RefCell::new(reel), brain: PhantomData });
    let status = run(brain, blackboard, tap, micros);
    tap.reel.get_mut().end(&Slots(brain), &Cells::<B>(blackboard), dt.and(Some(status)));
    status
}

/// Takes the records of one visit.
#[derive(Debug)]
pub struct Rows(Vec<u64>);

impl Rows {
    #[inline]
    pub fn push(&mut self, words: &[u64]) {
        self.0.extend_from_slice(words);
    }
}

impl<B: Packed, G: ?Sized> Tap<'_, B, G> {
    #[inline]
    pub fn call(
        &mut self,
        task: u32,
        step: &mut Step<'_, B::Blackboard>,
        args: &[u64],
        call: impl FnOnce(&mut G, &mut Step<'_, B::Blackboard>) -> Status,
    ) -> Status {
        let reel = self.reel.get_mut();
        if step.first {
            reel.all_keys(item::KEYS, &Cells::<B>(step.blackboard));
        }
        let status = call(self.game, step);
        reel.called(task, args, status, &Cells::<B>(step.blackboard));
        status
    }

    pub fn abort(
        &mut self,
        task: u32,
        step: &mut Step<'_, B::Blackboard>,
        abort: impl FnOnce(&mut G, &mut Step<'_, B::Blackboard>),
    ) {
        abort(self.game, step);
        self.reel.get_mut().aborted(task, &Cells::<B>(step.blackboard));
    }

    #[inline]
    pub fn factor(&self, factor: u32, blackboard: &B::Blackboard, ask: impl FnOnce(&G) -> f32) -> f32 {
        let value = ask(self.game);
        self.reel.borrow_mut().factor(factor, value, &Cells::<B>(blackboard));
        value
    }

    #[inline]
    pub fn record_factor(&self, factor: u32, record: &[u64], ask: impl FnOnce(&G) -> f32) -> f32 {
        let value = ask(self.game);
        self.reel.borrow_mut().record_factor(factor, record, value);
        value
    }

    #[inline]
    pub fn list(&self, list: u32, blackboard: &B::Blackboard, visit: impl FnOnce(&G, &mut Rows)) {
        let mut rows = Rows(self.reel.borrow_mut().listing(&Cells::<B>(blackboard)));
        visit(self.game, &mut rows);
        self.reel.borrow_mut().listed(list, B::LISTS[list as usize], rows.0);
    }
}
