//! Lets a person fly one ship from a browser.

mod server;
mod sitting;

pub use server::Server;
pub use sitting::Sitting;
