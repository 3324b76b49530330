//! The value of a `name` or a `class` key.

use core::fmt;

/// The characters of a name that can be read back from its number.
const LETTERS: &[u8; 39] = b"abcdefghijklmnopqrstuvwxyz0123456789_.-";
const BASE: u64 = LETTERS.len() as u64;
/// So many of them stay below [`HASHED`].
const SHORT: usize = 12;
/// These bits are set in the number of any other text.
const HASHED: u64 = 3 << 62;
const SPELT_NONE: u64 = number(b"none");

/// A text as a number, which is the same in every process, release and back end. ASCII letter case makes no difference.
///
/// It prints as its text in lower case if that has at most 12 letters, digits, `_`, `.` and `-`. Any other text is
/// hashed, and prints as `#` and 16 hexadecimal digits. Either way, [`Name::new`] reads back what was printed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Name {
    /// A graph sees the number as two ints, which vector lanes can compare.
    #[doc(hidden)]
    pub low: i32,
    #[doc(hidden)]
    pub high: i32,
}

impl Name {
    /// A graph's `none`, which is also the name of `""` and of `"none"`.
    pub const NONE: Self = Self::from_bits(0);

    /// The name of this text. As a constant, it can be a pattern of a `match`.
    #[must_use]
    pub const fn new(text: &str) -> Self {
        Self::from_bits(match (printed_number(text.as_bytes()), number(text.as_bytes())) {
            (Some(bits), _) => bits,
            (None, SPELT_NONE) => 0,
            (None, bits) => bits,
        })
    }

    /// Its number, which is 0 for none.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        self.low.cast_unsigned() as u64 | (self.high.cast_unsigned() as u64) << 32
    }

    /// The name with this number.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self::from_parts(bits as i32, (bits >> 32) as i32)
    }

    #[doc(hidden)]
    #[inline]
    pub const fn from_parts(low: i32, high: i32) -> Self {
        Self { low, high }
    }
}

const fn position(letters: &[u8], byte: u8) -> Option<u64> {
    let mut at = 0;
    while at < letters.len() {
        if letters[at] == byte.to_ascii_lowercase() {
            return Some(at as u64);
        }
        at += 1;
    }
    None
}

/// A short text is a numeral whose digits count from 1. Any other has its 64-bit FNV-1a hash.
const fn number(mut text: &[u8]) -> u64 {
    let (mut short, mut numeral, mut hash) = (text.len() <= SHORT, 0, 0xcbf2_9ce4_8422_2325_u64);
    while let [byte, rest @ ..] = text {
        match if short { position(LETTERS, *byte) } else { None } {
            Some(digit) => numeral = numeral * BASE + digit + 1,
            None => short = false,
        }
        hash = (hash ^ byte.to_ascii_lowercase() as u64).wrapping_mul(0x0100_0000_01b3);
        text = rest;
    }
    if short { numeral } else { hash | HASHED }
}

const fn printed_number(text: &[u8]) -> Option<u64> {
    let ([b'#', digits @ ..], 17) = (text, text.len()) else { return None };
    let (mut digits, mut bits) = (digits, 0);
    while let [byte, rest @ ..] = digits {
        let Some(digit) = position(b"0123456789abcdef", *byte) else { return None };
        (digits, bits) = (rest, bits << 4 | digit);
    }
    Some(bits)
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.to_bits();
        let (mut text, mut start, mut rest) = ([0; SHORT], SHORT, if bits == 0 { SPELT_NONE } else { bits });
        while rest > 0 && start > 0 {
            start -= 1;
            (text[start], rest) = (LETTERS[((rest - 1) % BASE) as usize], (rest - 1) / BASE);
        }
        if rest > 0 || bits == SPELT_NONE {
            return write!(f, "#{bits:016x}");
        }
        f.pad(str::from_utf8(&text[start..]).expect("the letters are ASCII"))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Name({self})")
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&alloc::string::ToString::to_string(self))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Name {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        alloc::string::String::deserialize(deserializer).map(|text| Self::new(&text))
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::*;

    /// Saves hold these numbers, so they can never change. The hashes are FNV's published vectors, with two bits set.
    #[test]
    fn a_text_has_its_number_for_good() {
        let bits = |text| Name::new(text).to_bits();
        assert_eq!(["", "None", "a", "-", "aa", "Ab"].map(bits), [0, 0, 1, 39, 40, 41]);
        assert_eq!(bits("------------"), (1..=12).map(|power| 39_u64.pow(power)).sum::<u64>());
        assert_eq!(bits("Chongo was here!\n"), 0x4681_0940_eff5_f915 | HASHED);
        assert_eq!(bits("\0"), 0xaf63_bd4c_8601_b7df | HASHED);
        assert_ne!(bits("é"), bits("É"));
    }

    #[test]
    fn what_is_printed_reads_back() {
        let printed = ["Calm", "State.Alert", "", "Chongo was here!\n"].map(|text| Name::new(text).to_string());
        assert_eq!(printed, ["calm", "state.alert", "none", "#c6810940eff5f915"]);
        let longest = Name::new("------------").to_bits();
        for bits in (0..64).map(|shift| u64::MAX >> shift).chain([0, SPELT_NONE, longest, longest + 1]) {
            assert_eq!(Name::new(&Name::from_bits(bits).to_string()).to_bits(), bits);
        }
    }
}
