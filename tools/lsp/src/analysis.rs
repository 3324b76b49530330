//! One run of the checks, with its places in the protocol's terms.

use crate::position::{Columns, Lines};
use lsp_types::{Position, Range};
use std::rc::Rc;
use usgraph_compiler::check::Checked;
use usgraph_compiler::ids::{FileId, Table};
use usgraph_compiler::index::{Definition, DefinitionKind};
use usgraph_compiler::source::Span;

pub struct Analysis {
    pub checked: Checked,
    lines: Table<FileId, Lines>,
}

impl Analysis {
    pub fn new(checked: Checked, columns: Columns) -> Self {
        Self { lines: checked.sources.iter().map(|source| Lines::new(&source.text, columns)).collect(), checked }
    }

    pub fn file(&self, identity: &str) -> Option<FileId> {
        self.checked.sources.ids().find(|file| self.identity(*file) == identity)
    }

    pub fn identity(&self, file: FileId) -> &str {
        &self.checked.identities[file.0 as usize]
    }

    pub fn range(&self, span: Span) -> Range {
        self.lines[span.file].range(span.start..span.end)
    }

    pub fn text(&self, span: Span) -> &str {
        &self.checked.sources[span.file].text[span.start..span.end]
    }

    pub fn definitions(&self) -> &[Definition] {
        &self.checked.index.definitions
    }

    pub fn is_library(&self) -> bool {
        !self.definitions().iter().any(|definition| definition.kind == DefinitionKind::Graph)
    }

    /// The place of every name that defines or uses something, with the position of its definition.
    pub fn names(&self) -> impl Iterator<Item = (Span, usize)> {
        usgraph_compiler::rename::names(&self.checked)
    }
}

/// One file of an analysis.
pub struct View {
    pub analysis: Rc<Analysis>,
    pub file: FileId,
}

impl View {
    pub fn text(&self) -> &str {
        &self.analysis.checked.sources[self.file].text
    }

    pub fn offset(&self, position: Position) -> usize {
        self.analysis.lines[self.file].offset(self.text(), position)
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        self.analysis.lines[self.file].range(bytes)
    }

    /// The name that touches a position, and its definition.
    pub fn name_at(&self, position: Position) -> Option<(Span, usize)> {
        let offset = self.offset(position);
        self.analysis.names().find(|(span, _)| span.file == self.file && (span.start..=span.end).contains(&offset))
    }
}
