//! Runs the built `usl` program as a user does. A module a command.

mod check;
mod cluster;
mod cmake;
mod completions;
#[cfg(unix)]
mod depfile;
mod draw;
mod explain;
mod flags;
mod fmt;
mod folder;
mod frame;
mod generate;
mod import;
mod lsp;
mod manual;
mod new;
mod recordings;
mod run;
mod test;
mod traces;
mod tune;
mod unreal;
#[cfg(target_os = "linux")]
mod watch;
mod writing;
