//! Reading traces and recordings, and the words that commands use for what is in them.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use usgraph_live::recording::{Detail, Source};
pub use usgraph_live::replay::FALLBACK;
use usgraph_live::trace::{Branch, Record};

use crate::error::{Error, Result};

pub fn open(path: &Path, detail: Detail) -> Result<Source<BufReader<File>>> {
    let file = File::open(path).map_err(|error| Error::in_file(path, format_args!("cannot read it: {error}")))?;
    Source::new(BufReader::new(file), detail).map_err(|cause| Error::in_file(path, cause))
}

/// Gives `take` each record in turn. A file that is cut short is read up to the cut, with a warning.
pub fn read(path: &Path, source: &mut Source<BufReader<File>>, mut take: impl FnMut(Record) -> Result) -> Result {
    let mut mismatches = 0;
    while let Some(record) = next(path, source)? {
        mismatches += u64::from(matches!(record, Record::Tick(_)) && source.mismatch().is_some());
        take(record)?;
    }
    if mismatches > 0 {
        let path = path.display();
        errln!("warning: {path}: in {mismatches} ticks the game differs from what is shown; see `usl replay --verify`");
    }
    Ok(())
}

pub fn next(path: &Path, source: &mut Source<BufReader<File>>) -> Result<Option<Record>> {
    let record = source.next().transpose().map_err(|cause| Error::in_file(path, printable(&cause)))?;
    if record.is_none() && source.was_cut() {
        errln!("warning: {}: it is cut short, and was read up to the cut", path.display());
    }
    Ok(record)
}

pub fn option(branch: &Branch) -> &str {
    branch.picked.as_deref().unwrap_or(FALLBACK)
}

/// Text from a trace cannot move the cursor or start a line of its own.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
