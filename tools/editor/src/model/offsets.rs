//! From the byte offsets of Rust to the UTF-16 offsets of a browser.

/// After each character that is not ASCII: its end, and by how much bytes outnumber units up to there.
pub struct Offsets(Vec<(usize, usize)>);

impl Offsets {
    pub fn new(text: &str) -> Self {
        let mut surplus = 0;
        let wide = text.char_indices().filter(|(_, c)| !c.is_ascii()).map(|(at, c)| {
            surplus += c.len_utf8() - c.len_utf16();
            (at + c.len_utf8(), surplus)
        });
        Self(wide.collect())
    }

    pub fn utf16(&self, byte: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|&(end, _)| end <= byte)];
        byte - before.last().map_or(0, |&(_, surplus)| surplus)
    }
}
