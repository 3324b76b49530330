//! Writes a game's output files whole or not at all.

use std::io::{self, Write};
use std::path::Path;

/// Writes a file, making its folder if need be. A failure leaves any old file as it was.
///
/// # Errors
/// The file cannot be written. The message names it.
pub fn write_file(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_with(path, |file| file.write_all(contents.as_ref()))
}

/// As [`write_file`], for contents that are written a piece at a time.
///
/// # Errors
/// The file cannot be written, or `fill` fails.
pub fn write_with(path: impl AsRef<Path>, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = path.as_ref();
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Creating it as any other file is created gives it the user's usual permissions.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        fill(&mut file)?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))
}
