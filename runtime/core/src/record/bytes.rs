//! Writes the numbers and the changes of a recording.
#![allow(missing_docs, reason = "hidden")]

use alloc::vec::Vec;

use super::format::MAX_TICK;

/// A brain or a blackboard, packed. Generated code gives each word straight from its fields, so none is stored on the way.
pub trait Words {
    fn count(&self) -> usize;
    fn each(&self, take: &mut impl Take);
}

/// A debug build does not inline it, which for a large brain would take much of the stack.
pub trait Take {
    fn word(&mut self, index: usize, word: u64);
}

impl Words for Vec<u64> {
    fn count(&self) -> usize {
        self.len()
    }

    fn each(&self, take: &mut impl Take) {
        self.iter().enumerate().for_each(|(index, &word)| take.word(index, word));
    }
}

#[inline(always)]
pub(super) fn differs(known: &[u64], now: &impl Words) -> bool {
    struct Compare<'a>(&'a [u64], u64);
    impl Take for Compare<'_> {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn word(&mut self, index: usize, word: u64) {
            self.1 |= self.0[index] ^ word;
        }
    }
    let mut compare = Compare(&known[..now.count()], 0);
    now.each(&mut compare);
    // Seen through, this becomes a comparison of each word, which takes three times as long in SSE2.
    core::hint::black_box(compare.1) != 0
}

#[derive(Debug, Default)]
pub struct Bytes {
    store: Vec<u8>,
    pub used: usize,
}

/// Adds to [`Bytes`] that have room, from registers.
pub struct Pen<'a> {
    out: &'a mut [u8],
    pub at: usize,
    used: &'a mut usize,
}

/// The most bytes that a number takes.
pub const NUMBER: usize = 10;

/// The most that changes to so many words take.
#[inline(always)]
pub const fn changes(words: usize) -> usize {
    9 * words
}

impl Bytes {
    #[inline]
    pub fn all(&mut self) -> &mut [u8] {
        &mut self.store[..self.used]
    }

    /// For at most `room` bytes.
    #[inline(always)]
    pub fn pen(&mut self, room: usize) -> Pen<'_> {
        if self.store.len() < self.used + room {
            self.grow(room);
        }
        Pen { out: &mut self.store, at: self.used, used: &mut self.used }
    }

    #[cold]
    fn grow(&mut self, room: usize) {
        self.store.resize(2 * (self.used + room), 0);
    }

    #[inline]
    pub fn add(&mut self, bytes: &[u8]) {
        self.pen(bytes.len()).add(bytes);
    }

    /// Fills in the count of the bytes from `start` on, for which one byte was left. False if no block can hold them.
    #[inline(always)]
    pub fn close_count(&mut self, start: usize) -> bool {
        let count = self.used - start;
        self.store[start - 1] = count as u8;
        count < 0x80 || self.widen_count(start)
    }

    #[cold]
    fn widen_count(&mut self, start: usize) -> bool {
        let end = self.used;
        self.pen(NUMBER).number((end - start) as u64);
        self.store[start..self.used].rotate_right(self.used - end);
        self.store.copy_within(start..self.used, start - 1);
        self.used -= 1;
        end - start <= MAX_TICK
    }
}

impl Drop for Pen<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.used = self.at;
    }
}

impl Pen<'_> {
    #[inline(always)]
    pub fn add(&mut self, bytes: &[u8]) {
        self.out[self.at..self.at + bytes.len()].copy_from_slice(bytes);
        self.at += bytes.len();
    }

    #[inline(always)]
    pub fn byte(&mut self, byte: u8) {
        self.out[self.at] = byte;
        self.at += 1;
    }

    #[inline(always)]
    pub fn number(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.byte(value as u8 | 0x80);
            value >>= 7;
        }
        self.byte(value as u8);
    }

    /// For each eight words, a byte with a bit for each that has changed, and then those, each in its own width.
    #[inline(always)]
    pub fn changes(&mut self, known: &mut [u64], now: &impl Words, width: impl Fn(usize) -> u8) {
        now.each(&mut Changes { known: &mut known[..now.count()], mask: 0, pen: self, width });
    }
}

struct Changes<'a, 'b, W> {
    pen: &'a mut Pen<'b>,
    known: &'a mut [u64],
    /// Where the latest byte of bits is.
    mask: usize,
    width: W,
}

impl<W: Fn(usize) -> u8> Take for Changes<'_, '_, W> {
    /// Few words change, and mostly the same ones, so a branch is cheapest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, index: usize, word: u64) {
        if index.is_multiple_of(8) {
            self.mask = self.pen.at;
            self.pen.byte(0);
        }
        if self.known[index] != word {
            self.known[index] = word;
            self.pen.add(&word.to_le_bytes());
            self.pen.at -= 8 - usize::from((self.width)(index));
            self.pen.out[self.mask] |= 1 << (index % 8);
        }
    }
}
