//! Errors and warnings as the user types, and the fixes that they suggest.

use super::Answer;
use crate::analysis::Analysis;
use crate::workspace::Workspace;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, DiagnosticRelatedInformation, DiagnosticSeverity,
    DiagnosticTag, NumberOrString, PublishDiagnosticsParams, TextEdit, Url, WorkspaceEdit,
};
use std::collections::{BTreeMap, HashSet};
use usgraph_compiler::diagnostic::{Code, Diagnostic, Severity};

/// What the editor was last told.
#[derive(Default)]
pub struct Published(BTreeMap<Url, PublishDiagnosticsParams>);

impl Published {
    /// What to tell it of each file whose diagnostics or version have changed.
    pub fn update(&mut self, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let mut files = BTreeMap::<String, Vec<_>>::new();
        let mut seen = HashSet::new();
        for document in workspace.documents.values() {
            let Ok(view) = workspace.view(&document.uri) else { continue };
            files.entry(view.analysis.identity(view.file).to_owned()).or_default();
            for diagnostic in view.analysis.checked.diagnostics.iter().chain(&view.analysis.checked.advice) {
                let span = diagnostic.span();
                let identity = view.analysis.identity(span.file).to_owned();
                // A fault in a library is found again through each graph that uses it.
                if seen.insert((identity.clone(), span.start, span.end, diagnostic.message.clone())) {
                    files.entry(identity).or_default().push(shown(workspace, &view.analysis, diagnostic));
                }
            }
        }
        let params = |(identity, diagnostics): (String, Vec<_>)| {
            let (uri, document) = (workspace.uri(&identity), workspace.documents.get(&identity));
            let version = document.map(|document| document.version).filter(|_| workspace.client.checks_versions);
            (uri.clone(), PublishDiagnosticsParams { uri, diagnostics, version })
        };
        let old = std::mem::replace(&mut self.0, files.into_iter().map(params).collect());
        let gone = old.keys().filter(|uri| !self.0.contains_key(*uri));
        let gone = gone.map(|uri| PublishDiagnosticsParams::new(uri.clone(), Vec::new(), None));
        gone.chain(self.0.values().filter(|new| old.get(&new.uri) != Some(new)).cloned()).collect()
    }
}

fn shown(workspace: &Workspace, analysis: &Analysis, diagnostic: &Diagnostic) -> lsp_types::Diagnostic {
    let related = diagnostic.labels[1..].iter().map(|label| DiagnosticRelatedInformation {
        location: workspace.location(analysis, label.span),
        message: label.message.clone(),
    });
    let hint = diagnostic.hint.as_ref().map_or(String::new(), |hint| format!("\nhelp: {hint}"));
    let is_unused = matches!(diagnostic.code, Code::Unused | Code::Unreachable);
    lsp_types::Diagnostic {
        range: analysis.range(diagnostic.span()),
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Advice => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(diagnostic.code.as_str().into())),
        source: Some("usl".into()),
        message: format!("{}{hint}", diagnostic.message),
        related_information: workspace.client.shows_related_places.then(|| related.collect()),
        tags: (is_unused && workspace.client.fades_unused_text).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..lsp_types::Diagnostic::default()
    }
}

pub fn quick_fixes(workspace: &Workspace, params: CodeActionParams) -> Answer<CodeActionResponse> {
    let is_wanted = params.context.only.is_none_or(|kinds| kinds.contains(&CodeActionKind::QUICKFIX));
    if !is_wanted || !workspace.client.takes_code_actions {
        return Ok(None);
    }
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
            let place = workspace.location(analysis, suggestion.span);
            let edits = vec![TextEdit::new(place.range, suggestion.replacement.clone())];
            CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                is_preferred: workspace.client.takes_preferred_actions.then_some(true),
                diagnostics: Some(vec![shown(workspace, analysis, diagnostic)]),
                edit: Some(WorkspaceEdit::new([(place.uri, edits)].into())),
                ..CodeAction::default()
            }
        })
    };
    Ok(Some(
        analysis.checked.diagnostics.iter().chain(&analysis.checked.advice).filter_map(fix).map(Into::into).collect(),
    ))
}
