//! Writes one agent's ticks from plain words, whichever graph it runs and whatever runs that.
#![allow(missing_docs, reason = "hidden")]

use alloc::string::String;
use alloc::vec::Vec;

use super::Recorder;
use super::bytes::{Bytes, NUMBER, Pen, Words, changes, differs};
use super::format::{self, item};
use crate::{Status, time};

/// A reader can take an agent up at a keyframe, and there is one at least this often.
const KEYFRAME_TICKS: u32 = 256;

/// One version of a graph.
#[derive(Clone, Copy, Debug)]
pub struct Graph<'a> {
    /// The pieces of the compiled graph's description, at an address that no other graph has.
    pub compiled: &'static &'static [&'static str],
    /// The number and the description of an edit.
    pub edit: Option<(u32, &'a str)>,
}

pub(super) type GraphId = (usize, u32);

impl Graph<'_> {
    #[inline(always)]
    pub(super) fn id(&self) -> GraphId {
        (core::ptr::from_ref(self.compiled).addr(), self.edit.map_or(0, |edit| edit.0))
    }
}

/// What a reader knows of one agent.
#[derive(Debug)]
pub struct Track {
    pub(super) recorder: Recorder,
    /// The agent's number and a byte for the length of a tick, and how many bytes those are.
    lead: ([u8; 16], usize),
    graph: GraphId,
    /// The blackboard and then the brain, packed.
    known: Vec<u64>,
    era: u64,
    until_keyframe: u32,
    dt: u32,
    /// The latest length of a tick, also in microseconds.
    step: (f32, u64),
    ticks: u64,
    micros: u64,
    /// The block that it last wrote to, and its time before it first did.
    block: (u64, u64),
    lists: Vec<Vec<u64>>,
    name: String,
}

/// Ticks on their way to a recorder. Those of a crowd take its lock together.
#[derive(Debug, Default)]
pub struct Batch {
    recorder: Option<Recorder>,
    bytes: Bytes,
    /// Where the last whole tick ends.
    whole: usize,
    /// One of them has waited long enough to be written.
    due: bool,
    /// Room for the records of a visit.
    rows: Vec<u64>,
}

/// Where an agent's next tick goes.
#[derive(Debug)]
pub struct Taping<'a> {
    pub track: &'a mut Track,
    pub batch: &'a mut Batch,
}

/// A tick that is being written.
#[derive(Debug)]
pub struct Reel<'a> {
    track: &'a mut Track,
    batch: &'a mut Batch,
    /// Where its items begin.
    start: usize,
    /// How many ticks will be left until a keyframe. If this one panics, the next is one.
    left: u32,
    /// Nothing has happened since a call that went on running, so the graph has written no key.
    pub resting: bool,
    /// The length of the tick.
    pub micros: u64,
}

impl Track {
    pub fn new(recorder: &Recorder, name: String) -> Self {
        let (mut lead, mut number) = ([0; 16], Bytes::default());
        number.pen(NUMBER).number(recorder.join());
        lead[..number.used].copy_from_slice(number.all());
        Self {
            recorder: recorder.clone(),
            lead: (lead, number.used + 1),
            graph: (0, 0),
            known: Vec::new(),
            era: 0,
            until_keyframe: 0,
            dt: 0,
            step: (0.0, 0),
            ticks: 0,
            micros: 0,
            block: (u64::MAX, 0),
            lists: Vec::new(),
            name,
        }
    }

    #[inline]
    pub fn goes_to(&self, recorder: &Recorder) -> bool {
        self.recorder.is(recorder)
    }

    /// Gives the tick's length in microseconds.
    #[inline(always)]
    fn advance(&mut self, dt: f32) -> u64 {
        if dt != self.step.0 {
            self.convert(dt);
        }
        if self.ticks > 0 {
            self.micros = self.micros.saturating_add(self.step.1);
        }
        self.step.1
    }

    #[cold]
    #[inline(never)]
    fn convert(&mut self, dt: f32) {
        self.step = (dt, time::tick_micros(dt));
    }

