//! The opened folder. Every file that the editor reads or writes is reached through here, and lies inside it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use usgraph_compiler::build::{Changes, read_bytes};
use usgraph_dsl::limits::MAX_BYTES;

use crate::Refusal;
use crate::layout::{self, Layout, Positions};

/// A folder with more entries than this, such as a home folder, is listed only in part.
const MAX_ENTRIES: usize = 50_000;

pub struct Folder {
    root: PathBuf,
    /// Held from comparing a file's version to replacing it.
    saving: Mutex<()>,
}

#[derive(Serialize)]
pub struct Opened {
    pub text: String,
    pub positions: Positions,
    #[serde(flatten)]
    pub status: Status,
}

/// Of a graph on the disk, as it is opened or saved.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub version: String,
    /// Why its layout file is left alone.
    pub layout_fault: Option<String>,
}

/// What the page wants on the disk, in place of the file at `version`.
#[derive(Deserialize)]
pub struct Save {
    pub path: String,
    text: String,
    /// With none in it, the layout file goes.
    positions: Option<Positions>,
    version: String,
}

/// A graph and its layout file as they are on the disk.
#[derive(Hash)]
struct Stored {
    source: Option<Vec<u8>>,
    layout: Option<Vec<u8>>,
}

impl Stored {
    /// Empty if there is no such graph.
    fn version(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        if self.source.is_some() { format!("{:016x}", hasher.finish()) } else { String::new() }
    }

    fn layout(&self) -> Layout {
        self.layout.as_deref().map(layout::read).unwrap_or_default()
    }

    fn status(&self, path: &str, layout_fault: Option<String>) -> Status {
        let layout_fault = layout_fault.map(|fault| format!("{}: {fault}", layout::path_for(path)));
        Status { version: self.version(), layout_fault }
    }
}

