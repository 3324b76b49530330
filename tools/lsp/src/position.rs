//! Between byte offsets and the protocol's positions.

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{Position, PositionEncodingKind, Range};

/// What a column counts.
#[derive(Clone, Copy, Default)]
pub enum Columns {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Columns {
    pub fn named(name: &PositionEncodingKind) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|columns| columns.name() == *name)
    }

    pub fn name(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }
}

/// Where the lines of one text start.
pub struct Lines {
    index: LineIndex,
    wide: Option<WideEncoding>,
}

impl Lines {
    pub fn new(text: &str, columns: Columns) -> Self {
        // The protocol ends a line at a lone CR too, and the index only at LF.
        let index = LineIndex::new(&text.replace("\r\n", " \n").replace('\r', "\n"));
        let wide = match columns {
            Columns::Utf8 => None,
            Columns::Utf16 => Some(WideEncoding::Utf16),
            Columns::Utf32 => Some(WideEncoding::Utf32),
        };
        Self { index, wide }
    }

    fn position(&self, offset: usize) -> Position {
        let place = self.index.line_col(TextSize::new(offset as u32));
        let wide = self.wide.and_then(|wide| self.index.to_wide(wide, place));
        Position::new(place.line, wide.map_or(place.col, |wide| wide.col))
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, text: &str, Position { line, character }: Position) -> usize {
        let Some(bytes) = self.index.line(line).map(std::ops::Range::<usize>::from) else { return text.len() };
        let narrow = self.wide.and_then(|wide| self.index.to_utf8(wide, WideLineCol { line, col: character }));
        let content = text[bytes.clone()].trim_end_matches(['\r', '\n']);
        let column = content.len().min(narrow.map_or(character, |narrow| narrow.col) as usize);
        bytes.start + (0..=column).rfind(|at| content.is_char_boundary(*at)).unwrap_or(0)
    }
}
