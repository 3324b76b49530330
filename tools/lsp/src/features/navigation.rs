//! Going to a name's definition, and finding its uses in every file.

use crate::analysis::{Analysis, View};
use crate::position::Range;
use crate::protocol::{Answer, Params};
use crate::workspace::{self, Workspace};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;
use usgraph_compiler::source::Span;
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
    let found = occurrences(workspace, &view, span)?.into_values();
    let wanted = found.filter(|found| params.context.include_declaration || !found.is_definition);
    Ok(wanted.map(|found| workspace.location(&found.analysis, found.span)).collect())
}

pub struct Occurrence {
    pub analysis: Rc<Analysis>,
    pub span: Span,
    pub is_definition: bool,
}

/// Every place of the name at `span`, by its file's identity and its offset.
///
/// A library may use a key that each of its graphs declares. Those keys are then one name, so the search spreads from
/// graph to graph through the places that they share.
pub fn occurrences(
    workspace: &Workspace,
    view: &View,
    span: Span,
) -> Result<BTreeMap<(String, usize), Occurrence>, String> {
    let place = |analysis: &Analysis, span: Span| (analysis.identity(span.file).to_owned(), span.start);
    let mut analyses = workspace.everything()?;
    analyses.push(view.analysis.clone());
    let first = Occurrence { analysis: view.analysis.clone(), span, is_definition: false };
    let mut found = BTreeMap::from([(place(&view.analysis, span), first)]);
    loop {
        let count = found.len();
        for analysis in &analyses {
            let known = analysis.names().filter(|(span, _)| found.contains_key(&place(analysis, *span)));
            let definitions: HashSet<_> = known.map(|(_, definition)| definition).collect();
            for (span, definition) in analysis.names().filter(|(_, definition)| definitions.contains(definition)) {
                let is_definition = analysis.definitions()[definition].name_span == span;
                found.insert(place(analysis, span), Occurrence { analysis: analysis.clone(), span, is_definition });
            }
        }
        if found.len() == count {
            return Ok(found);
        }
    }
}
