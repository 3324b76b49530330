//! The bytes of a recording, which `docs/recording.md` lays out. `usgraph/detail/record_format.hpp` writes the same.
#![allow(missing_docs, reason = "hidden")]

use alloc::vec::Vec;

/// How every recording begins. The version and a line break follow.
pub const MAGIC: &str = "usgraph recording ";
pub const VERSION: u32 = 1;
/// A block's kind, length and checksum.
pub const HEAD: usize = 9;
/// The longest block, in bytes.
pub const MAX_BLOCK: usize = 64 << 20;

pub mod block {
    pub const GRAPH: u8 = b'G';
    pub const TICKS: u8 = b'T';
    /// Blocks are missing here.
    pub const GAP: u8 = b'X';
}

pub mod item {
    pub const KEYFRAME: u8 = 1;
    pub const DT: u8 = 2;
    pub const BRAIN: u8 = 3;
    pub const KEYS: u8 = 4;
    pub const FACTOR: u8 = 5;
    pub const RECORD_FACTOR: u8 = 6;
    pub const LIST: u8 = 7;
    pub const CALL: u8 = 8;
    pub const ABORT: u8 = 9;
    pub const WROTE: u8 = 10;
    pub const END: u8 = 11;
}

/// In `END`, after the three of `Status`.
pub const ABORTED: u8 = 3;

#[inline]
fn mix(sum: u64, word: u64) -> u64 {
    (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

/// Names a record by what it holds.
#[inline]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u32 {
    let sum = words.into_iter().fold(1, mix);
    (sum ^ sum >> 32) as u32
}

/// Four sums run side by side, since each step of one waits for the last.
pub fn checksum(kind: u8, payload: &[u8]) -> u32 {
    let ((whole, rest), mut sums) = (payload.as_chunks::<32>(), [u64::from(kind); 4]);
    for words in whole {
        sums.iter_mut().zip(words.as_chunks().0).for_each(|(sum, &word)| *sum = mix(*sum, u64::from_le_bytes(word)));
    }
    hash(sums.into_iter().chain(rest.iter().map(|&byte| byte.into())))
}

/// Fills in the first [`HEAD`] bytes.
pub fn seal(kind: u8, block: &mut [u8]) {
    let (head, payload) = block.split_at_mut(HEAD);
    head[0] = kind;
    head[1..5].copy_from_slice(&(payload.len() as u32).to_le_bytes());
    head[5..].copy_from_slice(&checksum(kind, payload).to_le_bytes());
}

/// Bytes that are added a word at a time, whatever their own width.
#[derive(Debug, Default)]
pub struct Bytes {
    store: Vec<u8>,
    pub used: usize,
}

/// Room for a group of changes, with which no write in it needs a check.
const GROUP: usize = 80;

impl Bytes {
    #[inline]
    pub fn all(&mut self) -> &mut [u8] {
        &mut self.store[..self.used]
    }

    /// Where the next `count` bytes go.
    #[inline(always)]
    fn room(&mut self, count: usize) -> &mut [u8] {
        if self.store.len() < self.used + count {
            self.grow(count);
        }
        &mut self.store[self.used..][..count]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.store.resize(2 * (self.used + count), 0);
    }

    #[inline(always)]
    pub fn add(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.used += bytes.len();
    }

    /// Adds a count and then the bytes. A few are copied without a call.
    #[inline(always)]
    pub fn counted(&mut self, other: &Self) {
        self.number(other.used as u64);
        match other.store.first_chunk::<64>().filter(|_| other.used <= 64) {
            Some(few) => self.room(64).copy_from_slice(few),
            None => self.room(other.used).copy_from_slice(&other.store[..other.used]),
        }
        self.used += other.used;
    }

    #[inline(always)]
    pub fn number(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.add(&[value as u8 | 0x80]);
            value >>= 7;
        }
        self.add(&[value as u8]);
    }

    /// For each eight words, a byte with a bit for each that has changed, and then those, each in its own width.
    ///
    /// It is inlined where the count and the widths are constants, and then has no branch.
    #[inline(always)]
    pub fn changes(&mut self, old: &mut [u64], new: &[u64], width: impl Fn(usize) -> u8) {
        let (old_groups, old_rest) = old[..new.len()].as_chunks_mut::<8>();
        let (new_groups, new_rest) = new.as_chunks::<8>();
        for (index, (old, new)) in old_groups.iter_mut().zip(new_groups).enumerate() {
            self.group(old, new, |bit| width(8 * index + bit));
        }
        if !new_rest.is_empty() {
            self.group(old_rest, new_rest, |bit| width(8 * new_groups.len() + bit));
        }
    }

    #[inline(always)]
    fn group(&mut self, old: &mut [u64], new: &[u64], width: impl Fn(usize) -> u8) {
        let (out, mut mask, mut at) = (self.room(GROUP), 0, 1);
        for (bit, (old, &new)) in old.iter_mut().zip(new).enumerate() {
            let changed = core::mem::replace(old, new) != new;
            out[at..][..8].copy_from_slice(&new.to_le_bytes());
            at += usize::from(changed) * usize::from(width(bit));
            mask |= u8::from(changed) << bit;
        }
        out[0] = mask;
        self.used += at;
    }
}

#[inline(always)]
pub(super) fn differs(old: &[u64], new: &[u64]) -> bool {
    old.iter().zip(new).fold(0, |bits, (old, new)| bits | (old ^ new)) != 0
}
