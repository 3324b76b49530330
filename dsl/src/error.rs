//! What is wrong with a text, and where.

use crate::syntax::Span;

/// A place where the text is not USL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// On character boundaries. Empty where something is missing at the end of a declaration.
    pub span: Span,
    /// What is wrong, complete without the label.
    pub message: String,
    /// A few words to print under the span.
    pub label: String,
    /// What to try.
    pub hint: Option<String>,
    /// Whether the text is malformed or only too much.
    pub kind: ErrorKind,
}

/// The two ways in which a text is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// It does not follow the grammar.
    Syntax,
    /// It exceeds one of the [`limits`](crate::limits).
    Limit,
}

impl SyntaxError {
    pub(crate) fn new(span: Span, message: impl Into<String>, label: impl Into<String>) -> Self {
        Self { span, message: message.into(), label: label.into(), hint: None, kind: ErrorKind::Syntax }
    }

    pub(crate) fn limit(span: Span, message: String, hint: &str) -> Self {
        Self { kind: ErrorKind::Limit, ..Self::new(span, message, "the limit is passed here").with_hint(hint) }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl std::fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}

/// A piece of the user's text, fit for a message: in backticks, on one line, and cut short.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "…" } else { "" })
}
