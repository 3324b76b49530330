//! How every command reads and writes files.

use std::io::Read;
use std::path::{Path, PathBuf};

use usgraph_compiler::build::{self, Changes};

use crate::error::{Error, Result};
use crate::interrupt;

/// The most that a table or other text file may hold. A `.usl` file has a lower limit of its own.
pub const MAX_BYTES: usize = 64 << 20;

/// A text file in UTF-8 or UTF-16, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(build::read_text(path, MAX_BYTES)?)
}

/// What messages call the file `-`.
pub const INPUT: &str = "standard input";

/// The name to show and the bytes of a file, or of standard input if the path is `-`.
pub fn read_or_input(path: &Path, limit: usize) -> Result<(&Path, Vec<u8>)> {
    if path != Path::new("-") {
        return Ok((path, build::read_bytes(path, limit)?));
    }
    let (name, mut bytes) = (Path::new(INPUT), Vec::new());
    match std::io::stdin().take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(size) if size <= limit => Ok((name, bytes)),
        Ok(_) => Err(Error::in_file(name, format_args!("it is larger than the limit of {} MiB", limit >> 20))),
        Err(error) => Err(Error::in_file(name, error)),
    }
}

/// Writes a file whole or not at all, and makes its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result {
    change(|changes| changes.write(path, contents.as_ref()))
}

/// Makes all of the changes that `stage` asks for, or none. Ctrl-C leaves no temporary file.
pub fn change(stage: impl FnOnce(&mut Changes) -> std::result::Result<(), build::Error>) -> Result {
    Ok(interrupt::hold_during(|| {
        let mut changes = Changes::default();
        stage(&mut changes)?;
        changes.commit()
    })?)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Reads the option that names a picture. The ending keeps a slip from replacing one of the user's own files.
pub fn svg_path(text: &str) -> std::result::Result<PathBuf, &'static str> {
    if has_extension(Path::new(text), "svg") { Ok(text.into()) } else { Err("its name must end in .svg") }
}

/// Likewise for a web page.
pub fn html_path(text: &str) -> std::result::Result<PathBuf, &'static str> {
    let fits = ["html", "htm"].iter().any(|extension| has_extension(Path::new(text), extension));
    if fits { Ok(text.into()) } else { Err("its name must end in .html") }
}
