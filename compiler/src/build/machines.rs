//! `FILE.usl.machine`, which lies beside a graph's file for a running C++ game to take up.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Error, write_atomically};
use crate::check::Checked;
use crate::lower::lower;
use crate::record::Description;
use crate::reload::{self, MAGIC, SUFFIX};

/// Where the machine file of the graph in this file goes.
pub fn machine_path(source: &Path) -> PathBuf {
    let mut path = source.as_os_str().to_owned();
    path.push(SUFFIX);
    path.into()
}

/// Brings a graph's machine file up to date, or makes it, and says whether it changed. A library has none, and a graph
/// with errors keeps the one that it has.
pub fn write_machine(path: &Path, checked: &Checked) -> Result<bool, Error> {
    let Some(graph) = &checked.graph else { return Ok(false) };
    let program = lower(graph, &checked.sources);
    let bytes = usgraph_dsl::with_stack(|| reload::bytes(&program, &Description::new(checked, &program)));
    let changes = differs(path, &bytes)?;
    if changes {
        write_atomically(path, &bytes)?;
    }
    Ok(changes)
}

/// Refuses a file that is somebody else's. One that is empty or cut short is ours.
pub(super) fn differs(path: &Path, bytes: &[u8]) -> Result<bool, Error> {
    if fs::symlink_metadata(path).is_err() {
        return Ok(true);
    }
    let old = path.is_file().then(|| fs::read(path)).transpose().map_err(|error| Error::io(path, "read it", &error))?;
    match old.filter(|old| old.iter().zip(MAGIC.as_bytes()).all(|(a, b)| a == b)) {
        Some(old) => Ok(old != bytes),
        None => Err(Error::in_file(path, "usgraph did not write this, and will not replace it; move it away")),
    }
}
