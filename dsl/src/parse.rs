//! From text to a syntax tree. Each declaration is parsed by itself, so that an error in one hides none in another.

mod chain;
mod explain;
mod expression;
mod item;
mod literal;
mod reader;
mod source;
mod statement;

use crate::SyntaxError;
use crate::limits::MAX_ERRORS;
use crate::syntax::{Expr, File};
use grammar::{Grammar, Rule};
use reader::Reader;
use source::Source;

#[allow(dead_code, reason = "generated")]
mod grammar {
    pub struct Grammar;
    include!("usl.pest.rs");
}

type Node<'a> = pest::iterators::Pair<'a, Rule>;
type Result<T> = std::result::Result<T, SyntaxError>;

/// As much of a file as could be read, and what is wrong with the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parsed {
    /// A declaration with an error is in it as `ItemKind::Broken`.
    pub file: File,
    /// In the order of the text, at most one for each declaration.
    pub errors: Vec<SyntaxError>,
}

/// Parses a whole file. Spans are byte offsets into `text`.
pub fn parse(text: &str) -> Parsed {
    let source = match Source::new(text) {
        Ok(source) => source,
        Err(error) => return Parsed { file: File::default(), errors: vec![error] },
    };
    let mut parsed = Parsed::default();
    for tokens in source.declarations() {
        let reader = Reader::new(&source, tokens);
        let item = reader.parse(Rule::declaration).and_then(|node| reader.item(node));
        parsed.file.items.push(item.unwrap_or_else(|error| {
            parsed.errors.push(error);
            reader.broken_item()
        }));
        if parsed.errors.len() == MAX_ERRORS {
            break;
        }
    }
    parsed.file.comments.clone_from(&source.comments);
    parsed
}

/// Parses a text that is one expression.
///
/// # Errors
/// The first thing that is wrong with it.
pub fn parse_expression(text: &str) -> Result<Expr> {
    let source = Source::new(text)?;
    let reader = Reader::new(&source, 0..source.tokens.len());
    reader.expr(reader.parse(Rule::lone_expression)?)
}
