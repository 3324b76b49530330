//! Writes a game's output files whole or not at all.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

/// Writes a file, making its folder if need be. A failure leaves any old file as it was.
///
/// # Errors
/// The file cannot be written. The message names it.
pub fn write_file(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    in_folder(path.as_ref(), |folder| replace(path.as_ref(), folder, contents.as_ref()))
}

/// As [`write_file`], for contents that are written a piece at a time.
///
/// # Errors
/// The file cannot be written, or `fill` fails.
pub fn write_with(path: impl AsRef<Path>, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    in_folder(path.as_ref(), |folder| {
        // Filling may take long. A file with no name leaves nothing behind if the game is interrupted meanwhile.
        let mut scratch = tempfile::tempfile_in(folder)?;
        fill(&mut scratch)?;
        scratch.rewind()?;
        replace(path.as_ref(), folder, scratch)
    })
}

fn in_folder(path: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let written = std::fs::create_dir_all(folder).and_then(|()| write(folder));
    written.map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, folder: &Path, mut contents: impl Read) -> io::Result<()> {
    // Creating it as any other file is created gives it the user's usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    io::copy(&mut contents, &mut file)?;
    file.persist(path)?;
    Ok(())
}
