//! The language server. All that it knows of a graph comes from the compiler's checks and their index.

mod analysis;
mod features;
mod names;
mod position;
mod protocol;
mod server;
mod uri;
mod utf16;
mod workspace;

pub use names::{Drafts, rename};
pub use server::serve;
pub use utf16::Utf16Offsets;
