//! Turns the tokens of an inline graph back into text, remembering where each came from.

use proc_macro::{Delimiter, Spacing, Span, TokenTree};

/// What the compiler calls an inline graph. It has no folder, so `use` starts from the crate's.
pub const NAME: &str = "inline graph";

pub struct Inline {
    /// Each token is on the line that it has in the Rust file, so that generated comments name the right lines.
    pub text: String,
    line: usize,
    /// Where each token starts in the text, in order.
    places: Vec<(usize, Span)>,
}

impl Inline {
    pub fn new(tokens: Vec<TokenTree>) -> Self {
        let mut inline = Self { text: String::new(), line: 1, places: Vec::new() };
        inline.add_all(tokens);
        inline
    }

    /// The token at a byte of the text.
    pub fn span_at(&self, offset: usize) -> Span {
        let after = self.places.partition_point(|&(start, _)| start <= offset);
        self.places.get(after.saturating_sub(1)).map_or_else(Span::call_site, |&(_, span)| span)
    }

    fn add_all(&mut self, tokens: Vec<TokenTree>) {
        let (mut rest, mut joined) = (tokens.as_slice(), false);
        while let [token, others @ ..] = rest {
            if let Some(doc) = as_doc(rest) {
                for line in doc.split('\n') {
                    self.add(&format!("///{line}\n"), token.span(), false);
                }
                rest = &rest[2..];
                continue;
            }
            if let TokenTree::Group(group) = token {
                let [open, close] = match group.delimiter() {
                    Delimiter::Parenthesis => ["(", ")"],
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    Delimiter::None => ["", ""],
                };
                self.add(open, group.span_open(), false);
                self.add_all(group.stream().into_iter().collect());
                self.add(close, group.span_close(), false);
            } else {
                self.add(&token.to_string(), token.span(), joined);
            }
            joined = matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
            rest = others;
        }
    }

    fn add(&mut self, text: &str, span: Span, joined: bool) {
        let touches =
            |&(_, last): &(usize, Span)| (last.end().line(), last.end().column()) == (span.line(), span.column());
        // Some editors give every token one empty place, which tells nothing.
        let placed = span.column() != span.end().column();
        if !joined && span.line() > self.line {
            self.text.extend(std::iter::repeat_n('\n', span.line() - self.line));
            self.line = span.line();
        } else if !(joined || placed && self.places.last().is_some_and(touches)) {
            self.text.push(' ');
        }
        self.places.push((self.text.len(), span));
        self.text.push_str(text);
        self.line += text.matches('\n').count();
    }
}

/// The text of a doc comment, which reaches a macro as `#[doc = "…"]`.
fn as_doc(tokens: &[TokenTree]) -> Option<String> {
    let [TokenTree::Punct(hash), TokenTree::Group(group), ..] = tokens else { return None };
    let inside: Vec<TokenTree> = group.stream().into_iter().collect();
    let [TokenTree::Ident(name), TokenTree::Punct(_), text] = inside.as_slice() else { return None };
    as_string(text).filter(|_| *hash == '#' && name.to_string() == "doc")
}

/// The path in `usgraph!("path")`.
pub fn as_path(tokens: &[TokenTree]) -> Option<(String, Span)> {
    match tokens {
        [path] => Some((as_string(path)?, path.span())),
        [path, TokenTree::Punct(comma)] if *comma == ',' => Some((as_string(path)?, path.span())),
        _ => None,
    }
}

/// Also for a literal that another macro has passed on, which arrives in an invisible group.
fn as_string(token: &TokenTree) -> Option<String> {
    syn::parse::<syn::LitStr>(token.clone().into()).ok().map(|literal| literal.value())
}
