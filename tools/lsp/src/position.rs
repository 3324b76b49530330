//! Between byte offsets and the protocol's positions, whose columns count UTF-16 code units.

use crate::Utf16Offsets;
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
    units: Utf16Offsets,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Self { starts: [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect(), units: Utf16Offsets::new(text) }
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|start| *start <= offset) - 1;
        Position { line, character: self.units.at(offset) - self.units.at(self.starts[line]) }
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
