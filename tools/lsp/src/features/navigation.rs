//! Going to a name's definition, and finding its uses in every file.

use super::Answer;
use crate::workspace::{self, Workspace};
use lsp_types::{
    DocumentHighlight, DocumentHighlightParams, GotoDefinitionParams, GotoDefinitionResponse, Location, Range,
    ReferenceParams,
};
use usgraph_compiler::rename::occurrences;
use usgraph_dsl::syntax::ItemKind;

pub fn definition(workspace: &Workspace, params: GotoDefinitionParams) -> Answer<GotoDefinitionResponse> {
    let params = params.text_document_position_params;
    let view = workspace.view(&params.text_document.uri)?;
    if let Some((_, definition)) = view.name_at(params.position) {
        return Ok(Some(workspace.location(&view.analysis, view.analysis.definitions()[definition].name_span).into()));
    }
    let offset = view.offset(params.position);
    let library = usgraph_dsl::parse(view.text()).file.items.into_iter().find_map(|item| match item.kind {
        ItemKind::Use(path) if item.span.range().contains(&offset) => {
            Some(workspace::used_by(view.analysis.identity(view.file), &path.value))
        }
        _ => None,
    });
    let library = library.filter(|identity| view.analysis.file(identity).is_some());
    Ok(library.map(|identity| Location::new(workspace.uri(&identity), Range::default()).into()))
}

pub fn highlights(workspace: &Workspace, params: DocumentHighlightParams) -> Answer<Vec<DocumentHighlight>> {
    let params = params.text_document_position_params;
    let view = workspace.view(&params.text_document.uri)?;
    let Some((_, wanted)) = view.name_at(params.position) else { return Ok(None) };
    let names = view.analysis.names().filter(|(span, definition)| span.file == view.file && *definition == wanted);
    Ok(Some(names.map(|(span, _)| DocumentHighlight { range: view.analysis.range(span), kind: None }).collect()))
}

pub fn references(workspace: &Workspace, params: ReferenceParams) -> Answer<Vec<Location>> {
    let ReferenceParams { text_document_position: params, context, .. } = params;
    let view = workspace.view(&params.text_document.uri)?;
    let Some((span, _)) = view.name_at(params.position) else { return Ok(None) };
    let analyses = workspace.everything_with(&view)?;
    let checks: Vec<_> = analyses.iter().map(|analysis| &analysis.checked).collect();
    let found = occurrences(&checks, (view.analysis.identity(view.file), span.start)).into_values();
    let wanted = found.filter(|found| context.include_declaration || !found.is_definition);
    Ok(Some(wanted.map(|found| workspace.location(&analyses[found.check], found.span)).collect()))
}
