//! The numbers of a recording, read with every check.

pub(super) type Result<T> = std::result::Result<T, String>;

pub(super) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| "a tick ends too early".into())
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    /// Takes the next byte if it is this one.
    pub fn has(&mut self, tag: u8) -> bool {
        self.0.first() == Some(&tag) && self.0.split_off_first().is_some()
    }

    pub fn fixed(&mut self, width: u8) -> Result<u64> {
        Ok(self.take(width.into())?.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    pub fn float(&mut self) -> Result<f32> {
        Ok(f32::from_bits(self.fixed(4)? as u32))
    }

    pub fn number(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err("a number is too long".into())
    }

    /// The number of one of `count` things.
    pub fn index(&mut self, count: usize, of: &str) -> Result<usize> {
        let number = self.number()?;
        if number < count as u64 { Ok(number as usize) } else { Err(format!("there is no {of} {number}")) }
    }

    /// Bytes after their count.
    pub fn counted(&mut self) -> Result<&'a [u8]> {
        let count = self.number()?;
        self.take(count.try_into().unwrap_or(usize::MAX))
    }

    /// `widths` repeats.
    pub fn changes(&mut self, words: &mut [u64], widths: &[u8]) -> Result<()> {
        for (group, words) in words.chunks_mut(8).enumerate() {
            let mut mask = self.byte()?;
            while mask != 0 {
                let bit = mask.trailing_zeros() as usize;
                *words.get_mut(bit).ok_or("a value is changed that is not there")? =
                    self.fixed(widths[(8 * group + bit) % widths.len()])?;
                mask &= mask - 1;
            }
        }
        Ok(())
    }
}
