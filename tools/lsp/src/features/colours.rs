//! Semantic tokens. They cover the whole text, so an editor with no grammar for USL still colours it.

use super::Answer;
use super::vocabulary::{self, Words};
use crate::workspace::Workspace;
use lsp_types::{
    Position, SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensLegend, SemanticTokensParams,
    SemanticTokensResult,
};
use std::collections::HashMap;
use usgraph_compiler::index::DefinitionKind as Kind;
use usgraph_dsl::token::{self, TokenKind};

#[rustfmt::skip]
const TYPES: [&str; 15] = [
    "comment", "string", "number", "keyword", "operator", "namespace", "variable", "property", "parameter", "type",
    "enumMember", "function", "method", "class", "event",
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend { token_types: TYPES.map(SemanticTokenType::new).into(), token_modifiers: Vec::new() }
}

fn of_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Graph => "namespace",
        Kind::Let | Kind::Key | Kind::Factor | Kind::Targets | Kind::Event => "variable",
        Kind::Field => "property",
        Kind::Parameter => "parameter",
        Kind::Enum => "type",
        Kind::Variant => "enumMember",
        Kind::Curve => "function",
        Kind::Task => "method",
        Kind::Sequence | Kind::Choice => "class",
        Kind::Evaluator => "event",
    }
}

/// The words that are known by their place, and not reserved.
const KEYWORDS: [Words; 4] =
    [vocabulary::STATEMENTS, vocabulary::EXPECTATIONS, vocabulary::OPENERS, vocabulary::BLOCKS];

/// A word that nothing declares.
fn of_word(word: &str, next: &str) -> Option<&'static str> {
    let is_in = |words: Words| words.iter().any(|(known, _)| *known == word);
    match next {
        _ if usgraph_dsl::RESERVED.contains(&word) => Some("keyword"),
        ":" => Some("parameter"),
        _ if is_in(vocabulary::TYPES) => Some("type"),
        _ if matches!(word, "fail" | "remove") || KEYWORDS.iter().any(|words| is_in(words)) => Some("keyword"),
        _ if next == "("
            || word == "keys"
            || usgraph_compiler::expr::FAMILIES.iter().any(|family| family.name == word) =>
        {
            Some("function")
        }
        _ => None,
    }
}

pub fn tokens(workspace: &Workspace, params: SemanticTokensParams) -> Answer<SemanticTokensResult> {
    let view = workspace.view(&params.text_document.uri)?;
    let (text, definitions) = (view.text(), view.analysis.definitions());
    let names = view.analysis.names().filter(|(span, _)| span.file == view.file);
    let names: HashMap<_, _> = names.map(|(span, definition)| (span.start, definitions[definition].kind)).collect();
    let (mut data, mut last) = (Vec::new(), Position::default());
    let mut tokens = token::tokens(text).peekable();
    while let Some(token) = tokens.next() {
        let word = &text[token.span.range()];
        let colour = match token.kind {
            TokenKind::Comment => Some("comment"),
            TokenKind::Text => Some("string"),
            TokenKind::Number => Some("number"),
            TokenKind::Punctuation if word == "->" => Some("operator"),
            TokenKind::Word => {
                let next = tokens.peek().map_or("", |next| &text[next.span.range()]);
                names.get(&token.span.start).copied().map(of_name).or_else(|| of_word(word, next))
            }
            _ => None,
        };
        let colour = colour.filter(|colour| workspace.client.token_types.iter().any(|it| it.as_str() == *colour));
        let Some(colour) = TYPES.iter().position(|known| Some(*known) == colour) else { continue };
        // Not every editor takes a token of several lines.
        let mut start = token.span.start;
        for line in word.split(['\n', '\r']) {
            let range = view.range(start..start + line.len());
            start += line.len() + 1;
            if !line.is_empty() {
                let column = range.start.character - if range.start.line == last.line { last.character } else { 0 };
                data.push(SemanticToken {
                    delta_line: range.start.line - last.line,
                    delta_start: column,
                    length: range.end.character - range.start.character,
                    token_type: colour as u32,
                    token_modifiers_bitset: 0,
                });
                last = range.start;
            }
        }
    }
    Ok(Some(SemanticTokens { result_id: None, data }.into()))
}
