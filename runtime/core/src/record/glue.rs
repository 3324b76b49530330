//! What generated code supplies for recording, and the stand-in for the game through which a recorded tick runs.
#![allow(missing_docs, reason = "hidden")]

use alloc::vec::Vec;
use core::cell::RefCell;

use super::format::{self, item};
use crate::{Status, Step};

/// A graph's `Brain`.
pub trait Recordable: Sized {
    type Blackboard;
    /// The pieces of the graph's description.
    const GRAPH: &'static [&'static str];
    /// How many bytes each word takes: of the brain, of the blackboard, and of a record of each list.
    const SLOTS: &'static [u8];
    const CELLS: &'static [u8];
    const LISTS: &'static [&'static [u8]];

    fn slot_words(&self) -> impl AsRef<[u64]>;
    fn cell_words(blackboard: &Self::Blackboard) -> impl AsRef<[u64]>;
    /// Whether it is in another graph than the one that was compiled.
    fn is_reloaded(&self) -> bool;
}

pub trait Plays<G: ?Sized>: Recordable {
    fn tick_tapped(
        &mut self,
        agent: usize,
        blackboard: &mut Self::Blackboard,
        tap: &mut Tap<'_, Self, G>,
        dt: f32,
    ) -> Status;
    fn abort_tapped(&mut self, agent: usize, blackboard: &mut Self::Blackboard, tap: &mut Tap<'_, Self, G>);
    fn tick_untapped(first: usize, brains: &mut [Self], blackboards: &mut [Self::Blackboard], game: &mut G, dt: f32);
}

/// One tick's bytes so far, and what the reader knows by then.
#[derive(Debug, Default)]
pub(super) struct Reel {
    pub bytes: Vec<u8>,
    pub slots: Vec<u64>,
    pub cells: Vec<u64>,
    pub lists: Vec<Vec<u64>>,
    /// Room for the records of a visit.
    pub rows: Vec<u64>,
    /// Nothing has happened since a call that went on running.
    pub resting: bool,
}

impl Reel {
    /// With `always`, it also says that nothing has changed.
    #[inline(always)]
    pub fn keys<B: Recordable>(&mut self, tag: u8, blackboard: &B::Blackboard, always: bool) {
        if always || format::differs(&self.cells, B::cell_words(blackboard).as_ref()) {
            self.changed_keys::<B>(tag, blackboard);
        }
    }

    #[inline(never)]
    fn changed_keys<B: Recordable>(&mut self, tag: u8, blackboard: &B::Blackboard) {
        self.bytes.push(tag);
        format::changes(&mut self.bytes, &mut self.cells, B::cell_words(blackboard).as_ref(), |cell| B::CELLS[cell]);
    }

    #[inline]
    fn open(&mut self, tag: u8, id: u32) {
        self.bytes.push(tag);
        format::number(&mut self.bytes, id.into());
    }
}

/// It passes every call on to the game, and makes none of its own.
#[derive(Debug)]
pub struct Tap<'a, B, G: ?Sized> {
    pub(super) game: &'a mut G,
    pub(super) reel: &'a mut RefCell<Reel>,
    pub(super) brain: core::marker::PhantomData<B>,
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

impl<B: Recordable, G: ?Sized> Tap<'_, B, G> {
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
            reel.keys::<B>(item::KEYS, step.blackboard, true);
        }
        let status = call(self.game, step);
        reel.called::<B>(task, args, status, step.blackboard);
        status
    }

    pub fn abort(
        &mut self,
        task: u32,
        step: &mut Step<'_, B::Blackboard>,
        abort: impl FnOnce(&mut G, &mut Step<'_, B::Blackboard>),
    ) {
        abort(self.game, step);
        let reel = self.reel.get_mut();
        reel.open(item::ABORT, task);
        reel.keys::<B>(item::WROTE, step.blackboard, false);
        reel.resting = false;
    }

    #[inline]
    pub fn factor(&self, factor: u32, blackboard: &B::Blackboard, ask: impl FnOnce(&G) -> f32) -> f32 {
        let (value, reel) = (ask(self.game), &mut *self.reel.borrow_mut());
        reel.keys::<B>(item::KEYS, blackboard, false);
        reel.open(item::FACTOR, factor);
        reel.bytes.extend_from_slice(&value.to_le_bytes());
        value
    }

    #[inline]
    pub fn record_factor(&self, factor: u32, record: &[u64], ask: impl FnOnce(&G) -> f32) -> f32 {
        let (value, reel) = (ask(self.game), &mut *self.reel.borrow_mut());
        reel.open(item::RECORD_FACTOR, factor);
        reel.bytes.extend_from_slice(&format::hash(record.iter().copied()).to_le_bytes());
        reel.bytes.extend_from_slice(&value.to_le_bytes());
        value
    }

    #[inline]
    pub fn list(&self, list: u32, blackboard: &B::Blackboard, visit: impl FnOnce(&G, &mut Rows)) {
        let mut rows = {
            let reel = &mut *self.reel.borrow_mut();
            reel.keys::<B>(item::KEYS, blackboard, false);
            Rows(core::mem::take(&mut reel.rows))
        };
        visit(self.game, &mut rows);
        self.reel.borrow_mut().listed(list, B::LISTS[list as usize], rows.0);
    }
}

impl Reel {
    #[inline(never)]
    fn called<B: Recordable>(&mut self, task: u32, args: &[u64], status: Status, blackboard: &B::Blackboard) {
        self.open(item::CALL, task);
        args.iter().for_each(|&word| format::number(&mut self.bytes, word));
        self.bytes.push(status as u8);
        self.keys::<B>(item::WROTE, blackboard, false);
        self.resting = status == Status::Running;
    }

    fn listed(&mut self, list: u32, widths: &[u8], mut rows: Vec<u64>) {
        self.open(item::LIST, list);
        format::number(&mut self.bytes, (rows.len() / widths.len()) as u64);
        let known = &mut self.lists[list as usize];
        known.resize(rows.len(), 0);
        format::changes(&mut self.bytes, known, &rows, |word| widths[word % widths.len()]);
        rows.clear();
        self.rows = rows;
    }
}
