//! Users' text as comments that stay comments, and strings that stay strings.

use super::Out;
use crate::code::put;
use crate::program::Line;

impl Out<'_> {
    /// The user's doc comment, or ours if there is none.
    pub(super) fn doc(&mut self, doc: &str, otherwise: &str) {
        for line in if doc.trim().is_empty() { otherwise } else { doc }.lines() {
            put!(self, "/// {}", markdown(line));
        }
    }
}

/// A string literal on one line, whatever the text.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.escape_default())
}

/// `file:line`.
pub(super) fn place(line: &Line) -> String {
    format!("{}:{}", comment(&line.file), line.number)
}

/// Without line breaks, or the marks of direction that rustc refuses.
pub(super) fn comment(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}'), " ")
}

/// Keeps code spans, but opens no code block, which rustdoc would run as a test, and no link or HTML.
fn markdown(line: &str) -> String {
    let line = comment(line).split_whitespace().collect::<Vec<_>>().join(" ");
    let spans_close = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let (mut safe, mut in_span) = (String::new(), false);
    for c in line.chars() {
        if c == '`' && spans_close {
            in_span = !in_span;
        } else if !in_span && "`~<[]\\".contains(c) {
            safe.push('\\');
        }
        safe.push(c);
    }
    safe
}

#[test]
fn a_doc_comment_runs_nothing() {
    assert_eq!(markdown("    ```rust"), r"\`\`\`rust");
    assert_eq!(markdown("`a < b` <b>[c]\r~~~"), r"`a < b` \<b>\[c\] \~\~\~");
}
