//! The outline of a document, and the search for a name in every file.

use super::describe;
use crate::analysis::Analysis;
use crate::position::Range;
use crate::protocol::{Answer, Params};
use crate::workspace::Workspace;
use serde_json::{Value, json};
use usgraph_compiler::ids::FileId;
use usgraph_compiler::index::Definition;
use usgraph_dsl::syntax::ItemKind;

const METHOD: u8 = 6;

pub fn in_document(workspace: &Workspace, params: &Params) -> Answer {
    let view = workspace.view(&params.text_document.uri)?;
    let definitions = view.analysis.definitions();
    let mut children = vec![Vec::new(); definitions.len()];
    let mut outline = Vec::new();
    for (position, definition) in definitions.iter().enumerate().filter(|(_, found)| found.name_span.file == view.file)
    {
        definition.parent.map_or(&mut outline, |parent| &mut children[parent]).push(position);
    }
    let mut symbols: Vec<_> =
        outline.iter().map(|&at| (definitions[at].item_span.start, symbol(&view.analysis, &children, at))).collect();
    // These two declare no name, so the index does not have them.
    for item in usgraph_dsl::parse(view.text()).file.items {
        let name = match item.kind {
            ItemKind::Root(_) => "root".to_owned(),
            ItemKind::Test { name, .. } => format!("test {:?}", name.value),
            _ => continue,
        };
        let [range, keyword] = [item.span.range(), item.span.start..item.span.start + 4].map(|bytes| view.range(bytes));
        symbols.push((
            item.span.start,
            json!({ "name": name, "kind": METHOD, "range": range, "selectionRange": keyword }),
        ));
    }
    symbols.sort_by_key(|(start, _)| *start);
    Ok(symbols.into_iter().map(|(_, symbol)| symbol).collect())
}

fn symbol(analysis: &Analysis, children: &[Vec<usize>], position: usize) -> Value {
    let definition = &analysis.definitions()[position];
    let [item, name] = [definition.item_span, definition.name_span].map(|span| analysis.range(span));
    json!({
        "name": definition.name,
        "detail": definition.type_text,
        "kind": describe::icons(definition.kind)[0],
        "range": Range { start: item.start.min(name.start), end: item.end.max(name.end) },
        "selectionRange": name,
        "children": children[position].iter().map(|child| symbol(analysis, children, *child)).collect::<Vec<_>>(),
    })
}

pub fn in_workspace(workspace: &Workspace, params: &Params) -> Answer {
    let query = params.query.to_lowercase();
    let is_wanted = |definition: &&Definition| {
        let mut letters = definition.name.chars().flat_map(char::to_lowercase);
        definition.name_span.file == FileId(0) && query.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    let mut symbols = Vec::new();
    for analysis in workspace.everything()? {
        symbols.extend(analysis.definitions().iter().filter(is_wanted).map(|definition| {
            json!({
                "name": definition.name,
                "kind": describe::icons(definition.kind)[0],
                "location": workspace.location(&analysis, definition.name_span),
                "containerName": definition.parent.map_or("", |parent| &analysis.definitions()[parent].name),
            })
        }));
    }
    Ok(symbols.into())
}
