//! Printing that survives a closed pipe and a full disk.

use std::fmt::Arguments;
use std::io::{self, IsTerminal, Write};

use crate::error::{Error, Result};

/// `print!` that returns a `Result`.
macro_rules! out {
    ($($format:tt)*) => { $crate::terminal::print(format_args!($($format)*)) };
}

/// `println!` that returns a `Result`.
macro_rules! outln {
    () => { out!("\n") };
    ($($format:tt)*) => { out!("{}\n", format_args!($($format)*)) };
}

/// `eprintln!` that cannot fail: there would be nowhere to say so.
macro_rules! errln {
    ($($format:tt)*) => { $crate::terminal::print_error(format_args!("{}\n", format_args!($($format)*))) };
}

pub fn print(text: Arguments) -> Result {
    io::stdout().write_all(text.to_string().as_bytes()).map_err(Error::output)
}

pub fn print_error(text: Arguments) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

pub fn flush() -> Result {
    io::stdout().flush().map_err(Error::output)
}

/// Whether diagnostics should be coloured.
pub fn colours_errors() -> bool {
    let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // The classic Windows console shows escape codes as text. Terminals that understand them set one of these.
    let understood = !cfg!(windows) || set("WT_SESSION") || set("TERM") || set("TERM_PROGRAM");
    io::stderr().is_terminal() && understood && !set("NO_COLOR") && std::env::var("TERM").as_deref() != Ok("dumb")
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
