//! What generated code supplies for recording, and the stand-in for the game through which a recorded tick runs.
#![allow(missing_docs, reason = "hidden")]

use alloc::vec::Vec;
use core::cell::RefCell;

use super::format::{self, Bytes, item};
use crate::{Status, Step};

pub trait Words: AsRef<[u64]> + AsMut<[u64]> + core::fmt::Debug + Send + Sync {
    const ZERO: Self;
}

impl<const COUNT: usize> Words for [u64; COUNT] {
    const ZERO: Self = [0; COUNT];
}

/// A graph's `Brain`.
pub trait Recordable: Sized {
    type Blackboard;
    /// The brain and the blackboard, packed.
    type Slots: Words;
    type Cells: Words;
    /// The pieces of the graph's description.
    const GRAPH: &'static [&'static str];
    /// How many bytes each word of a list's record takes.
    const LISTS: &'static [&'static [u8]];

    fn slot_words(&self) -> Self::Slots;
    fn cell_words(blackboard: &Self::Blackboard) -> Self::Cells;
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
#[derive(Debug)]
pub(super) struct Reel<B: Recordable> {
    pub bytes: Bytes,
    pub slots: B::Slots,
    pub cells: B::Cells,
    pub lists: Vec<Vec<u64>>,
    /// Room for the records of a visit.
    rows: Vec<u64>,
    /// Nothing has happened since a call that went on running.
    pub resting: bool,
}

/// It passes every call on to the game, and makes none of its own.
pub struct Tap<'a, B: Recordable, G: ?Sized> {
    pub(super) game: &'a mut G,
    pub(super) reel: &'a mut RefCell<Reel<B>>,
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
            reel.all_keys(item::KEYS, step.blackboard);
        }
        let status = call(self.game, step);
        reel.called(task, args, status, step.blackboard);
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
        reel.keys(item::WROTE, step.blackboard);
        reel.resting = false;
    }

    #[inline]
    pub fn factor(&self, factor: u32, blackboard: &B::Blackboard, ask: impl FnOnce(&G) -> f32) -> f32 {
        let (value, reel) = (ask(self.game), &mut *self.reel.borrow_mut());
        reel.keys(item::KEYS, blackboard);
        reel.open(item::FACTOR, factor);
        reel.bytes.add(&value.to_le_bytes());
        value
    }

    #[inline]
    pub fn record_factor(&self, factor: u32, record: &[u64], ask: impl FnOnce(&G) -> f32) -> f32 {
        let (value, reel) = (ask(self.game), &mut *self.reel.borrow_mut());
        reel.open(item::RECORD_FACTOR, factor);
        reel.bytes.add(&format::hash(record.iter().copied()).to_le_bytes());
        reel.bytes.add(&value.to_le_bytes());
        value
    }

    #[inline]
    pub fn list(&self, list: u32, blackboard: &B::Blackboard, visit: impl FnOnce(&G, &mut Rows)) {
        let mut rows = {
            let reel = &mut *self.reel.borrow_mut();
            reel.keys(item::KEYS, blackboard);
            Rows(core::mem::take(&mut reel.rows))
        };
        visit(self.game, &mut rows);
        self.reel.borrow_mut().listed(list, B::LISTS[list as usize], rows.0);
    }
}

impl<B: Recordable> Reel<B> {
    pub fn new() -> Self {
        let (bytes, lists, rows) = (Bytes::default(), alloc::vec![Vec::new(); B::LISTS.len()], Vec::new());
        Self { bytes, slots: Words::ZERO, cells: Words::ZERO, lists, rows, resting: false }
    }

    #[inline(always)]
    pub fn all_slots(&mut self, brain: &B) {
        self.bytes.changes(self.slots.as_mut(), brain.slot_words().as_ref(), |_| 8);
    }

    /// Also where nothing has changed.
    #[inline(never)]
    pub fn all_keys(&mut self, tag: u8, blackboard: &B::Blackboard) {
        self.bytes.add(&[tag]);
        self.bytes.changes(self.cells.as_mut(), B::cell_words(blackboard).as_ref(), |_| 8);
    }

    #[inline(always)]
    fn keys(&mut self, tag: u8, blackboard: &B::Blackboard) {
        if format::differs(self.cells.as_ref(), B::cell_words(blackboard).as_ref()) {
            self.all_keys(tag, blackboard);
        }
    }

    #[inline(always)]
    fn open(&mut self, tag: u8, id: u32) {
        self.bytes.add(&[tag]);
        self.bytes.number(id.into());
    }

    #[inline(never)]
    fn called(&mut self, task: u32, args: &[u64], status: Status, blackboard: &B::Blackboard) {
        self.open(item::CALL, task);
        args.iter().for_each(|&word| self.bytes.number(word));
        self.bytes.add(&[status as u8]);
        self.keys(item::WROTE, blackboard);
        self.resting = status == Status::Running;
    }

    fn listed(&mut self, list: u32, widths: &[u8], mut rows: Vec<u64>) {
        self.open(item::LIST, list);
        self.bytes.number((rows.len() / widths.len()) as u64);
        let known = &mut self.lists[list as usize];
        known.resize(rows.len(), 0);
        self.bytes.changes(known, &rows, |word| widths[word % widths.len()]);
        rows.clear();
        self.rows = rows;
    }
}
