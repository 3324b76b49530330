//! The editor's server, used over HTTP as its page uses it.

mod access;
mod blocks;
mod client;
mod debugger;
mod fields;
mod files;
mod fit;
mod layout;
mod model;
mod random;
mod rename;
mod structure;
mod variants;
mod what_if;
