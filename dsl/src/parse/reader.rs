//! Runs the grammar over one declaration, and leads from its nodes back to the text.

use super::source::Source;
use super::{Grammar, Node, Result, Rule, explain, literal};
use crate::SyntaxError;
use crate::limits::MAX_NESTING;
use crate::syntax::{Doc, Name, Span, Text};
use crate::token::{Token, TokenKind};
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use std::ops::Range;

pub(super) struct Reader<'a> {
    pub source: &'a Source<'a>,
    /// Which of the source's tokens are being read.
    pub range: Range<usize>,
    /// Those tokens in the form that the grammar reads.
    spaced: String,
    /// Where each starts in `spaced`.
    starts: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source<'a>, range: Range<usize>) -> Self {
        let (mut spaced, mut starts) = (String::new(), Vec::with_capacity(range.len()));
        for index in range.clone() {
            starts.push(spaced.len());
            spaced.push_str(match source.tokens[index].kind {
                TokenKind::Text => "\"",
                TokenKind::Invalid => "?",
                _ => source.word(index),
            });
            spaced.push(' ');
        }
        Self { source, range, spaced, starts }
    }

    pub fn parse(&self, rule: Rule) -> Result<Node<'_>> {
        self.check_nesting()?;
        let mut nodes = Grammar::parse(rule, &self.spaced).map_err(|error| {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            let expected = match error.variant {
                ErrorVariant::ParsingError { positives, .. } => positives,
                ErrorVariant::CustomError { .. } => Vec::new(),
            };
            explain::unexpected(self, self.index_at(at), rule, &expected)
        })?;
        Ok(nodes.next().expect("both entry rules hold a node"))
    }

    /// The grammar recurses at each bracket, and between an `if` or `match` and its brace.
    fn check_nesting(&self) -> Result<()> {
        let mut open = Vec::new();
        for index in self.range.clone() {
            match self.source.word(index) {
                "{" if matches!(open.last(), Some(&("if" | "match"))) && !self.opens_keys(index) => {
                    open.pop();
                    open.push("{");
                }
                word @ ("(" | "{" | "[" | "if" | "match") => open.push(word),
                ")" | "}" | "]" => drop(open.pop()),
                _ => {}
            }
            if open.len() > MAX_NESTING {
                let message = format!("brackets are nested deeper than the limit of {MAX_NESTING}");
                return Err(SyntaxError::limit(
                    self.source.tokens[index].span,
                    message,
                    "name an inner part with `let`",
                ));
            }
        }
        Ok(())
    }

    /// The same look-ahead as the grammar's `keys` rule.
    fn opens_keys(&self, brace: usize) -> bool {
        let word = |index| self.source.word(index);
        let time = brace + 1 + usize::from(matches!(word(brace + 1), "-" | "+"));
        word(brace - 1) == "keys" && (word(brace + 1) == "}" || word(time + 1) == ":")
    }

    fn index_at(&self, offset: usize) -> usize {
        self.range.start + self.starts.partition_point(|start| *start < offset)
    }

    /// The index of a node's first token in the source.
    pub fn index(&self, node: &Node) -> usize {
        self.index_at(node.as_span().start())
    }

    fn token(&self, node: &Node) -> Token {
        self.source.tokens[self.index(node)]
    }

    pub fn span(&self, node: &Node) -> Span {
        self.token(node).span.to(self.source.tokens[self.index_at(node.as_span().end()) - 1].span)
    }

    /// The text of a node's first token.
    pub fn word(&self, node: &Node) -> &'a str {
        self.source.word(self.index(node))
    }

    pub fn doc(&self, node: &Node) -> Doc {
        self.source.doc_before(self.index(node))
    }

    pub fn name(&self, node: Node) -> Name {
        self.name_at(self.index(&node))
    }

    pub fn name_at(&self, index: usize) -> Name {
        Name { text: literal::name(self.source.word(index)), span: self.source.tokens[index].span }
    }

    pub fn text(&self, node: Node) -> Result<Text> {
        let span = self.token(&node).span;
        Ok(Text { value: literal::string(self.word(&node), span)?, span })
    }
}

/// The children of `node` that match `rule`.
pub(super) fn all<'a>(node: &Node<'a>, rule: Rule) -> impl Iterator<Item = Node<'a>> + use<'a> {
    node.clone().into_inner().filter(move |child| child.as_rule() == rule)
}

pub(super) fn find<'a>(node: &Node<'a>, rule: Rule) -> Option<Node<'a>> {
    all(node, rule).next()
}

/// A child that the grammar demands.
pub(super) fn child<'a>(node: &Node<'a>, rule: Rule) -> Node<'a> {
    find(node, rule).expect("the grammar demands this child")
}

/// Builds each node, into a list with no room to spare. Most lists hold one large item, and room for the usual four
/// would be most of a tree's memory.
pub(super) fn build<'a, T>(
    nodes: impl Iterator<Item = Node<'a>>,
    mut one: impl FnMut(Node<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut built = Vec::with_capacity(1);
    for node in nodes {
        built.push(one(node)?);
    }
    built.shrink_to_fit();
    Ok(built)
}
