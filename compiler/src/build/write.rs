//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use super::Error;

/// Replaces or creates one file, as [`Changes`] does.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), Error> {
    let mut changes = Changes::default();
    changes.write(path, contents)?;
    changes.commit()
}

/// Changes to a set of files. Every new file is complete on the disk before the first old one goes, so a full disk
/// changes nothing, and a reader sees a file's old contents or its new. Dropping it uncommitted leaves no trace.
///
/// Missing folders are made, a link is followed, permissions are kept, and a read-only file is refused.
#[derive(Default)]
pub struct Changes {
    staged: Vec<Staged>,
    removals: Vec<PathBuf>,
    /// Each comes after the one that holds it.
    made_folders: Vec<PathBuf>,
}

struct Staged {
    /// As the user named it, for messages.
    path: PathBuf,
    destination: PathBuf,
    temporary: PathBuf,
}

impl Changes {
    /// Puts the contents on the disk, beside the file that they will replace.
    pub fn write(&mut self, path: &Path, contents: &[u8]) -> Result<(), Error> {
        self.write_with(path, |file| fs::write(file, contents))
    }

    /// The same, where `fill` writes the contents to the path that it is given.
    pub fn write_with(&mut self, path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), Error> {
        self.stage(path, fill).map_err(|error| Error::io(path, "write it", &error))
    }

    /// The file stays until the commit.
    pub fn remove(&mut self, path: &Path) {
        self.removals.push(path.to_owned());
    }

    /// Files are replaced in the order in which they were given.
    pub fn commit(mut self) -> Result<(), Error> {
        for path in &self.removals {
            fs::remove_file(path).map_err(|error| Error::io(path, "remove it", &error))?;
        }
        self.staged.reverse();
        while let Some(Staged { path, destination, temporary }) = self.staged.last() {
            fs::rename(temporary, destination).map_err(|error| Error::io(path, "write it", &error))?;
            self.staged.pop();
        }
        self.made_folders.clear();
        Ok(())
    }

    fn stage(&mut self, path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let existing = fs::metadata(path).ok();
        match &existing {
            Some(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
            // A device or a pipe, such as /dev/null, must not be renamed over.
            Some(old) if !old.is_file() => return fill(path),
            Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            _ => {}
        }
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = destination.parent().unwrap_or(Path::new(""));
        let missing: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        self.made_folders.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)?;
        let (temporary, file) = create_in(folder)?;
        self.staged.push(Staged { path: path.to_owned(), destination, temporary: temporary.clone() });
        if let Some(old) = existing {
            file.set_permissions(old.permissions())?;
        }
        fill(&temporary)?;
        // Some file systems report a full disk only here.
        file.sync_data()
    }
}

impl Drop for Changes {
    fn drop(&mut self) {
        self.staged.iter().for_each(|staged| drop(fs::remove_file(&staged.temporary)));
        // Only an empty folder can be removed.
        self.made_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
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
