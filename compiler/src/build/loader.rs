//! Finding `.usl` files on the disk, and giving them to the checks.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use usgraph_dsl::limits::MAX_BYTES;

use super::{Error, read};
use crate::check::{self, Checked, Loaded, Loader, Origin, relative_to};

/// Reads libraries from the disk. A file's identity is its absolute path, with links followed.
#[derive(Clone, Debug, Default)]
pub struct DiskLoader {
    /// What the name of the checked file is relative to. The default is the current folder.
    pub base: PathBuf,
}

impl Loader for DiskLoader {
    fn identify(&mut self, name: &str) -> String {
        absolute(&self.base.join(name)).to_string_lossy().into_owned()
    }

    fn load(&mut self, from: &Origin, path: &str) -> Result<Loaded, String> {
        let name = relative_to(&from.name, path);
        let file = Path::new(&from.identity).with_file_name(path.replace('\\', "/"));
        match fs::metadata(&file) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Err(format!("there is no file {name}")),
            // A pipe or a device could keep a build waiting for ever.
            Ok(metadata) if !metadata.is_file() => Err(format!("{name} is not a file")),
            _ => {
                let identity = absolute(&file).to_string_lossy().into_owned();
                Ok(Loaded { text: read_source(&file)?, origin: Origin { identity, name } })
            }
        }
    }
}

/// Reads and checks a graph or a library. Faults in its text are diagnostics; only an unreadable file is an error.
pub fn check_file(path: &Path) -> Result<Checked, Error> {
    let text = read_source(path).map_err(|cause| Error::in_file(path, cause))?;
    Ok(check::check(&path.to_string_lossy(), &text, &mut DiskLoader::default()))
}

/// The text of a `.usl` file, or the cause.
pub fn read_source(path: &Path) -> Result<String, String> {
    // UTF-16 takes twice the room. The parser applies the exact limit to the text.
    read::text(path, 2 * MAX_BYTES)
}

/// With links followed if the file exists, and without the `\\?\` that other Windows programs do not understand.
pub fn absolute(path: &Path) -> PathBuf {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned());
    match path.to_str().and_then(|text| text.strip_prefix(r"\\?\")) {
        Some(plain) => plain.strip_prefix(r"UNC\").map_or_else(|| plain.into(), |share| format!(r"\\{share}").into()),
        None => path,
    }
}

/// What a list of files and folders comes to.
#[derive(Debug, Default)]
pub struct Found {
    /// The files that were named, and the `.usl` files under the folders in the order of their names. None twice.
    pub files: Vec<PathBuf>,
    /// Every folder that was searched.
    pub folders: Vec<PathBuf>,
}

/// Searches folders to any depth, leaving out hidden entries, such as editors' lock files, and build caches.
pub fn find_sources(paths: &[PathBuf]) -> Result<Found, Error> {
    let mut found = Found::default();
    let mut seen = HashSet::new();
    let mut pending: Vec<PathBuf> = paths.iter().rev().cloned().collect();
    while let Some(path) = pending.pop() {
        if !seen.insert(absolute(&path)) {
            continue;
        }
        if !path.is_dir() {
            found.files.push(path);
            continue;
        }
        let entries = fs::read_dir(&path).and_then(|entries| entries.collect());
        let entries: Vec<DirEntry> = entries.map_err(|error| Error::io(&path, "list it", &error))?;
        let mut entries: Vec<PathBuf> = entries.into_iter().filter_map(searched).collect();
        entries.sort();
        pending.extend(entries.into_iter().rev());
        found.folders.push(path);
    }
    Ok(found)
}

fn searched(entry: DirEntry) -> Option<PathBuf> {
    let path = entry.path();
    let is_searched = if entry.file_name().as_encoded_bytes().starts_with(b".") {
        false
    // The listing already tells a plain file, which spares a call to the system for each of a game's many assets.
    } else if !entry.file_type().is_ok_and(|kind| kind.is_file()) && path.is_dir() {
        !path.join("CACHEDIR.TAG").exists()
    } else {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("usl"))
    };
    is_searched.then_some(path)
}
