//! The language server. All that it knows of a graph comes from the compiler's checks and their index.

mod analysis;
mod client;
mod features;
mod position;
mod server;
mod workspace;

pub use server::serve;
