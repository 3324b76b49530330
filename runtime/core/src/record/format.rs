//! The bytes of a recording, which `docs/recording.md` lays out. `usgraph/detail/record_format.hpp` writes the same.
#![allow(missing_docs, reason = "hidden")]

/// How every recording begins. The version and a line break follow.
pub const MAGIC: &str = "usgraph recording ";
pub const VERSION: u32 = 1;
/// A block's kind, length and checksum.
pub const HEAD: usize = 9;
/// The longest block, in bytes.
pub const MAX_BLOCK: usize = 64 << 20;
/// The longest tick, which leaves room for those that a block already holds.
pub(super) const MAX_TICK: usize = MAX_BLOCK - (128 << 10);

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
    label(kind, block);
    sum_blocks(block);
}

/// The same, but for the checksum.
pub(super) fn label(kind: u8, block: &mut [u8]) {
    let length = (block.len() - HEAD) as u32;
    block[0] = kind;
    block[1..5].copy_from_slice(&length.to_le_bytes());
}

/// Fills in the checksum of each of these labelled blocks.
pub(super) fn sum_blocks(mut blocks: &mut [u8]) {
    while let Some((&mut [kind, a, b, c, d, ref mut sum @ ..], rest)) = blocks.split_first_chunk_mut::<HEAD>() {
        let payload;
        (payload, blocks) = rest.split_at_mut(u32::from_le_bytes([a, b, c, d]) as usize);
        *sum = checksum(kind, payload).to_le_bytes();
    }
}
