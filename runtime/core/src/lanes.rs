//! Runs a loop in the widest vector lanes that this processor has.
//!
//! The loops are plain Rust without branches, compiled once for each instruction set. Rust never fuses or reorders
//! float operations, so all of them give the same bits. SSE2 and NEON are part of their targets and need no check.
#![allow(unsafe_code, reason = "calls of code for more than the target's instructions, and room that is not cleared")]

use core::mem::MaybeUninit;
use core::ops::{Index, IndexMut};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::math::select;

/// How many agents or records a column holds: a whole number of the widest vectors.
pub const BATCH: usize = 32;

/// How many of one agent's curves are scored side by side.
pub const PACK: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    /// SSE2, NEON or plain code, whichever the target has.
    Baseline = 1,
    Avx2,
    Avx512,
}

/// A `Width` that the processor has, or 0 before the first use.
static WIDTH: AtomicU8 = AtomicU8::new(0);

/// Uses nothing wider from now on, for tests and benchmarks. Gives the width that is then in use.
pub fn limit(widest: Width) -> Width {
    let width = detect().min(widest);
    WIDTH.store(width as u8, Relaxed);
    width
}

fn detect() -> Width {
    #[cfg(target_arch = "x86_64")]
    {
        cpufeatures::new!(avx2, "avx2");
        cpufeatures::new!(avx512, "avx512f", "avx512vl", "avx512bw", "avx512dq");
        if avx512::get() {
            return Width::Avx512;
        } else if avx2::get() {
            return Width::Avx2;
        }
    }
    Width::Baseline
}

/// A loop. `run`, and all that it calls, must be inlined always, or it is compiled for the baseline alone.
pub trait Loop {
    type Output;
    /// `LANES` floats fill a vector, or two of the baseline's.
    fn run<const LANES: usize>(self) -> Self::Output;
}

#[inline(always)]
pub fn dispatch<L: Loop>(work: L) -> L::Output {
    #[inline(never)]
    fn baseline<L: Loop>(work: L) -> L::Output {
        work.run::<8>()
    }

    #[cfg(target_arch = "x86_64")]
    {
        #[inline(never)]
        #[target_feature(enable = "avx2")]
        fn avx2<L: Loop>(work: L) -> L::Output {
            work.run::<8>()
        }

        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq")]
        fn avx512<L: Loop>(work: L) -> L::Output {
            work.run::<16>()
        }

        #[cold]
        fn first_use() -> u8 {
            limit(Width::Avx512) as u8
        }

        let width = match WIDTH.load(Relaxed) {
            0 => first_use(),
            known => known,
        };
        if width == Width::Avx2 as u8 {
            // SAFETY: `WIDTH` is never above what `detect` found, and every processor with AVX-512 has AVX2.
            return unsafe { avx2(work) };
        } else if width == Width::Avx512 as u8 {
            // SAFETY: `WIDTH` is this only if `detect` found all four features.
            return unsafe { avx512(work) };
        }
    }
    baseline(work)
}

/// Rows of words, each with a word for every lane of a batch.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Columns<const ROWS: usize>([[u32; BATCH]; ROWS]);

impl<const ROWS: usize> Default for Columns<ROWS> {
    #[inline(always)]
    fn default() -> Self {
        Self([[0; BATCH]; ROWS])
    }
}

impl<const ROWS: usize> Columns<ROWS> {
    #[inline(always)]
    pub fn put(&mut self, lane: usize, words: [u32; ROWS]) {
        self.0.iter_mut().zip(words).for_each(|(row, word)| row[lane] = word);
    }
}

impl<const ROWS: usize> Index<usize> for Columns<ROWS> {
    type Output = [u32; BATCH];
    #[inline(always)]
    fn index(&self, row: usize) -> &[u32; BATCH] {
        &self.0[row]
    }
}

impl<const ROWS: usize> IndexMut<usize> for Columns<ROWS> {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut [u32; BATCH] {
        &mut self.0[row]
    }
}

/// What is read from a batch of records.
pub struct Batch<Entity, const WORDS: usize, const ENTITIES: usize> {
    pub words: Columns<WORDS>,
    pub entities: [[Entity; BATCH]; ENTITIES],
}

impl<Entity: Copy + Default, const WORDS: usize, const ENTITIES: usize> Default for Batch<Entity, WORDS, ENTITIES> {
    #[inline(always)]
    fn default() -> Self {
        Self { words: Columns::default(), entities: [[Entity::default(); BATCH]; ENTITIES] }
    }
}

/// Room for a [`Batch`], which costs nothing until a record comes. An `Option` would be built elsewhere, and copied.
pub struct Records<Entity, const WORDS: usize, const ENTITIES: usize> {
    ready: bool,
    batch: MaybeUninit<Batch<Entity, WORDS, ENTITIES>>,
}

impl<Entity, const WORDS: usize, const ENTITIES: usize> Default for Records<Entity, WORDS, ENTITIES> {
    #[inline(always)]
    fn default() -> Self {
        Self { ready: false, batch: MaybeUninit::uninit() }
    }
}

impl<Entity: Copy + Default, const WORDS: usize, const ENTITIES: usize> Records<Entity, WORDS, ENTITIES> {
    #[inline(never)]
    fn clear(&mut self) {
        self.batch.write(Batch::default());
        self.ready = true;
    }

    #[inline(always)]
    pub fn batch(&mut self) -> &mut Batch<Entity, WORDS, ENTITIES> {
        if !self.ready {
            unlikely();
            self.clear();
        }
        // SAFETY: `ready` is set only by `clear`, which has written the batch.
        unsafe { self.batch.assume_init_mut() }
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, words: [u32; WORDS], entities: [Entity; ENTITIES]) {
        self.batch().put(lane % BATCH, words, entities);
    }
}