    /// Writes what few ticks need: a keyframe, another length, or what the game has done to the brain.
    /// With no ticks `left` it is a keyframe. Gives how many are left then.
    #[cold]
    #[inline(never)]
    fn catch_up(
        &mut self,
        bytes: &mut Bytes,
        graph: Graph<'_>,
        left: Option<u32>,
        dt: Option<f32>,
        slots: &impl Words,
        cells: usize,
    ) -> u32 {
        let left = left.unwrap_or_else(|| self.keyframe(bytes, graph, cells + slots.count()));
        let mut pen = bytes.pen(6 + changes(slots.count()));
        if let Some(dt) = dt.map(f32::to_bits).filter(|&dt| dt != self.dt) {
            self.dt = dt;
            pen.byte(item::DT);
            pen.add(&dt.to_le_bytes());
        }
        if differs(&self.known[cells..], slots) {
            pen.byte(item::BRAIN);
            pen.changes(&mut self.known[cells..], slots, |_| 8);
        }
        left
    }

    fn keyframe(&mut self, bytes: &mut Bytes, graph: Graph<'_>, words: usize) -> u32 {
        let mut pen = bytes.pen(1 + 4 * NUMBER + self.name.len());
        pen.byte(item::KEYFRAME);
        for number in [self.recorder.describe(graph) as u64, self.ticks, self.micros, self.name.len() as u64] {
            pen.number(number);
        }
        pen.add(self.name.as_bytes());
        self.known.clear();
        self.known.resize(words, 0);
        self.lists.iter_mut().for_each(Vec::clear);
        (self.graph, self.dt) = (graph.id(), 0);
        KEYFRAME_TICKS - 1
    }
}

impl Batch {
    /// Hands its ticks to their recorder.
    pub fn send(&mut self) {
        if let Some(recorder) = self.recorder.as_ref().filter(|_| self.whole > 0) {
            recorder.push(&self.bytes.all()[..self.whole], self.due);
        }
        (self.whole, self.due) = (0, false);
    }

    /// The same, and it no longer keeps that recorder open.
    pub fn let_go(&mut self) {
        self.send();
        self.recorder = None;
    }

    #[cold]
    #[inline(never)]
    fn turn_to(&mut self, recorder: &Recorder) {
        self.send();
        self.recorder = Some(recorder.clone());
    }
}

/// So a task that panics takes no other agent's tick with it.
impl Drop for Batch {
    fn drop(&mut self) {
        self.send();
    }
}

impl Taping<'_> {
    /// With no `dt`, it is an abort.
    #[inline(always)]
    pub fn begin(&mut self, graph: Graph<'_>, slots: &impl Words, cells: &impl Words, dt: Option<f32>) -> Reel<'_> {
        let (track, batch) = (&mut *self.track, &mut *self.batch);
        if !batch.recorder.as_ref().is_some_and(|own| track.goes_to(own)) {
            batch.turn_to(&track.recorder);
        }
        let (era, open) = track.recorder.progress();
        if track.block.0 != open {
            track.block = (open, track.micros);
        }
        let micros = dt.map_or(0, |dt| track.advance(dt));

        let follows = core::mem::replace(&mut track.era, era) == era && track.graph == graph.id();
        let same_dt = dt.is_none_or(|dt| dt.to_bits() == track.dt);
        let room = track.lead.0.len() + 1 + changes(cells.count());
        batch.bytes.used = batch.whole;
        let mut pen = batch.bytes.pen(room);
        let start = pen.at + track.lead.1;
        pen.add(&track.lead.0);
        pen.at = start;
        let left = match core::mem::take(&mut track.until_keyframe).checked_sub(1).filter(|_| follows) {
            Some(left) if same_dt && !differs(&track.known[cells.count()..], slots) => left,
            left => {
                drop(pen);
                let left = track.catch_up(&mut batch.bytes, graph, left, dt, slots, cells.count());
                pen = batch.bytes.pen(room);
                left
            }
        };
        pen.byte(item::KEYS);
        pen.changes(&mut track.known, cells, |_| 8);
        drop(pen);
        Reel { track, batch, start, left, resting: false, micros }
    }
}

