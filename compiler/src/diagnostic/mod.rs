//! What is wrong with a graph, where, and what to try.

mod code;
mod render;

pub use code::Code;
pub use render::{Style, render};

use usgraph_dsl::{ErrorKind, SyntaxError};

use crate::ids::FileId;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    /// It never fails a build.
    Advice,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Advice => "advice",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    /// Complete without the labels.
    pub message: String,
    /// At least one. The first is the place of the fault, and the rest are related places.
    pub labels: Vec<Label>,
    pub hint: Option<String>,
    pub suggestion: Option<Suggestion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    /// May be empty.
    pub message: String,
}

/// An edit that is likely to mend the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub span: Span,
    pub replacement: String,
}

impl Diagnostic {
    pub fn new(code: Code, message: impl Into<String>, span: Span, label: impl Into<String>) -> Self {
        let labels = vec![Label { span, message: label.into() }];
        Self { code, severity: code.severity(), message: message.into(), labels, hint: None, suggestion: None }
    }

    pub fn from_syntax(file: FileId, error: SyntaxError) -> Self {
        let code = if error.kind == ErrorKind::Limit { Code::Limit } else { Code::Syntax };
        let span = Span { file, start: error.span.start, end: error.span.end };
        Self { hint: error.hint, ..Self::new(code, error.message, span, error.label) }
    }

    /// Adds a related place.
    pub fn label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn suggest(self, span: Span, replacement: impl Into<String>) -> Self {
        Self { suggestion: Some(Suggestion { span, replacement: replacement.into() }), ..self }
    }

    /// The place of the fault.
    pub fn span(&self) -> Span {
        self.labels[0].span
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
