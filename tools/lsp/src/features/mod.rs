//! What the server can answer. Each request is a function from the workspace and its parameters to an answer.

pub mod colours;
pub mod completion;
mod cursor;
mod describe;
pub mod diagnostics;
pub mod formatting;
pub mod hover;
pub mod navigation;
pub mod rename;
pub mod symbols;
mod vocabulary;

/// The result of a request, if it has one, or why it is refused, in words for the user.
pub type Answer<T> = Result<Option<T>, String>;
