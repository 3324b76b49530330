//! Notices that a graph's files have changed, and reads them.
//!
//! It looks at their metadata by path, so it needs no thread, allocates nothing on Unix until something changes, and
//! does not mind editors that save by renaming, or folders that are shared over a network.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use usgraph_compiler::build::{DiskLoader, read_source};
use usgraph_compiler::check::{self, Checked, Loaded, Loader, Origin};

use super::Embedded;

/// A file that was written to more recently than this may not be whole yet.
const SETTLE: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub(super) struct Watch {
    /// Where the game has said that the graph's own file is.
    pub moved: Option<PathBuf>,
    /// The files that the last reading tried; before any, those that were compiled.
    tried: Option<Vec<PathBuf>>,
    /// The stamp of the files as they were last dealt with, and as they were last seen.
    handled: Option<u64>,
    seen: Option<u64>,
}

impl Watch {
    pub const NEW: Self = Self { moved: None, tried: None, handled: None, seen: None };

    /// Whether there is something new to read.
    pub fn changed(&mut self, embedded: &Embedded) -> bool {
        let (stamp, settled) = self.stamp(embedded);
        if self.handled.is_none() && embedded.on_disk().all(|(path, text)| holds(path, text)) {
            self.handled = Some(stamp);
        }
        let seen_before = self.seen.replace(stamp) == Some(stamp);
        self.handled != Some(stamp) && (settled || seen_before)
    }

    pub fn read(&mut self, embedded: &Embedded) -> Result<Checked, String> {
        let own = &embedded.files[0];
        let path = self.moved.clone().or(own.path.map(PathBuf::from));
        let (name, base) = match &self.moved {
            Some(path) => (path.to_string_lossy().into_owned(), PathBuf::new()),
            None => (own.name.to_owned(), embedded.base.into()),
        };
        let mut loader = Noting { disk: DiskLoader { base }, stamp: Stamp::default(), tried: Vec::new() };
        let text = path.map_or_else(
            || Ok(own.text.to_owned()),
            |path| {
                loader.note(path.clone());
                read_source(&path).map_err(|cause| format!("{}: {cause}", path.display()))
            },
        );
        let checked = text.map(|text| check::check(&name, &text, &mut loader));
        (self.handled, self.tried) = (Some(loader.stamp.hasher.finish()), Some(loader.tried));
        checked
    }

    /// The files' stamp, and whether all are there and have been left alone for a while.
    fn stamp(&self, embedded: &Embedded) -> (u64, bool) {
        let mut stamp = Stamp::default();
        match &self.tried {
            Some(paths) => paths.iter().for_each(|path| stamp.add(path)),
            None => embedded.on_disk().for_each(|(path, _)| stamp.add(path)),
        }
        (stamp.hasher.finish(), !stamp.unsettled)
    }
}

#[derive(Default)]
struct Stamp {
    hasher: DefaultHasher,
    unsettled: bool,
}

impl Stamp {
    fn add(&mut self, path: &Path) {
        let metadata = fs::metadata(path).ok();
        let modified = metadata.as_ref().and_then(|metadata| metadata.modified().ok());
        (modified, metadata.as_ref().map(|metadata| (metadata.len(), metadata.created().ok()))).hash(&mut self.hasher);
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            metadata.map(|metadata| (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())).hash(&mut self.hasher);
        }
        self.unsettled |= modified.and_then(|time| time.elapsed().ok()).is_none_or(|age| age < SETTLE);
    }
}

/// Whether a file holds exactly this text. One that is not there counts too: the game has left its sources behind.
fn holds(path: &Path, text: &str) -> bool {
    let Ok(mut file) = File::open(path) else { return true };
    let mut buffer = [0; 1024];
    text.as_bytes().chunks(buffer.len()).all(|part| {
        let read = &mut buffer[..part.len()];
        file.read_exact(read).is_ok() && read == part
    }) && file.read(&mut buffer).is_ok_and(|more| more == 0)
}

/// Notes each file before it is read, even one that is missing, so that no later change is overlooked.
struct Noting {
    disk: DiskLoader,
    stamp: Stamp,
    tried: Vec<PathBuf>,
}

impl Noting {
    fn note(&mut self, path: PathBuf) {
        self.stamp.add(&path);
        self.tried.push(path);
    }
}

impl Loader for Noting {
    fn identify(&mut self, name: &str) -> String {
        self.disk.identify(name)
    }

    fn load(&mut self, from: &Origin, path: &str) -> Result<Loaded, String> {
        self.note(Path::new(&from.identity).with_file_name(path.replace('\\', "/")));
        self.disk.load(from, path)
    }
}

impl Embedded {
    /// Each path, and the text that it had.
    fn on_disk(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.files.iter().filter_map(|file| Some((Path::new(file.path?), file.text)))
    }
}
