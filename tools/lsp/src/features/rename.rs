//! The requests to rename a name in every file.

use super::Answer;
use crate::workspace::Workspace;
use lsp_types::{PrepareRenameResponse, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit};
use std::collections::HashMap;
use usgraph_compiler::rename;
use usgraph_compiler::source::Span;

const NO_NAME: &str = "only a name that a .usl file declares can be renamed";

pub fn prepare(workspace: &Workspace, params: TextDocumentPositionParams) -> Answer<PrepareRenameResponse> {
    let view = workspace.view(&params.text_document.uri)?;
    let (span, _) = view.name_at(params.position).ok_or(NO_NAME)?;
    Ok(Some(PrepareRenameResponse::Range(view.analysis.range(span))))
}

pub fn rename(workspace: &Workspace, params: RenameParams) -> Answer<WorkspaceEdit> {
    let (new, params) = (&params.new_name, params.text_document_position);
    if usgraph_dsl::RESERVED.contains(&new.as_str()) {
        return Err(format!("`{new}` is a reserved word"));
    } else if !usgraph_dsl::is_name(new) {
        return Err(format!("`{new}` is not a name: use letters, digits and `_`, and do not start with a digit"));
    }
    // Files that are not open may have changed unseen, and an edit at a stale place would damage them.
    workspace.forget();
    let view = workspace.view(&params.text_document.uri)?;
    let (span, _) = view.name_at(params.position).ok_or(NO_NAME)?;
    let analyses = workspace.everything_with(&view)?;
    let checks: Vec<_> = analyses.iter().map(|analysis| &analysis.checked).collect();
    let name = (view.analysis.identity(view.file), span.start..span.end);
    let mut changes = HashMap::new();
    for (identity, places) in rename::rename(&checks, name, new, |identity, drafts| workspace.check(identity, drafts))?
    {
        let holder = analyses.iter().find_map(|analysis| Some((analysis, analysis.file(&identity)?)));
        let (analysis, file) = holder.expect("each place was found in one of the analyses");
        let ranges = places.into_iter().map(|place| analysis.range(Span { file, start: place.start, end: place.end }));
        let edits = ranges.map(|range| TextEdit::new(range, new.clone()));
        changes.insert(workspace.uri(&identity), edits.collect());
    }
    Ok(Some(WorkspaceEdit::new(changes)))
}
