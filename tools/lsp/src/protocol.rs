//! The parts of the protocol's messages that the server reads.

use crate::position::{Position, Range};
use serde::Deserialize;

/// The parameters of any message about a document. Each method has some of the optional parts.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Params {
    pub text_document: TextDocument,
    pub position: Position,
    pub range: Range,
    pub content_changes: Vec<Change>,
    pub context: Context,
    pub new_name: String,
    pub query: String,
    pub event: FolderChanges,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TextDocument {
    pub uri: String,
    pub version: Option<i64>,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Change {
    /// None for the whole text.
    pub range: Option<Range>,
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Context {
    pub include_declaration: bool,
}

#[derive(Default, Deserialize)]
pub struct FolderChanges {
    pub added: Vec<TextDocument>,
    pub removed: Vec<TextDocument>,
}

/// The result of a request, or why it is refused, in words for the user.
pub type Answer = Result<serde_json::Value, String>;
