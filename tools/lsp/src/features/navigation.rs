//! Going to a name's definition, and finding its uses in every file.

use crate::names::occurrences;
use crate::position::Range;
use crate::protocol::{Answer, Params};
use crate::workspace::{self, Workspace};
use serde_json::{Value, json};
use usgraph_dsl::syntax::ItemKind;

pub fn definition(workspace: &Workspace, params: &Params) -> Answer {
    let view = workspace.view(&params.text_document.uri)?;
    if let Some((_, definition)) = view.name_at(params.position) {
        return Ok(workspace.location(&view.analysis, view.analysis.definitions()[definition].name_span));
    }
    let offset = view.offset(params.position);
    let library = usgraph_dsl::parse(view.text()).file.items.into_iter().find_map(|item| match item.kind {
        ItemKind::Use(path) if item.span.range().contains(&offset) => {
            Some(workspace::used_by(view.analysis.identity(view.file), &path.value))
        }
        _ => None,
    });
    let library = library.filter(|identity| view.analysis.file(identity).is_some());
    Ok(library.map_or(Value::Null, |identity| json!({ "uri": workspace.uri(&identity), "range": Range::default() })))
}

pub fn highlights(workspace: &Workspace, params: &Params) -> Answer {
    let view = workspace.view(&params.text_document.uri)?;
    let Some((_, wanted)) = view.name_at(params.position) else { return Ok(Value::Null) };
    let names = view.analysis.names().filter(|(span, definition)| span.file == view.file && *definition == wanted);
    Ok(names.map(|(span, _)| json!({ "range": view.analysis.range(span) })).collect())
}

pub fn references(workspace: &Workspace, params: &Params) -> Answer {
    let view = workspace.view(&params.text_document.uri)?;
    let Some((span, _)) = view.name_at(params.position) else { return Ok(Value::Null) };
    let analyses = workspace.everything_with(&view)?;
    let checks: Vec<_> = analyses.iter().map(|analysis| &analysis.checked).collect();
    let found = occurrences(&checks, (view.analysis.identity(view.file), span.start)).into_values();
    let wanted = found.filter(|found| params.context.include_declaration || !found.is_definition);
    Ok(wanted.map(|found| workspace.location(&analyses[found.check], found.span)).collect())
}
