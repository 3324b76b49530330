//! Between byte offsets and the protocol's positions, whose columns count UTF-16 code units.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

/// Where the lines of one text start.
pub struct Lines {
    starts: Vec<usize>,
    /// After each character that is not ASCII: its end, and by how much bytes outnumber code units up to there.
    surplus: Vec<(usize, usize)>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let (mut starts, mut surplus, mut total) = (vec![0], Vec::new(), 0);
        for (at, c) in text.char_indices() {
            if c == '\n' || (c == '\r' && !text[at + 1..].starts_with('\n')) {
                starts.push(at + 1);
            } else if !c.is_ascii() {
                total += c.len_utf8() - c.len_utf16();
                surplus.push((at + c.len_utf8(), total));
            }
        }
        Self { starts, surplus }
    }

    fn units(&self, offset: usize) -> usize {
        let before = &self.surplus[..self.surplus.partition_point(|(end, _)| *end <= offset)];
        offset - before.last().map_or(0, |(_, surplus)| *surplus)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|start| *start <= offset) - 1;
        Position { line, character: self.units(offset) - self.units(self.starts[line]) }
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line) else { return text.len() };
        let mut units = 0;
        let reached = text[start..].find(|c: char| {
            units += c.len_utf16();
            units > position.character || matches!(c, '\n' | '\r')
        });
        reached.map_or(text.len(), |length| start + length)
    }
}
