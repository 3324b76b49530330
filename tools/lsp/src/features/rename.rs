//! Renaming in every file. The edit is tried first, and refused if it would change what any graph means.

use super::navigation::occurrences;
use crate::analysis::Analysis;
use crate::protocol::{Answer, Params};
use crate::workspace::{Drafts, Workspace};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};
use usgraph_compiler::diagnostic::{Code, Diagnostic};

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
    let (mut drafts, mut changes) = (Drafts::new(), BTreeMap::<String, Vec<Value>>::new());
    for ((identity, _), found) in occurrences(workspace, &view, span)?.into_iter().rev() {
        let edit = json!({ "range": found.analysis.range(found.span), "newText": new });
        changes.entry(workspace.uri(&identity)).or_default().push(edit);
        let draft =
            drafts.entry(identity).or_insert_with(|| found.analysis.checked.sources[found.span.file].text.clone());
        draft.replace_range(found.span.start..found.span.end, new);
    }
    changes.values_mut().for_each(|edits| edits.reverse());
    for before in workspace.everything()? {
        if drafts.keys().any(|identity| before.file(identity).is_some()) {
            let after = workspace.check(&before.checked.identities[0], &drafts).ok_or("a file changed meanwhile")?;
            compare(&before, &after, view.analysis.text(span), new)?;
        }
    }
    Ok(json!({ "changes": changes }))
}

fn compare(before: &Analysis, after: &Analysis, old: &str, new: &str) -> Result<(), String> {
    let place = |analysis: &Analysis, diagnostic: &Diagnostic| {
        let source = &analysis.checked.sources[diagnostic.span().file];
        format!("{}:{}", source.name, source.line(diagnostic.span().start))
    };
    let errors = |analysis: &Analysis| {
        analysis.checked.diagnostics.iter().filter(|found| found.is_error()).cloned().collect::<Vec<_>>()
    };
    let (old_errors, new_errors) = (errors(before), errors(after));
    // The uses in a declaration that cannot be read are not known.
    if let Some(broken) = old_errors.iter().find(|error| matches!(error.code, Code::Syntax | Code::Limit)) {
        return Err(format!("mend the error at {} first: a use of `{old}` could hide there", place(before, broken)));
    }
    let known: HashSet<_> = old_errors.iter().map(|error| (error.code.as_str(), place(before, error))).collect();
    if let Some(error) = new_errors.iter().find(|error| !known.contains(&(error.code.as_str(), place(after, error)))) {
        return Err(format!("renaming to `{new}` would cause an error at {}: {}", place(after, error), error.message));
    }
    // A name may also take over another's uses with no error, as a curve called `rising` would. Where there were
    // errors, more uses may be what the rename is for.
    if old_errors.is_empty() && !before.names().map(|(_, to)| to).eq(after.names().map(|(_, to)| to)) {
        let graph = &before.checked.sources.iter().next().expect("the checked file is there").name;
        return Err(format!("`{new}` already means something else in {graph}"));
    }
    Ok(())
}
