//! Reading trace files, and the words that commands use for what is in them.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

pub use usgraph_live::replay::FALLBACK;
use usgraph_live::trace::{Branch, Reader, Record};

use crate::error::{Error, Result};

/// Gives `take` each record in turn. A file that is cut short is read up to the cut, with a warning.
pub fn read(path: &Path, mut take: impl FnMut(Record) -> Result) -> Result {
    let file = File::open(path).map_err(|error| Error::in_file(path, format_args!("cannot read it: {error}")))?;
    let mut reader = Reader::new(BufReader::new(file)).map_err(|error| Error::in_file(path, error))?;
    reader.try_for_each(|record| take(record.map_err(|error| Error::in_file(path, error))?))?;
    if reader.was_cut() {
        errln!("warning: {}: the trace is cut short, and was read up to the cut", path.display());
    }
    Ok(())
}

pub fn option(branch: &Branch) -> &str {
    branch.picked.as_deref().unwrap_or(FALLBACK)
}

/// Text from a trace cannot move the cursor or start a line of its own.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
