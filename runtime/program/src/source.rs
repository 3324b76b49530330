//! The text of a graph and its libraries, and places in it.

use crate::ids::{FileId, Table};

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// The path as the loader names it.
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: String, text: String) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { name, text, line_starts }
    }

    /// The line that holds this byte, counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The character of its line at which this byte is, counted from 1.
    pub fn column(&self, offset: usize) -> usize {
        self.text[self.line_range(self.line(offset)).start..offset].chars().count() + 1
    }

    /// The bytes of a line, counted from 1, with its line break. Empty past the end.
    pub fn line_range(&self, line: usize) -> std::ops::Range<usize> {
        let start = |index: usize| self.line_starts.get(index).copied().unwrap_or(self.text.len());
        start(line - 1)..start(line)
    }
}

/// A path without its folders, whichever system wrote it.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// Every file that was read. The first is the graph's own.
pub type Sources = Table<FileId, Source>;
