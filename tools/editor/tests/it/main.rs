//! The editor's server, used over HTTP as its page uses it.

mod access;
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
mod what_if;
