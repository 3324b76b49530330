//! Runs the built `usl` program as a user does. A module a command.
#![allow(dead_code, reason = "not every command is here yet")]

mod cluster;
mod completions;
mod fmt;
mod folder;
mod frame;
mod import;
mod lsp;
mod new;
