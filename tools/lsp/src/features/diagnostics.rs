//! Errors and warnings as the user types, and the fixes that they suggest.

use crate::analysis::Analysis;
use crate::protocol::{Answer, Params};
use crate::workspace::Workspace;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};
use usgraph_compiler::diagnostic::{Code, Diagnostic};

/// What the editor was last told, by URI.
#[derive(Default)]
pub struct Published(BTreeMap<String, Value>);

impl Published {
    /// The parameters of a `publishDiagnostics` for each file whose diagnostics or version have changed.
    pub fn update(&mut self, workspace: &Workspace) -> Vec<Value> {
        let mut files = BTreeMap::<String, Vec<Value>>::new();
        let mut seen = HashSet::new();
        for document in workspace.documents.values() {
            let Ok(view) = workspace.view(&document.uri) else { continue };
            files.entry(view.analysis.identity(view.file).to_owned()).or_default();
            for diagnostic in &view.analysis.checked.diagnostics {
                let span = diagnostic.span();
                let identity = view.analysis.identity(span.file).to_owned();
                // A fault in a library is found again through each graph that uses it.
                if seen.insert((identity.clone(), span.start, span.end, diagnostic.message.clone())) {
                    files.entry(identity).or_default().push(shown(workspace, &view.analysis, diagnostic));
                }
            }
        }
        let params = |(identity, diagnostics): (String, Vec<Value>)| {
            let uri = workspace.uri(&identity);
            let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
            if let Some(version) = workspace.documents.get(&identity).and_then(|document| document.version) {
                params["version"] = version.into();
            }
            (uri, params)
        };
        let old = std::mem::replace(&mut self.0, files.into_iter().map(params).collect());
        let gone =
            old.keys().filter(|uri| !self.0.contains_key(*uri)).map(|uri| json!({ "uri": uri, "diagnostics": [] }));
        gone.chain(self.0.iter().filter(|(uri, new)| old.get(*uri) != Some(new)).map(|(_, new)| new.clone())).collect()
    }
}

fn shown(workspace: &Workspace, analysis: &Analysis, diagnostic: &Diagnostic) -> Value {
    const UNNECESSARY: u8 = 1;
    let related = diagnostic.labels[1..]
        .iter()
        .map(|label| json!({ "location": workspace.location(analysis, label.span), "message": label.message }));
    let hint = diagnostic.hint.as_ref().map_or(String::new(), |hint| format!("\nhelp: {hint}"));
    json!({
        "range": analysis.range(diagnostic.span()),
        "severity": if diagnostic.is_error() { 1 } else { 2 },
        "code": diagnostic.code.as_str(),
        "source": "usl",
        "message": format!("{}{hint}", diagnostic.message),
        "relatedInformation": related.collect::<Vec<_>>(),
        "tags": matches!(diagnostic.code, Code::Unused | Code::Unreachable).then_some(UNNECESSARY).as_slice(),
    })
}

pub fn quick_fixes(workspace: &Workspace, params: &Params) -> Answer {
    let view = workspace.view(&params.text_document.uri)?;
    let (analysis, start, end) = (&view.analysis, view.offset(params.range.start), view.offset(params.range.end));
    let fix = |diagnostic: &Diagnostic| {
        let (span, suggestion) = (diagnostic.span(), diagnostic.suggestion.as_ref()?);
        (span.file == view.file && span.start <= end && start <= span.end).then(|| {
            let title = match (analysis.text(suggestion.span), suggestion.replacement.trim()) {
                ("", new) => format!("Insert `{new}`"),
                (old, "") => format!("Remove `{}`", old.trim()),
                (_, new) => format!("Change to `{new}`"),
            };
            let edit = json!({ "range": analysis.range(suggestion.span), "newText": suggestion.replacement });
            json!({
                "title": title,
                "kind": "quickfix",
                "isPreferred": true,
                "diagnostics": [shown(workspace, analysis, diagnostic)],
                "edit": { "changes": { workspace.uri(analysis.identity(suggestion.span.file)): [edit] } },
            })
        })
    };
    Ok(analysis.checked.diagnostics.iter().filter_map(fix).collect())
}
