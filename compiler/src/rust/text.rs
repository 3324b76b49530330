//! Users' text as tokens: names, and comments that stay comments.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

/// A name from `names`, or one of the machine's.
pub(super) fn ident(name: &str) -> Ident {
    name.strip_prefix("r#")
        .map_or_else(|| Ident::new(name, Span::call_site()), |raw| Ident::new_raw(raw, Span::call_site()))
}

/// A path from `names`, or the output of `Debug` for plain data, which is Rust.
pub(super) fn lexed(text: &str) -> TokenStream {
    text.parse().expect("it is made of Rust's tokens")
}

/// A number of whichever type is wanted.
pub(super) fn number(value: impl TryInto<u64>) -> Literal {
    Literal::u64_unsuffixed(value.try_into().ok().expect("a count fits 64 bits"))
}

/// The user's doc comment, or ours if there is none.
pub(super) fn doc(doc: &str, otherwise: &str) -> TokenStream {
    let lines = if doc.trim().is_empty() { otherwise } else { doc }.lines().map(|line| format!(" {}", markdown(line)));
    quote!(#(#[doc = #lines])*)
}

/// Without line breaks, or the marks of direction that rustc refuses.
pub(super) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}'), " ")
}

/// Keeps code spans, but opens no code block, which rustdoc would run as a test, and no link or HTML.
fn markdown(line: &str) -> String {
    let line = one_line(line).split_whitespace().collect::<Vec<_>>().join(" ");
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
