//! What the thing under the pointer is: its signature, its documentation, and a curve's shape.

use super::Answer;
use super::cursor::Cursor;
use super::{completion, describe, vocabulary};
use crate::analysis::View;
use crate::workspace::Workspace;
use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};
use std::ops::Range;
use usgraph_compiler::index::DefinitionKind;
use usgraph_dsl::token::{TokenKind, tokens};

/// A declaration up to this many bytes long is shown whole.
const SHORT: usize = 200;

struct Found {
    bytes: Range<usize>,
    code: String,
    doc: String,
}

pub fn hover(workspace: &Workspace, params: HoverParams) -> Answer<Hover> {
    let params = params.text_document_position_params;
    let view = workspace.view(&params.text_document.uri)?;
    let (index, offset) = (&view.analysis.checked.index, view.offset(params.position));
    let name = view.name_at(params.position);
    let found = name
        .map(|(span, definition)| declared(&view, span.start..span.end, definition))
        .or_else(|| built_in(&view, offset));

    let named = name.and_then(|(_, definition)| index.curves.iter().find(|curve| curve.definition == Some(definition)));
    let around = || {
        index
            .curves
            .iter()
            .find(|curve| curve.span.file == view.file && (curve.span.start..curve.span.end).contains(&offset))
    };
    let curve = named.or_else(around);
    let Some(bytes) =
        found.as_ref().map(|found| found.bytes.clone()).or(curve.map(|curve| curve.span.start..curve.span.end))
    else {
        return Ok(None);
    };
    let is_markdown = workspace.client.hovers_markdown;
    let block = |language: &str, text: String| if is_markdown { format!("```{language}\n{text}\n```") } else { text };
    let mut parts = Vec::new();
    if let Some(Found { code, doc, .. }) = found {
        parts.extend((!code.is_empty()).then(|| block("usl", code)));
        parts.extend((!doc.is_empty()).then_some(doc));
    }
    parts.extend(curve.map(|curve| block("text", describe::shape(index, curve))));
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let contents = HoverContents::Markup(MarkupContent { kind, value: parts.join("\n\n") });
    Ok(Some(Hover { contents, range: Some(view.range(bytes)) }))
}

fn declared(view: &View, bytes: Range<usize>, definition: usize) -> Found {
    use DefinitionKind::{Curve, Enum, Event, Factor, Key, Sequence, Targets, Task};
    let definition = &view.analysis.definitions()[definition];
    let whole = view.analysis.text(definition.item_span);
    let is_telling = matches!(definition.kind, Curve | Enum | Event | Factor | Key | Sequence | Targets | Task);
    let code = if is_telling && whole.len() <= SHORT && !whole.contains("```") {
        whole.to_owned()
    } else {
        describe::signature(definition)
    };
    Found { bytes, code, doc: definition.doc.clone() }
}

fn built_in(view: &View, offset: usize) -> Option<Found> {
    let text = view.text();
    let token = tokens(text)
        .find(|token| token.span.end > offset)
        .filter(|token| token.span.start <= offset && token.kind == TokenKind::Word)?;
    let (bytes, word) = (token.span.range(), &text[token.span.range()]);
    let offers = completion::offers(view.analysis.definitions(), &Cursor::at(text, token.span.start));
    if let Some(offer) =
        offers.into_iter().find(|offer| !offer.is_declared && offer.label == word && !offer.doc.is_empty())
    {
        return Some(Found { bytes, code: offer.detail, doc: offer.doc });
    }
    let (_, doc) = vocabulary::DECLARATIONS
        .iter()
        .chain(vocabulary::OPENERS)
        .chain(vocabulary::ELSE)
        .find(|(keyword, _)| *keyword == word)?;
    Some(Found { bytes, code: String::new(), doc: (*doc).to_owned() })
}