/// Has `put` write a batch of records, or fewer, into the first lanes, and hands those to `then`.
#[inline(always)]
pub fn gather<R, Entity: Copy + Default, const WORDS: usize, const ENTITIES: usize>(
    records: &[R],
    put: impl Fn(&mut Batch<Entity, WORDS, ENTITIES>, usize, &R),
    then: impl FnOnce(&Batch<Entity, WORDS, ENTITIES>),
) {
    widest(
        #[inline(always)]
        move || {
            let mut batch = Batch::default();
            let mut put_all = |records: &[R]| {
                for (lane, record) in records.iter().enumerate() {
                    put(&mut batch, lane, record);
                }
            };
            // A loop of a fixed length becomes a few loads and shuffles.
            if records.len() >= BATCH {
                put_all(&records[..BATCH])
            } else {
                put_all(records)
            }
            then(&batch);
        },
    )
}

impl<Entity, const WORDS: usize, const ENTITIES: usize> Batch<Entity, WORDS, ENTITIES> {
    #[inline(always)]
    pub fn put(&mut self, lane: usize, words: [u32; WORDS], entities: [Entity; ENTITIES]) {
        self.words.put(lane, words);
        self.entities.iter_mut().zip(entities).for_each(|(row, entity)| row[lane] = entity);
    }
}

/// Has `write` fill the first `count` lanes, and a few more that fill the last vector.
#[inline(always)]
pub fn rows<const ROWS: usize>(count: usize, write: impl Fn(usize, &mut Columns<ROWS>)) -> Columns<ROWS> {
    struct Rows<F, const ROWS: usize>(usize, F);
    impl<F: Fn(usize, &mut Columns<ROWS>), const ROWS: usize> Loop for Rows<F, ROWS> {
        type Output = Columns<ROWS>;
        #[inline(always)]
        fn run<const LANES: usize>(self) -> Columns<ROWS> {
            let mut rows = Columns::default();
            for lane in 0..whole_vectors::<LANES>(self.0) {
                self.1(lane, &mut rows);
            }
            rows
        }
    }
    dispatch(Rows(count, write))
}

/// Runs `work`, which is inlined always, with the widest instructions.
#[inline(always)]
pub fn widest<T>(work: impl FnOnce() -> T) -> T {
    struct Once<F>(F);
    impl<T, F: FnOnce() -> T> Loop for Once<F> {
        type Output = T;
        #[inline(always)]
        fn run<const LANES: usize>(self) -> T {
            self.0()
        }
    }
    dispatch(Once(work))
}

/// Has `write` fill each lane of a pack. For use inside [`widest`].
#[inline(always)]
pub fn pack<const ROWS: usize>(write: impl Fn(usize, &mut [[u32; PACK]; ROWS])) -> [[u32; PACK]; ROWS] {
    let mut rows = [[0; PACK]; ROWS];
    for lane in 0..PACK {
        write(lane, &mut rows);
    }
    rows
}

#[derive(Debug, PartialEq)]
pub struct Top {
    pub lane: usize,
    pub score: f32,
}

/// The first of `count` lanes with the highest score; or a score of 0, if none is above 0.
#[inline(always)]
pub fn best(count: usize, score: impl Fn(usize) -> f32) -> Top {
    struct Best<F>(usize, F);
    impl<F: Fn(usize) -> f32> Loop for Best<F> {
        type Output = Top;
        #[inline(always)]
        #[allow(clippy::needless_range_loop, reason = "one counter shows the optimiser that no loop is left over")]
        fn run<const LANES: usize>(self) -> Top {
            let Best(count, score) = self;
            // Loops of unknown length, which the optimiser reduces in vectors. A fixed length it unrolls into scalars.
            let lanes = whole_vectors::<LANES>(count);
            let (mut bits, mut highest, mut first) = ([0; BATCH], 0, BATCH as u32);
            for lane in 0..lanes {
                let score = score(lane);
                // Positive floats are in the order of their bits, and a maximum of ints may be taken in any order.
                bits[lane] = select((score > 0.0) & ((lane as i32) < count as i32), score.to_bits() as i32, 0);
                highest = highest.max(bits[lane]);
            }
            for lane in 0..lanes {
                first = first.min(select(bits[lane] == highest, lane as u32, BATCH as u32));
            }
            Top { lane: first as usize % BATCH, score: f32::from_bits(highest as u32) }
        }
    }
    dispatch(Best(count, score))
}

/// Asks for the item that lies `distance` after this one in its array, if there is one, to be brought into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T, distance: usize) {
    let address = core::ptr::from_ref(item).wrapping_add(distance);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing, so any address will do, and every x86-64 processor has SSE.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// Lays the branch that calls this out of the way of the usual one.
#[cold]
#[inline(always)]
pub fn unlikely() {}

/// `count`, rounded up to fill the last vector, and at most a batch.
#[inline(always)]
fn whole_vectors<const LANES: usize>(count: usize) -> usize {
    (count.min(BATCH).div_ceil(LANES) * LANES).min(BATCH)
}

#[test]
fn every_width_finds_the_first_best_lane() {
    let scores = [0.5, f32::NAN, 2.0, -3.0, 2.0, 9.0];
    for width in [Width::Baseline, Width::Avx2, Width::Avx512] {
        limit(width);
        let found = [0, 2, 5, 6].map(|count| best(count, |lane| scores[lane % 6]));
        assert_eq!(found, [(0, 0.0), (0, 0.5), (2, 2.0), (5, 9.0)].map(|(lane, score)| Top { lane, score }));
        assert_eq!(rows::<1>(19, |lane, rows| rows[0][lane] = (lane * lane) as u32)[0][18], 324);
    }
}
