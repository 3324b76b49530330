//! A compiled graph in a running game: the versions that it has had, and the watch on its files.

mod binding;
mod embedded;
mod version;
mod watch;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::Instant;

pub(crate) use binding::Binding;
pub use embedded::{Embedded, File};
use usgraph_compiler::check::Checked;
pub(crate) use version::Version;

use self::watch::Watch;
use crate::lock;

/// The number of the version that was compiled.
pub(crate) const ORIGINAL: u32 = 1;
/// How often a tick looks at the files.
const POLL_MILLIS: u64 = 40;

/// Watches one graph's files, and reloads it when they change. A graph's module gives it out as `reloader()`.
///
/// Reloading needs no call to any of this: ticks do the watching, and say what happens on standard error.
#[derive(Debug)]
pub struct Reloader {
    embedded: Embedded,
    original: OnceLock<Version>,
    /// The versions after the original.
    reloaded: Mutex<Vec<&'static Version>>,
    latest: AtomicU32,
    /// Whether any brain has ever been traced or reloaded.
    interpreted: AtomicBool,
    next_poll: AtomicU64,
    editing: Mutex<Editing>,
}

#[derive(Debug)]
struct Editing {
    watch: Watch,
    /// The texts of the latest version, unless it is the original.
    texts: Vec<String>,
    reloads: u32,
    problem: Option<String>,
}

impl Reloader {
    /// Watches this file, and its libraries, in place of the one that was compiled, and loads it now. This is for a
    /// game that runs away from its source folder.
    pub fn watch(&self, path: impl Into<PathBuf>) {
        let mut editing = lock(&self.editing);
        editing.watch.moved = Some(path.into());
        self.read(&mut editing);
    }

    /// Reads the files now, whether or not they seem to have changed.
    pub fn reload(&self) {
        self.read(&mut lock(&self.editing));
    }

    /// How many edits have been taken up.
    pub fn reloads(&self) -> u32 {
        lock(&self.editing).reloads
    }

    /// Why the files, as they are now, are not what is running. Show it to the designer.
    pub fn problem(&self) -> Option<String> {
        lock(&self.editing).problem.clone()
    }

    #[doc(hidden)]
    pub const fn new(embedded: Embedded) -> Self {
        Self {
            embedded,
            original: OnceLock::new(),
            reloaded: Mutex::new(Vec::new()),
            latest: AtomicU32::new(ORIGINAL),
            interpreted: AtomicBool::new(false),
            next_poll: AtomicU64::new(0),
            editing: Mutex::new(Editing { watch: Watch::NEW, texts: Vec::new(), reloads: 0, problem: None }),
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.embedded.name
    }

    /// Takes up any edit, if it is time to look, and gives the number of the latest version.
    #[inline]
    pub(crate) fn poll(&self) -> u32 {
        // The web has neither files nor this clock.
        if self.embedded.watched && !cfg!(all(target_family = "wasm", target_os = "unknown")) {
            self.look();
        }
        self.latest.load(Ordering::Acquire)
    }

    pub(crate) fn note_tracing(&self) {
        self.interpreted.store(true, Ordering::Release);
    }

    pub(crate) fn has_interpreted(&self) -> bool {
        self.interpreted.load(Ordering::Acquire)
    }

    pub(crate) fn version(&self, number: u32) -> &Version {
        if number > ORIGINAL {
            return lock(&self.reloaded)[(number - ORIGINAL - 1) as usize];
        }
        self.original.get_or_init(|| {
            let version = Version::new(ORIGINAL, &self.embedded.check(), None, self.embedded.room);
            version.expect("the same text has compiled before")
        })
    }

    fn look(&self) {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let now = START.elapsed().as_millis() as u64;
        if now >= self.next_poll.load(Ordering::Relaxed)
            && let Ok(mut editing) = self.editing.try_lock()
        {
            self.next_poll.store(now + POLL_MILLIS, Ordering::Relaxed);
            if editing.watch.changed(&self.embedded) {
                self.read(&mut editing);
            }
        }
    }

    fn read(&self, editing: &mut Editing) {
        let name = self.embedded.name;
        let outcome = editing.watch.read(&self.embedded).and_then(|checked| self.adopt(editing, &checked));
        match &outcome {
            Ok(true) => say(format_args!("reloaded `{name}`")),
            Ok(false) if editing.problem.is_some() => say(format_args!("`{name}` matches its files again")),
            Err(problem) if editing.problem.as_ref() != Some(problem) => {
                say(format_args!("`{name}` was not reloaded, and goes on as before:\n{problem}"));
            }
            _ => {}
        }
        editing.reloads += u32::from(outcome == Ok(true));
        editing.problem = outcome.err();
    }

    /// Makes these files the latest version, and says whether they differ from it.
    fn adopt(&self, editing: &mut Editing, checked: &Checked) -> Result<bool, String> {
        let mut texts: Vec<String> = checked.sources.iter().map(|source| source.text.clone()).collect();
        if checked.graph.is_some() && texts.iter().eq(self.embedded.files.iter().map(|file| file.text)) {
            texts.clear();
        }
        if checked.graph.is_some() && texts == editing.texts {
            return Ok(false);
        }
        let mut number = ORIGINAL;
        if !texts.is_empty() {
            number += lock(&self.reloaded).len() as u32 + 1;
            let built = &self.version(ORIGINAL).named.program.interface;
            let version = Version::new(number, checked, Some(built), self.embedded.room)?;
            lock(&self.reloaded).push(Box::leak(Box::new(version)));
        }
        editing.texts = texts;
        self.interpreted.store(true, Ordering::Release);
        self.version(self.latest.swap(number, Ordering::AcqRel)).retire();
        Ok(true)
    }
}

/// A game without a console must not die of it, as it would with `eprintln!`.
fn say(message: std::fmt::Arguments<'_>) {
    use std::io::Write;
    let _ = std::io::stderr().write_all(format!("usgraph: {message}\n").as_bytes());
}
