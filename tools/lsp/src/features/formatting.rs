//! Formatting a document.

use crate::protocol::{Answer, Params};
use crate::workspace::Workspace;
use serde_json::{Value, json};

/// One edit, from the first line that changes to the last, so that a cursor elsewhere stays where it is.
pub fn format(workspace: &Workspace, params: &Params) -> Answer {
    let view = workspace.view(&params.text_document.uri)?;
    let old = view.text();
    // Editors format on every save, and the syntax error is on show already.
    let Ok(new) = usgraph_dsl::format(old) else { return Ok(Value::Null) };
    if new == old {
        return Ok(json!([]));
    }
    let same = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let start: usize = old.split_inclusive('\n').zip(new.split_inclusive('\n')).map_while(same).sum();
    let ends = old[start..].split_inclusive('\n').rev().zip(new[start..].split_inclusive('\n').rev());
    let kept: usize = ends.map_while(same).sum();
    Ok(json!([{ "range": view.range(start..old.len() - kept), "newText": new[start..new.len() - kept] }]))
}
