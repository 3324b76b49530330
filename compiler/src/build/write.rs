//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use super::Error;

/// Replaces or creates a file, so that a reader sees the old contents or the new, whatever happens meanwhile.
/// Missing folders are made, a link is followed, permissions are kept, and a read-only file is refused.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), Error> {
    // A device or a pipe, such as /dev/stdout, must not be renamed over.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
        return fs::write(path, contents).map_err(|error| Error::io(path, "write it", &error));
    }
    Staged::new(path, contents)?.commit()
}

/// New contents, complete on the disk beside their destination. Dropping it leaves no trace.
pub(super) struct Staged {
    /// As the user named it, for messages.
    path: PathBuf,
    destination: PathBuf,
    temporary: Option<PathBuf>,
}

impl Staged {
    pub(super) fn new(path: &Path, contents: &[u8]) -> Result<Self, Error> {
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let mut staged = Self { path: path.to_owned(), destination, temporary: None };
        staged.fill(contents).map_err(|error| Error::io(path, "write it", &error))?;
        Ok(staged)
    }

    fn fill(&mut self, contents: &[u8]) -> io::Result<()> {
        let existing = fs::metadata(&self.destination).ok();
        match &existing {
            Some(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
            Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            _ => {}
        }
        let folder = self.destination.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        let (temporary, mut file) = create_in(folder)?;
        self.temporary = Some(temporary);
        if let Some(old) = existing {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        // Some file systems report a full disk only here.
        file.sync_data()
    }

    pub(super) fn commit(mut self) -> Result<(), Error> {
        let temporary = self.temporary.as_ref().expect("a staged file has been filled");
        fs::rename(temporary, &self.destination).map_err(|error| Error::io(&self.path, "write it", &error))?;
        self.temporary = None;
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            let _ = fs::remove_file(temporary);
        }
    }
}

/// Not the `tempfile` crate, whose dependencies every game that uses the macro would have to build.
fn create_in(folder: &Path) -> io::Result<(PathBuf, File)> {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    loop {
        let path = folder.join(format!(".usl-{}-{}.tmp", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed)));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (path, file)),
        }
    }
}
