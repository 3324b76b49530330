//! A file's tokens and comments, and where its declarations start.

use super::Result;
use crate::SyntaxError;
use crate::limits::{MAX_BYTES, MAX_TOKENS};
use crate::syntax::{Doc, Span};
use crate::token::{DECLARATIONS, OPENERS, RESERVED, Token, TokenKind, tokens};
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

pub(super) struct Source<'a> {
    pub text: &'a str,
    /// Without the comments.
    pub tokens: Vec<Token>,
    pub comments: Vec<Span>,
    neighbours: OnceCell<BTreeSet<[&'a str; 2]>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        const HINT: &str = "split the graph";
        if text.len() > MAX_BYTES {
            let message = format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20);
            return Err(SyntaxError::limit(Span::default(), message, HINT));
        }
        let mut source = Self { text, tokens: Vec::new(), comments: Vec::new(), neighbours: OnceCell::new() };
        for (count, token) in tokens(text).enumerate() {
            if count == MAX_TOKENS {
                let message = format!("the file has more than the limit of {MAX_TOKENS} words and symbols");
                return Err(SyntaxError::limit(Span::default(), message, HINT));
            }
            match token.kind {
                TokenKind::Comment => source.comments.push(token.span),
                _ => source.tokens.push(token),
            }
        }
        Ok(source)
    }

    /// The text of a token, or nothing past the end.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &self.text[token.span.range()])
    }

    /// What lies between a token and the one before it.
    fn gap_before(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.tokens[before].span.end)..self.tokens[index].span.start
    }

    pub fn starts_line(&self, index: usize) -> bool {
        self.text[self.gap_before(index)].contains(['\n', '\r'])
    }

    /// Whether these two tokens stand side by side anywhere.
    pub fn has_neighbours(&self, first: &'a str, second: &'a str) -> bool {
        let all = || (1..self.tokens.len()).map(|index| [self.word(index - 1), self.word(index)]).collect();
        self.neighbours.get_or_init(all).contains(&[first, second])
    }

    pub fn doc_before(&self, index: usize) -> Doc {
        let mut gap = self.gap_before(index);
        // An optional comma must not change what a comment documents.
        if index > 0 && self.word(index - 1) == "," {
            gap.start = self.gap_before(index - 1).start;
        }
        let comments = &self.comments[self.comments.partition_point(|comment| comment.start < gap.start)..];
        let lines = comments
            .iter()
            .take_while(|comment| comment.start < gap.end)
            .filter_map(|comment| self.text[comment.range()].strip_prefix("///"))
            .filter(|line| !line.starts_with('/'))
            .map(|line| line.strip_prefix([' ', '\u{A0}']).unwrap_or(line).trim_end());
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The tokens of each declaration. Where the text is valid the cuts are exact; elsewhere layout guides them.
    pub fn declarations(&self) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        let (mut start, mut depth) = (0, 0_usize);
        for index in 0..self.tokens.len() {
            match self.word(index) {
                "(" | "{" | "[" => depth += 1,
                ")" | "}" | "]" => depth = depth.saturating_sub(1),
                _ if index == start + 1 && OPENERS.contains(&self.word(start)) => {}
                word if index > start
                    && depth == 0
                    && OPENERS.contains(&word)
                    && self.can_end_declaration(index - 1) =>
                {
                    ranges.push(start..index);
                    start = index;
                }
                word if index > start && DECLARATIONS.contains(&word) => {
                    let follows_whole = depth == 0 && self.can_end_declaration(index - 1);
                    if follows_whole || (self.starts_line(index) && self.reads_as_declaration(index)) {
                        ranges.push(start..index);
                        (start, depth) = (index, 0);
                    }
                }
                _ => {}
            }
        }
        ranges.extend((start < self.tokens.len()).then_some(start..self.tokens.len()));
        ranges
    }

    fn can_end_declaration(&self, index: usize) -> bool {
        match self.word(index) {
            ")" | "}" | "]" | "," | "true" | "false" | "none" => true,
            word => self.tokens[index].kind != TokenKind::Punctuation && !RESERVED.contains(&word),
        }
    }

    /// Tells a declaration's keyword from a reserved word that was meant as a name.
    fn reads_as_declaration(&self, index: usize) -> bool {
        let next = self.tokens.get(index + 1).map(|token| token.kind);
        match self.word(index) {
            "root" => self.word(index + 1) == "->",
            "blackboard" => self.word(index + 1) == "{",
            "use" | "test" => next == Some(TokenKind::Text),
            _ => next == Some(TokenKind::Word) && !self.starts_line(index + 1),
        }
    }
}
