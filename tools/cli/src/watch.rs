//! Noticing that graphs, or the libraries that they use, have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use usgraph_compiler::build;
use usgraph_compiler::check::Checked;

/// How often to look at the known files. One that differs between two looks is still being written.
pub const POLL: Duration = Duration::from_millis(15);
/// How often to search the folders, and to try again a graph with errors, whose library may have been missing.
const SEARCH: Duration = Duration::from_millis(500);

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

#[derive(Default)]
struct Source {
    /// Its own file and its libraries, as they were when it was last checked. Empty before that.
    read: Vec<(PathBuf, Stamp)>,
    /// Their stamps at the last look.
    seen: Vec<Stamp>,
    faulty: bool,
}

pub struct Watch {
    paths: Vec<PathBuf>,
    sources: BTreeMap<PathBuf, Source>,
    searched: Option<Instant>,
}

impl Watch {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { paths, sources: BTreeMap::new(), searched: None }
    }

    /// Hands over each file that is new or has changed, and says whether any has, or has gone.
    pub fn look(&mut self, mut take: impl FnMut(&Path, &Checked)) -> bool {
        let searches = self.searched.is_none_or(|last| last.elapsed() > SEARCH);
        let mut changed = searches && self.search();
        for (path, source) in &mut self.sources {
            let now: Vec<Stamp> = source.read.iter().map(|(path, _)| stamp(path)).collect();
            let edited = now.is_empty() || !now.iter().eq(source.read.iter().map(|(_, stamp)| stamp));
            let settled = std::mem::replace(&mut source.seen, now) == source.seen;
            if settled && (edited || (searches && source.faulty)) {
                let checked = source.check(path);
                changed |= edited || !source.faulty;
                checked.iter().for_each(|checked| take(path, checked));
            }
        }
        changed
    }

    /// Says whether a file has gone.
    fn search(&mut self) -> bool {
        self.searched = Some(Instant::now());
        let Ok(found) = build::find_sources(&self.paths) else { return false };
        let mut old = std::mem::take(&mut self.sources);
        let known = |path: PathBuf| old.remove_entry(&path).unwrap_or((path, Source::default()));
        self.sources = found.files.into_iter().map(known).collect();
        !old.is_empty()
    }
}

impl Source {
    /// A file's stamp is from before it is read, so that no later change is overlooked. A library that is new to the
    /// graph has none, which has the graph checked once more.
    fn check(&mut self, path: &Path) -> Option<Checked> {
        let before: BTreeMap<PathBuf, Stamp> = self.read.drain(..).map(|it| it.0).zip(self.seen.drain(..)).collect();
        self.read.push((path.to_owned(), stamp(path)));
        let checked = build::check_file(path).ok();
        for library in checked.iter().flat_map(|checked| checked.identities.iter().skip(1)).map(PathBuf::from) {
            let stamp = before.get(&library).copied().flatten();
            self.read.push((library, stamp));
        }
        self.faulty = checked.as_ref().is_none_or(Checked::has_errors);
        checked
    }
}
