//! The language server. All that it knows of a graph comes from the compiler's checks and their index.

mod analysis;
mod features;
mod position;
mod protocol;
mod server;
mod uri;
mod workspace;

pub use server::serve;
