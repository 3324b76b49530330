//! From the byte offsets of Rust to the UTF-16 offsets of a browser.

/// The UTF-16 offsets of one text.
pub struct Utf16Offsets {
    /// After each character that is not ASCII: its end, and by how much bytes outnumber code units up to there.
    surplus: Vec<(usize, usize)>,
}

impl Utf16Offsets {
    /// Reads the text once.
    pub fn new(text: &str) -> Self {
        let mut total = 0;
        let wide = text.char_indices().filter(|(_, c)| !c.is_ascii()).map(|(at, c)| {
            total += c.len_utf8() - c.len_utf16();
            (at + c.len_utf8(), total)
        });
        Self { surplus: wide.collect() }
    }

    /// The number of code units before a byte.
    pub fn at(&self, byte: usize) -> usize {
        let before = &self.surplus[..self.surplus.partition_point(|&(end, _)| end <= byte)];
        byte - before.last().map_or(0, |&(_, surplus)| surplus)
    }
}