pub fn has_extension(path: &str, wanted: &str) -> bool {
    Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The page edits with `\n`. A file with mixed line ends goes to it as it is, so that no byte changes.
fn is_crlf(text: &str) -> bool {
    text.contains('\n') && text.matches("\r\n").count() == text.matches('\n').count() && !text.contains("\r\r\n")
}

impl Folder {
    pub fn new(root: &Path) -> io::Result<Self> {
        Ok(Self { root: fs::canonicalize(root)?, saving: Mutex::new(()) })
    }

    pub fn name(&self) -> String {
        self.root.file_name().unwrap_or(self.root.as_os_str()).to_string_lossy().into_owned()
    }

    /// Where a relative path leads, if that is inside the folder even with links followed.
    pub fn locate(&self, path: &str) -> Result<PathBuf, Refusal> {
        let outside =
            || Refusal::new(format!("{path} is outside the opened folder; run `usl edit` on a folder that holds it"));
        let plain = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        if !plain || path.is_empty() || (cfg!(windows) && path.contains(':')) {
            return Err(outside());
        }
        let whole = self.root.join(path);
        let existing = whole.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok()).ok_or_else(outside)?;
        if !fs::canonicalize(existing).is_ok_and(|real| real.starts_with(&self.root)) {
            return Err(outside());
        }
        // A pipe or a device could keep a request waiting for ever.
        if fs::metadata(&whole).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(Refusal::new(format!("{path} is not a file")));
        }
        Ok(whole)
    }

    fn bytes(&self, path: &str) -> Result<Option<Vec<u8>>, Refusal> {
        let file = self.locate(path)?;
        // UTF-16 takes twice the room. The parser applies the exact limit.
        file.exists().then(|| read_bytes(&file, 2 * MAX_BYTES)).transpose().map_err(Refusal::new)
    }

    fn stored(&self, path: &str) -> Result<Stored, Refusal> {
        if !has_extension(path, "usl") {
            return Err(Refusal::new(format!("{path} is not a .usl file")));
        }
        Ok(Stored { source: self.bytes(path)?, layout: self.bytes(&layout::path_for(path))? })
    }

    fn stored_at(&self, path: &str, version: &str) -> Result<Stored, Refusal> {
        let stored = self.stored(path)?;
        if stored.version() != version {
            let message = if version.is_empty() { "exists already" } else { "has changed on the disk" };
            return Err(Refusal { message: format!("{path} {message}"), conflict: true });
        }
        Ok(stored)
    }

    pub fn version(&self, path: &str) -> Result<String, Refusal> {
        Ok(self.stored(path)?.version())
    }

    pub fn open(&self, path: &str) -> Result<Opened, Refusal> {
        let stored = self.stored(path)?;
        let Layout { positions, fault } = stored.layout();
        Ok(Opened { text: decode(path, stored.source.as_deref())?, positions, status: stored.status(path, fault) })
    }

    pub fn text(&self, path: &str) -> Result<String, Refusal> {
        decode(path, self.bytes(path)?.as_deref())
    }

    /// Writes what differs in all the files or in none, each in its own encoding and line ends.
    pub fn save(&self, files: &[Save]) -> Result<Vec<Status>, Refusal> {
        let _saving = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let mut changes = Changes::default();
        let statuses = files.iter().map(|file| self.stage(&mut changes, file)).collect::<Result<_, _>>()?;
        changes.commit().map_err(Refusal::new)?;
        Ok(statuses)
    }

    fn stage(&self, changes: &mut Changes, Save { path, text, positions, version }: &Save) -> Result<Status, Refusal> {
        let mut stored = self.stored_at(path, version)?;
        self.replace(changes, path, &mut stored.source, text)?;
        let (old, side) = (stored.layout(), layout::path_for(path));
        match positions.as_ref().filter(|&new| old.fault.is_none() && *new != old.positions) {
            Some(positions) if positions.is_empty() => {
                changes.remove(&self.locate(&side)?);
                stored.layout = None;
            }
            Some(positions) => self.replace(changes, &side, &mut stored.layout, &layout::write(positions))?,
            None => {}
        }
        Ok(stored.status(path, old.fault))
    }

    fn replace(
        &self,
        changes: &mut Changes,
        path: &str,
        contents: &mut Option<Vec<u8>>,
        text: &str,
    ) -> Result<(), Refusal> {
        let old = contents.as_deref().unwrap_or_default();
        let new = match usgraph_dsl::decode(old) {
            Ok(old_text) if is_crlf(&old_text) => usgraph_dsl::encode_like(old, &text.replace('\n', "\r\n")),
            Ok(_) => usgraph_dsl::encode_like(old, text),
            Err(_) => text.into(),
        };
        if contents.as_ref() != Some(&new) {
            changes.write(&self.locate(path)?, &new).map_err(Refusal::new)?;
            *contents = Some(new);
        }
        Ok(())
    }

    /// Renames a graph and its layout file, once `texts` have been written.
    pub fn relocate(&self, from: &str, to: &str, texts: &[(String, String)]) -> Result<(), Refusal> {
        let _saving = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let (old, new) = (self.stored(from)?, self.stored(to)?);
        if old.source.is_none() {
            return Err(Refusal::new(format!("there is no file {from}")));
        }
        if new.source.is_some() || new.layout.is_some() {
            let taken = if new.source.is_some() { to.to_owned() } else { layout::path_for(to) };
            return Err(Refusal::new(format!("{taken} exists already")));
        }
        let mut changes = Changes::default();
        for (path, text) in texts {
            // Its own text goes to the new place, which the rename below has filled by then.
            self.replace(&mut changes, if path == from { to } else { path }, &mut self.bytes(path)?, text)?;
        }
        let layouts = old.layout.map(|_| [from, to].map(layout::path_for));
        for [from, to] in [[from, to].map(str::to_owned)].into_iter().chain(layouts) {
            let (source, destination) = (self.locate(&from)?, self.locate(&to)?);
            let folder = destination.parent().map_or(Ok(()), fs::create_dir_all);
            let moved = folder.and_then(|()| fs::rename(source, &destination));
            moved.map_err(|error| Refusal::new(format!("{from} could not become {to}: {error}")))?;
        }
        changes.commit().map_err(Refusal::new)
    }

    /// Removes a graph and its layout file, if they are still at `version`.
    pub fn delete(&self, path: &str, version: &str) -> Result<(), Refusal> {
        let _saving = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let (stored, mut changes) = (self.stored_at(path, version)?, Changes::default());
        changes.remove(&self.locate(path)?);
        if stored.layout.is_some() {
            changes.remove(&self.locate(&layout::path_for(path))?);
        }
        changes.commit().map_err(Refusal::new)
    }

    pub fn graphs(&self) -> Vec<String> {
        self.list(|path| has_extension(path, "usl"))
    }

    /// The files that are `wanted`, nearest first, leaving out hidden entries and build caches.
    pub fn list(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let (mut found, mut seen) = (Vec::new(), 0);
        let mut pending = std::collections::VecDeque::from([String::new()]);
        while let Some(folder) = pending.pop_front() {
            let entries = fs::read_dir(self.root.join(&folder)).into_iter().flatten().flatten();
            for entry in entries.take(MAX_ENTRIES - seen) {
                seen += 1;
                let Some(name) = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')) else {
                    continue;
                };
                let path = format!("{folder}{name}");
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    if name != "node_modules" && !entry.path().join("CACHEDIR.TAG").exists() {
                        pending.push_back(path + "/");
                    }
                } else if wanted(&path) && self.locate(&path).is_ok() {
                    found.push(path);
                }
            }
        }
        found.sort_by_key(|path| (path.matches('/').count(), path.clone()));
        found
    }
}

fn decode(path: &str, bytes: Option<&[u8]>) -> Result<String, Refusal> {
    let bytes = bytes.ok_or_else(|| Refusal::new(format!("there is no file {path}")))?;
    let text = usgraph_dsl::decode(bytes).map_err(|error| Refusal::new(format!("{path}: {error}")))?;
    Ok(if is_crlf(&text) { text.replace("\r\n", "\n") } else { text })
}
