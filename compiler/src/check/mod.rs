//! From text to the typed graph: resolves names, checks types, and says what is wrong.

mod loader;

pub use loader::{Loaded, Loader, MemoryLoader, Origin, relative_to};

use crate::diagnostic::{self, Code, Diagnostic, Style};
use crate::graph::Graph;
use crate::index::Index;
use crate::scenario::Test;
use crate::source::{Source, Sources, Span};

/// All that the checks found out.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// Every file that was read; the first is the one that was checked.
    pub sources: Sources,
    /// The loader's identity of each file in `sources`.
    pub identities: Vec<String>,
    /// Errors first, and each kind in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
    /// None if there is an error, or if the file is a library.
    pub graph: Option<Graph>,
    /// Empty if there is no graph.
    pub tests: Vec<Test>,
    pub index: Index,
}

impl Checked {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn has_warnings(&self) -> bool {
        !self.diagnostics.iter().all(Diagnostic::is_error)
    }

    /// All of the diagnostics as text.
    pub fn render(&self, style: Style) -> String {
        diagnostic::render(&self.diagnostics, &self.sources, style)
    }
}

/// Checks a graph or a library. `name` is what diagnostics call the file.
pub fn check(name: &str, text: &str, loader: &mut dyn Loader) -> Checked {
    let mut checked = Checked { identities: vec![loader.identify(name)], ..Checked::default() };
    let span = Span { file: checked.sources.push(Source::new(name.into(), text.into())), start: 0, end: 0 };
    checked.diagnostics.push(Diagnostic::new(Code::Header, "the checks are not built yet", span, ""));
    checked
}