/// Each `cells` is the blackboard.
impl Reel<'_> {
    /// Also where nothing has changed.
    #[inline(never)]
    pub fn all_keys(&mut self, tag: u8, cells: &impl Words) {
        let mut pen = self.batch.bytes.pen(1 + changes(cells.count()));
        pen.byte(tag);
        pen.changes(&mut self.track.known, cells, |_| 8);
    }

    #[inline(always)]
    fn keys(&mut self, tag: u8, cells: &impl Words) {
        if differs(&self.track.known, cells) {
            self.all_keys(tag, cells);
        }
    }

    /// Begins an item, and gives room for so many more bytes.
    #[inline(always)]
    fn open(&mut self, tag: u8, id: u32, room: usize) -> Pen<'_> {
        let mut pen = self.batch.bytes.pen(1 + NUMBER + room);
        pen.byte(tag);
        pen.number(id.into());
        pen
    }

    #[inline(never)]
    pub fn called(&mut self, task: u32, args: &[u64], status: Status, cells: &impl Words) {
        let mut pen = self.open(item::CALL, task, NUMBER * args.len() + 1);
        args.iter().for_each(|&word| pen.number(word));
        pen.byte(status as u8);
        drop(pen);
        self.resting = status == Status::Running;
        self.keys(item::WROTE, cells);
    }

    pub fn aborted(&mut self, task: u32, cells: &impl Words) {
        self.open(item::ABORT, task, 0);
        self.resting = false;
        self.keys(item::WROTE, cells);
    }

    pub fn factor(&mut self, factor: u32, value: f32, cells: &impl Words) {
        self.keys(item::KEYS, cells);
        self.open(item::FACTOR, factor, 4).add(&value.to_le_bytes());
    }

    #[inline]
    pub fn record_factor(&mut self, factor: u32, record: &[u64], value: f32) {
        let both = u64::from(format::hash(record.iter().copied())) | u64::from(value.to_bits()) << 32;
        self.open(item::RECORD_FACTOR, factor, 8).add(&both.to_le_bytes());
    }

    /// Gives room for the records of a visit.
    pub fn listing(&mut self, cells: &impl Words) -> Vec<u64> {
        self.keys(item::KEYS, cells);
        core::mem::take(&mut self.batch.rows)
    }

    /// `widths` has the bytes of each word of a record.
    pub fn listed(&mut self, list: u32, widths: &[u8], mut rows: Vec<u64>) {
        self.open(item::LIST, list, NUMBER).number((rows.len() / widths.len()) as u64);
        let lists = &mut self.track.lists;
        lists.resize_with(lists.len().max(list as usize + 1), Vec::new);
        let known = &mut lists[list as usize];
        known.resize(rows.len(), 0);
        self.batch.bytes.pen(changes(rows.len())).changes(known, &rows, |word| widths[word % widths.len()]);
        rows.clear();
        self.batch.rows = rows;
    }

    /// An abort has no status.
    #[inline(always)]
    pub fn end(&mut self, slots: &impl Words, cells: &impl Words, status: Option<Status>) {
        if !self.resting {
            self.all_keys(item::KEYS, cells);
        }
        let (track, batch) = (&mut *self.track, &mut *self.batch);
        let mut pen = batch.bytes.pen(2 + changes(slots.count()));
        pen.add(&[item::END, status.map_or(format::ABORTED, |status| status as u8)]);
        pen.changes(&mut track.known[cells.count()..], slots, |_| 8);
        drop(pen);
        track.ticks += u64::from(status.is_some());
        if batch.bytes.close_count(self.start) {
            (batch.whole, track.until_keyframe) = (batch.bytes.used, self.left);
            batch.due |= track.recorder.is_due(track.micros - track.block.1);
            if track.recorder.is_enough(batch.whole) {
                batch.send();
            }
        }
    }
}
