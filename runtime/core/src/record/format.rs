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

/// Names a record by what it holds, and checks a block.
#[inline]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u32 {
    let sum =
        words.into_iter().fold(1, |sum: u64, word| (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29));
    (sum ^ sum >> 32) as u32
}

pub fn checksum(kind: u8, payload: &[u8]) -> u32 {
    let (whole, rest) = payload.as_chunks();
    let words = whole.iter().map(|&bytes| u64::from_le_bytes(bytes));
    hash([kind.into()].into_iter().chain(words).chain(rest.iter().map(|&byte| byte.into())))
}

/// Fills in the first [`HEAD`] bytes.
pub fn seal(kind: u8, block: &mut [u8]) {
    let (head, payload) = block.split_at_mut(HEAD);
    head[0] = kind;
    head[1..5].copy_from_slice(&(payload.len() as u32).to_le_bytes());
    head[5..].copy_from_slice(&checksum(kind, payload).to_le_bytes());
}

#[inline]
pub(super) fn number(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

#[inline(always)]
pub(super) fn differs(old: &[u64], new: &[u64]) -> bool {
    old[..new.len()].iter().zip(new).fold(0, |bits, (old, new)| bits | (old ^ new)) != 0
}

/// For each eight words, a byte with a bit for each that has changed, and then those, each in its own width.
///
/// It is inlined where the widths are constants, and then has no branch.
#[inline(always)]
pub(super) fn changes(out: &mut Vec<u8>, old: &mut [u64], new: &[u64], width: impl Fn(usize) -> u8) {
    let (start, old) = (out.len(), &mut old[..new.len()]);
    out.resize(start + new.len().div_ceil(8) * GROUP, 0);
    let mut at = start;
    let (old_groups, old_rest) = old.as_chunks_mut::<8>();
    let (new_groups, new_rest) = new.as_chunks::<8>();
    for (index, (old, new)) in old_groups.iter_mut().zip(new_groups).enumerate() {
        at += group(&mut out[at..], old, new, |bit| width(8 * index + bit));
    }
    if !new_rest.is_empty() {
        at += group(&mut out[at..], old_rest, new_rest, |bit| width(8 * new_groups.len() + bit));
    }
    out.truncate(at);
}

/// Room for a group, with which no write in it needs a check.
const GROUP: usize = 72;

#[inline(always)]
fn group(out: &mut [u8], old: &mut [u64], new: &[u64], width: impl Fn(usize) -> u8) -> usize {
    let (out, mut mask, mut at) = (&mut out[..GROUP], 0, 0);
    for (bit, (old, &new)) in old.iter_mut().zip(new).enumerate() {
        let changed = core::mem::replace(old, new) != new;
        out[1 + at % 64..][..8].copy_from_slice(&new.to_le_bytes());
        at += usize::from(changed) * usize::from(width(bit));
        mask |= u8::from(changed) << bit;
    }
    out[0] = mask;
    1 + at
}
