//! What the editor has said that it understands. Answers hold nothing else.

use crate::position::Columns;
use lsp_types::{ClientCapabilities, DiagnosticTag, MarkupKind, SemanticTokenType};

#[derive(Default)]
pub struct Client {
    pub columns: Columns,
    pub watches_files: bool,
    pub hovers_markdown: bool,
    pub completes_markdown: bool,
    /// Whether it takes more kinds than the protocol's first version had.
    pub has_newer_completion_kinds: bool,
    pub has_newer_outline_kinds: bool,
    pub has_newer_search_kinds: bool,
    pub nests_symbols: bool,
    pub takes_code_actions: bool,
    pub takes_preferred_actions: bool,
    pub prepares_renames: bool,
    pub shows_related_places: bool,
    pub fades_unused_text: bool,
    pub checks_versions: bool,
    pub token_types: Vec<SemanticTokenType>,
}

/// A capability by its path, any step of which the editor may leave out.
macro_rules! stated {
    ($all:ident $(.$step:ident)+) => {
        Some($all)$(.and_then(|outer| outer.$step.as_ref()))+
    };
}

impl Client {
    pub fn new(all: &ClientCapabilities) -> Self {
        let yes = |stated: Option<&bool>| stated == Some(&true);
        // Lists of formats and of encodings start with the one that it likes best.
        let markdown =
            |formats: Option<&Vec<MarkupKind>>| formats.and_then(|it| it.first()) == Some(&MarkupKind::Markdown);
        let encodings = stated!(all.general.position_encodings).into_iter().flatten();
        let tags = stated!(all.text_document.publish_diagnostics.tag_support);
        Self {
            columns: encodings.filter_map(Columns::named).next().unwrap_or_default(),
            watches_files: yes(stated!(all.workspace.did_change_watched_files.dynamic_registration)),
            hovers_markdown: markdown(stated!(all.text_document.hover.content_format)),
            completes_markdown: markdown(stated!(all.text_document.completion.completion_item.documentation_format)),
            has_newer_completion_kinds: stated!(all.text_document.completion.completion_item_kind.value_set).is_some(),
            has_newer_outline_kinds: stated!(all.text_document.document_symbol.symbol_kind.value_set).is_some(),
            has_newer_search_kinds: stated!(all.workspace.symbol.symbol_kind.value_set).is_some(),
            nests_symbols: yes(stated!(all.text_document.document_symbol.hierarchical_document_symbol_support)),
            takes_code_actions: stated!(all.text_document.code_action.code_action_literal_support).is_some(),
            takes_preferred_actions: yes(stated!(all.text_document.code_action.is_preferred_support)),
            prepares_renames: yes(stated!(all.text_document.rename.prepare_support)),
            shows_related_places: yes(stated!(all.text_document.publish_diagnostics.related_information)),
            fades_unused_text: tags.is_some_and(|tags| tags.value_set.contains(&DiagnosticTag::UNNECESSARY)),
            checks_versions: yes(stated!(all.text_document.publish_diagnostics.version_support)),
            token_types: stated!(all.text_document.semantic_tokens)
                .map(|it| it.token_types.clone())
                .unwrap_or_default(),
        }
    }
}
