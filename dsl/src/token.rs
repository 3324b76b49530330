//! Cuts text into tokens by Rust's lexical rules. It never fails: what it cannot read becomes a token too.

use crate::syntax::Span;
use unicode_ident::{is_xid_continue, is_xid_start};

/// The words that cannot be names, unless written `r#word`.
#[rustfmt::skip]
pub const RESERVED: &[&str] = &[
    "graph", "use", "let", "blackboard", "enum", "targets", "factor", "curve", "task", "root", "sequence", "choice",
    "evaluator", "test", "when", "while", "finally", "do", "try", "else", "atomic", "if", "match", "true", "false",
    "none",
];

/// The reserved words that start a declaration.
pub const DECLARATIONS: &[&str] = &[
    "graph",
    "use",
    "let",
    "blackboard",
    "enum",
    "targets",
    "factor",
    "curve",
    "task",
    "root",
    "sequence",
    "choice",
    "test",
];

/// The words that start a declaration only where the text before them is complete, and are names anywhere else.
pub const OPENERS: &[&str] = &["event", "extend", "override"];

/// Whether `text` can be written, as it is, where a name goes.
pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_word) && text.chars().all(is_xid_continue) && text != "_" && !RESERVED.contains(&text)
}

/// A piece of text that is not white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// What sort of piece it is.
    pub kind: TokenKind,
    /// Where it is. A line comment's span stops before the line end.
    pub span: Span,
}

/// The sorts of token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a reserved word.
    Word,
    /// A number with its suffix, which may be a wrong one.
    Number,
    /// A string with its quotes.
    Text,
    /// An operator, a bracket or a separator.
    Punctuation,
    /// `// …`, `/// …` or `/* … */`.
    Comment,
    /// A character that USL does not use, or a string or comment that never ends.
    Invalid,
}

/// The tokens of `text`, in order.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> + '_ {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(|c| !is_space(c))?;
        let (kind, length) = first_token(&text[start..]);
        end = start + length;
        Some(Token { kind, span: Span { start, end } })
    })
}

/// The text without its comments, and with one space for each gap. A string keeps its value.
pub fn one_line(text: &str) -> String {
    let (mut line, mut end) = (String::new(), None);
    for Token { span, .. } in tokens(text).filter(|token| token.kind != TokenKind::Comment) {
        line.extend(end.replace(span.end).filter(|&end| end < span.start).map(|_| ' '));
        // A backslash continues a string on its next line.
        for (at, part) in text[span.range()].split(['\n', '\r']).enumerate() {
            if at > 0 && line.ends_with('\\') && !part.trim_start().is_empty() {
                line.pop();
            }
            line += if at > 0 { part.trim_start() } else { part };
        }
    }
    line
}

/// Text pasted from a web page or a chat brings invisible characters, which count as spaces.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}')
}

fn starts_word(c: char) -> bool {
    c == '_' || is_xid_start(c)
}

fn first_token(rest: &str) -> (TokenKind, usize) {
    let closed = |kind, length: Option<usize>| length.map_or((TokenKind::Invalid, rest.len()), |length| (kind, length));
    match rest.as_bytes() {
        [b'/', b'/', ..] => (TokenKind::Comment, rest.find(['\n', '\r']).unwrap_or(rest.len())),
        [b'/', b'*', ..] => closed(TokenKind::Comment, block_comment(rest.as_bytes())),
        [b'"', ..] => closed(TokenKind::Text, string(rest.as_bytes())),
        [b'r', b'"' | b'#', ..] if rest[1..].trim_start_matches('#').starts_with('"') => {
            closed(TokenKind::Text, raw_string(rest))
        }
        [b'r', b'#', ..] if rest[2..].starts_with(starts_word) => (TokenKind::Word, word_end(rest, 2)),
        [b'0'..=b'9', ..] => (TokenKind::Number, word_end(rest, digits_end(rest))),
        [b'-' | b'=', b'>', ..] | [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] => {
            (TokenKind::Punctuation, 2)
        }
        [byte, ..] if b"(){}[],:.=<>+-*/%!|".contains(byte) => (TokenKind::Punctuation, 1),
        _ if rest.starts_with(starts_word) => match word_end(rest, 0) {
            1 if rest.starts_with('_') => (TokenKind::Punctuation, 1),
            length => (TokenKind::Word, length),
        },
        _ => (TokenKind::Invalid, rest.chars().next().map_or(0, char::len_utf8)),
    }
}

fn word_end(text: &str, from: usize) -> usize {
    text[from..].find(|c| !is_xid_continue(c)).map_or(text.len(), |length| from + length)
}

/// Where the decimal digits, fraction and exponent at the start of `text` end, and so where a suffix starts.
pub(crate) fn digits_end(text: &str) -> usize {
    let run = |from: usize| from + text[from..].bytes().take_while(|b| b.is_ascii_digit() || *b == b'_').count();
    let mut end = run(0);
    if text[end..].strip_prefix('.').is_some_and(|after| !after.starts_with(|c| c == '.' || starts_word(c))) {
        end = run(end + 1);
    }
    match &text.as_bytes()[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => run(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => run(end + 2),
        _ => end,
    }
}

fn block_comment(bytes: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (2, 1_usize);
    while depth > 0 {
        (at, depth) = match bytes.get(at..at + 2)? {
            b"/*" => (at + 2, depth + 1),
            b"*/" => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

fn string(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match bytes.get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

fn raw_string(text: &str) -> Option<usize> {
    let open = text.find('"')? + 1;
    let close = format!("\"{}", &text[1..open - 1]);
    Some(open + text[open..].find(&close)? + close.len())
}

#[test]
fn one_line_leaves_strings_as_they_are() {
    let text = " f(a,/* b */c) // d\n  == \"e  // \\\r\n   g\" ";
    assert_eq!(one_line(text), "f(a, c) == \"e  // g\"");
}
