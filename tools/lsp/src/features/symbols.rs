//! The outline of a document, and the search for a name in every file.

#![expect(deprecated, reason = "the protocol's symbols have an old field that must be filled")]

use super::{Answer, describe};
use crate::analysis::View;
use crate::workspace::Workspace;
use lsp_types::{
    DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, Location, Range, SymbolInformation, SymbolKind, Url,
    WorkspaceSymbolParams, WorkspaceSymbolResponse,
};
use usgraph_compiler::ids::FileId;
use usgraph_compiler::index::Definition;
use usgraph_dsl::syntax::ItemKind;

pub fn in_document(workspace: &Workspace, params: DocumentSymbolParams) -> Answer<DocumentSymbolResponse> {
    let view = workspace.view(&params.text_document.uri)?;
    let definitions = view.analysis.definitions();
    let mut children = vec![Vec::new(); definitions.len()];
    let mut outline = Vec::new();
    for (position, definition) in definitions.iter().enumerate().filter(|(_, found)| found.name_span.file == view.file)
    {
        definition.parent.map_or(&mut outline, |parent| &mut children[parent]).push(position);
    }
    let has_newer_kinds = workspace.client.has_newer_outline_kinds;
    let mut symbols: Vec<_> = outline.iter().map(|&at| declared(&view, &children, at, has_newer_kinds)).collect();
    // These two declare no name, so the index does not have them.
    for item in usgraph_dsl::parse(view.text()).file.items {
        let name = match item.kind {
            ItemKind::Root(_) => "root".to_owned(),
            ItemKind::Test { name, .. } => format!("test {:?}", name.value),
            _ => continue,
        };
        let [range, keyword] = [item.span.range(), item.span.start..item.span.start + 4].map(|bytes| view.range(bytes));
        symbols.push(leaf(name, SymbolKind::METHOD, range, keyword));
    }
    symbols.sort_by_key(|symbol| symbol.range.start);
    if workspace.client.nests_symbols {
        return Ok(Some(symbols.into()));
    }
    let mut flat = Vec::new();
    flatten(symbols, None, &params.text_document.uri, &mut flat);
    Ok(Some(flat.into()))
}

fn kind(definition: &Definition, has_newer_kinds: bool) -> SymbolKind {
    let (kind, _) = describe::icons(definition.kind);
    if has_newer_kinds { kind } else { describe::older_symbol(kind) }
}

fn leaf(name: String, kind: SymbolKind, range: Range, selection_range: Range) -> DocumentSymbol {
    DocumentSymbol { name, kind, range, selection_range, detail: None, children: None, tags: None, deprecated: None }
}

fn listed(name: String, kind: SymbolKind, location: Location, container: Option<&str>) -> SymbolInformation {
    SymbolInformation { name, kind, location, container_name: container.map(Into::into), tags: None, deprecated: None }
}

fn declared(view: &View, children: &[Vec<usize>], position: usize, has_newer_kinds: bool) -> DocumentSymbol {
    let definition = &view.analysis.definitions()[position];
    let [item, name] = [definition.item_span, definition.name_span].map(|span| view.analysis.range(span));
    let whole = Range::new(item.start.min(name.start), item.end.max(name.end));
    let inner = children[position].iter().map(|child| declared(view, children, *child, has_newer_kinds));
    DocumentSymbol {
        detail: Some(definition.type_text.clone()),
        children: Some(inner.collect()),
        ..leaf(definition.name.clone(), kind(definition, has_newer_kinds), whole, name)
    }
}

fn flatten(symbols: Vec<DocumentSymbol>, container: Option<&str>, uri: &Url, flat: &mut Vec<SymbolInformation>) {
    for DocumentSymbol { name, kind, range, children, .. } in symbols {
        flat.push(listed(name.clone(), kind, Location::new(uri.clone(), range), container));
        flatten(children.unwrap_or_default(), Some(&name), uri, flat);
    }
}

pub fn in_workspace(workspace: &Workspace, params: WorkspaceSymbolParams) -> Answer<WorkspaceSymbolResponse> {
    let query = params.query.to_lowercase();
    let is_wanted = |definition: &&Definition| {
        let mut letters = definition.name.chars().flat_map(char::to_lowercase);
        definition.name_span.file == FileId(0) && query.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    let mut symbols = Vec::new();
    for analysis in workspace.everything()? {
        symbols.extend(analysis.definitions().iter().filter(is_wanted).map(|definition| {
            let kind = kind(definition, workspace.client.has_newer_search_kinds);
            let container = definition.parent.map(|parent| analysis.definitions()[parent].name.as_str());
            listed(definition.name.clone(), kind, workspace.location(&analysis, definition.name_span), container)
        }));
    }
    Ok(Some(WorkspaceSymbolResponse::Flat(symbols)))
}
