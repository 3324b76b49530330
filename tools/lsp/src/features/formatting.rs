//! Formatting a document.

use super::Answer;
use crate::workspace::Workspace;
use lsp_types::{DocumentFormattingParams, TextEdit};

/// One edit, from the first line that changes to the last, so that a cursor elsewhere stays where it is.
pub fn format(workspace: &Workspace, params: DocumentFormattingParams) -> Answer<Vec<TextEdit>> {
    let view = workspace.view(&params.text_document.uri)?;
    let old = view.text();
    // Editors format on every save, and the syntax error is on show already.
    let Ok(new) = usgraph_dsl::format(old) else { return Ok(None) };
    if new == old {
        return Ok(Some(Vec::new()));
    }
    let same = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let start: usize = old.split_inclusive('\n').zip(new.split_inclusive('\n')).map_while(same).sum();
    let ends = old[start..].split_inclusive('\n').rev().zip(new[start..].split_inclusive('\n').rev());
    let kept: usize = ends.map_while(same).sum();
    Ok(Some(vec![TextEdit::new(view.range(start..old.len() - kept), new[start..new.len() - kept].to_owned())]))
}
