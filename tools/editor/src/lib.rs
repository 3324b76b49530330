//! The browser editor and debugger behind `usl edit`: a server for one folder of `.usl` files.
//!
//! The page holds the open texts and their history. It sends a text with each request, and the server answers with
//! what the compiler makes of it, so the server holds nothing that could be lost.

mod change;
mod debug;
mod edit;
mod fit;
mod folder;
mod layout;
mod machines;
mod model;
mod outline;
mod relocate;
mod rename;
mod server;
mod sources;
mod testing;
mod utf16;
mod what_if;

pub use server::Server;

/// Why a request was not carried out, in words for the designer.
#[derive(Debug)]
struct Refusal {
    message: String,
    /// The file on the disk is not the one that the page last saw.
    conflict: bool,
}

impl Refusal {
    fn new(message: impl std::fmt::Display) -> Self {
        Self { message: message.to_string(), conflict: false }
    }
}
