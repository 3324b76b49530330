//! Diagnostics as errors and warnings of the game's build.

use proc_macro::{Group, Span, TokenStream, TokenTree};
use usgraph_compiler::check::Checked;
use usgraph_compiler::diagnostic::Style;
use usgraph_compiler::ids::FileId;

use crate::inline::Inline;

/// One about inline text points at its token. Stable Rust cannot point into another file, so one about a file points
/// at `whole` and carries its own snippet.
pub fn diagnostics(checked: &Checked, inline: Option<&Inline>, whole: Span) -> TokenStream {
    let mut output = TokenStream::new();
    for diagnostic in &checked.diagnostics {
        let (text, span) = match inline.filter(|_| diagnostic.span().file == FileId(0)) {
            Some(inline) => {
                let labels = diagnostic.labels.iter().filter(|label| !label.message.is_empty()).map(|label| {
                    let source = &checked.sources[label.span.file];
                    let file = if label.span.file == FileId(0) { "line " } else { &format!("{}:", source.name) };
                    format!("\n{file}{}: {}", source.line(label.span.start), label.message)
                });
                let notes: String =
                    labels.chain(diagnostic.hint.iter().map(|hint| format!("\nhelp: {hint}"))).collect();
                (
                    format!("[{}] {}{notes}", diagnostic.code, diagnostic.message),
                    inline.span_at(diagnostic.span().start),
                )
            }
            None => {
                let rendered = diagnostic.render(&checked.sources, Style::Plain);
                // rustc puts the severity in front itself.
                let text = rendered.trim_start_matches(char::is_alphabetic).replacen("]:", "]", 1);
                (text.trim_end().to_owned(), whole)
            }
        };
        output.extend(if diagnostic.is_error() { error(&text, span) } else { warning(&text, span) });
    }
    output
}

pub fn error(text: &str, span: Span) -> TokenStream {
    at(span, crate::parse(&format!("::core::compile_error!({text:?});")))
}

/// Using something deprecated is the one warning that a macro can cause on stable Rust.
fn warning(text: &str, span: Span) -> TokenStream {
    let item = format!("#[deprecated(note = {text:?})] const fn usgraph_warning() {{}}");
    at(span, crate::parse(&format!("const _: () = {{ {item} usgraph_warning() }};")))
}

fn at(span: Span, tokens: TokenStream) -> TokenStream {
    let place = |token| {
        let mut token = match token {
            TokenTree::Group(group) => Group::new(group.delimiter(), at(span, group.stream())).into(),
            other => other,
        };
        token.set_span(span);
        token
    };
    tokens.into_iter().map(place).collect()
}
