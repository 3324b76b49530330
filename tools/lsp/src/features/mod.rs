//! What the server can answer. Each request is a function from the workspace and its parameters to JSON.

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
