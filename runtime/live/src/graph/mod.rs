//! A compiled graph in a running game: the versions that it has had, and the watch on its files.

mod binding;
#[cfg(feature = "compiler")]
mod editing;
mod embedded;
#[cfg(feature = "compiler")]
mod history;
mod version;
#[cfg(feature = "compiler")]
mod watch;

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

pub(crate) use binding::Binding;
pub use embedded::{Embedded, File};
use usgraph_program::program::Program;
pub(crate) use version::Version;

/// The number of the version that was compiled.
pub(crate) const ORIGINAL: u32 = 1;

/// Watches one graph's files, and reloads it when they change. A graph's module gives it out as `reloader()`.
///
/// Reloading needs no call to any of this: ticks do the watching, and say what happens on standard error.
#[derive(Debug)]
pub struct Reloader {
    embedded: Embedded,
    original: OnceLock<Arc<Version>>,
    latest: AtomicU32,
    /// Whether any brain has ever been traced or reloaded.
    interpreted: AtomicBool,
    #[cfg(feature = "compiler")]
    edits: editing::Edits,
}

impl Reloader {
    #[doc(hidden)]
    pub const fn new(embedded: Embedded) -> Self {
        Self {
            embedded,
            original: OnceLock::new(),
            latest: AtomicU32::new(ORIGINAL),
            interpreted: AtomicBool::new(false),
            #[cfg(feature = "compiler")]
            edits: editing::Edits::new(),
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.embedded.name
    }

    /// Takes up any edit, if it is time to look, and says whether the latest version is the original.
    #[inline]
    pub(crate) fn poll(&self) -> bool {
        // The web has neither files nor this clock.
        #[cfg(feature = "compiler")]
        if self.embedded.watched && !cfg!(all(target_family = "wasm", target_os = "unknown")) {
            self.look();
        }
        self.latest.load(Ordering::Acquire) == ORIGINAL
    }

    pub(crate) fn note_tracing(&self) {
        self.interpreted.store(true, Ordering::Release);
    }

    pub(crate) fn has_interpreted(&self) -> bool {
        self.interpreted.load(Ordering::Acquire)
    }

    pub(crate) fn latest(&self) -> Arc<Version> {
        // Only a thread that stalls here for a great many reloads tries twice.
        loop {
            if let Some(version) = self.version(self.latest.load(Ordering::Acquire)) {
                return version;
            }
        }
    }

    /// A version that can run a brain of this number. None if that is so old that it has been forgotten.
    pub(crate) fn version(&self, number: u32) -> Option<Arc<Version>> {
        #[cfg(feature = "compiler")]
        if number > ORIGINAL {
            return self.reloaded(number);
        }
        (number <= ORIGINAL).then(|| self.original().clone())
    }

    fn original(&self) -> &Arc<Version> {
        self.original.get_or_init(|| {
            let program = Program::from_bytes(self.embedded.program);
            let binding = Binding::new(&program.interface, &program.interface).expect("it fits itself");
            Arc::new(Version::new(ORIGINAL, program, binding, self.embedded.files[0].name))
        })
    }
}
