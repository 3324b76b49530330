//! The requests to rename a name in every file.

use crate::names;
use crate::protocol::{Answer, Params};
use crate::workspace::Workspace;
use serde_json::{Map, json};
use usgraph_compiler::source::Span;

const NO_NAME: &str = "only a name that a .usl file declares can be renamed";

pub fn prepare(workspace: &Workspace, params: &Params) -> Answer {
    let view = workspace.view(&params.text_document.uri)?;
    let (span, _) = view.name_at(params.position).ok_or(NO_NAME)?;
    Ok(json!(view.analysis.range(span)))
}

pub fn rename(workspace: &Workspace, params: &Params) -> Answer {
    let new = &params.new_name;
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
    let mut changes = Map::new();
    for (identity, places) in names::rename(&checks, name, new, |identity, drafts| workspace.check(identity, drafts))? {
        let holder = analyses.iter().find_map(|analysis| Some((analysis, analysis.file(&identity)?)));
        let (analysis, file) = holder.expect("each place was found in one of the analyses");
        let ranges = places.into_iter().map(|place| analysis.range(Span { file, start: place.start, end: place.end }));
        let edits = ranges.map(|range| json!({ "range": range, "newText": new }));
        changes.insert(workspace.uri(&identity), edits.collect());
    }
    Ok(json!({ "changes": changes }))
}
