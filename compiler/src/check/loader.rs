//! How the checks get the text of a library, since they do no I/O themselves.

use std::collections::BTreeMap;

/// Finds the files that `use` names.
pub trait Loader: Send {
    /// The identity of the graph's own file, given the name that was passed to `check`.
    fn identify(&mut self, name: &str) -> String {
        name.to_owned()
    }

    /// Reads `path`, which is relative to the file `from`.
    ///
    /// # Errors
    /// The cause, to follow "cannot use `PATH`: ".
    fn load(&mut self, from: &Origin, path: &str) -> Result<Loaded, String>;
}

/// Which file a text is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The same for every path to one file, such as its canonical path.
    pub identity: String,
    /// What diagnostics call it.
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub origin: Origin,
    pub text: String,
}

/// Files in memory, under paths with `/`. The default has none.
#[derive(Clone, Debug, Default)]
pub struct MemoryLoader {
    files: BTreeMap<String, String>,
}

impl MemoryLoader {
    pub fn with(mut self, path: &str, text: impl Into<String>) -> Self {
        self.files.insert(relative_to("", path), text.into());
        self
    }
}

impl Loader for MemoryLoader {
    fn identify(&mut self, name: &str) -> String {
        relative_to("", name)
    }

    fn load(&mut self, from: &Origin, path: &str) -> Result<Loaded, String> {
        let name = relative_to(&from.identity, path);
        let text = self.files.get(&name).ok_or_else(|| format!("there is no file {name}"))?.clone();
        Ok(Loaded { origin: Origin { identity: name.clone(), name }, text })
    }
}

/// `path` as seen from the folder of `file`, with `/` between its parts and no needless `.` or `..`.
pub fn relative_to(file: &str, path: &str) -> String {
    const SLASHES: [char; 2] = ['/', '\\'];
    let folder = file.rfind(SLASHES).filter(|_| !path.starts_with(SLASHES)).map_or("", |at| &file[..=at]);
    let whole = format!("{folder}{path}");
    let mut parts = Vec::new();
    for part in whole.split(SLASHES).filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| *last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    format!("{}{}", if whole.starts_with(SLASHES) { "/" } else { "" }, parts.join("/"))
}
