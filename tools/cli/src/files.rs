//! How every command reads and writes files.

use std::io::Read;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use usgraph_compiler::build;

use crate::error::{Error, Result};

/// The most that a table or other text file may hold. A `.usl` file has a lower limit of its own.
pub const MAX_BYTES: usize = 64 << 20;

/// A text file in UTF-8 or UTF-16, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(build::read_text(path, MAX_BYTES)?)
}

/// What messages call the file `-`.
pub const INPUT: &str = "standard input";

/// The name to show and the bytes of a file, or of standard input if the path is `-`.
pub fn read_or_input(path: &Path, limit: usize) -> Result<(&Path, Vec<u8>)> {
    if path != Path::new("-") {
        return Ok((path, build::read_bytes(path, limit)?));
    }
    let (name, mut bytes) = (Path::new(INPUT), Vec::new());
    match std::io::stdin().take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(size) if size <= limit => Ok((name, bytes)),
        Ok(_) => Err(Error::in_file(name, format_args!("it is larger than the limit of {} MiB", limit >> 20))),
        Err(error) => Err(Error::in_file(name, error)),
    }
}

/// Writes a file whole or not at all, and makes its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result {
    Ok(uninterrupted(|| build::write_atomically(path, contents.as_ref()))?)
}

/// Holds back Ctrl-C until `work` is done, so that it leaves no temporary file and no half of a set of files.
/// Calls may nest.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    static SIGNALS: LazyLock<Signals> = LazyLock::new(Signals::install);
    SIGNALS.count(1);
    let result = work();
    SIGNALS.count(-1);
    result
}

#[derive(Default)]
struct Signals {
    writers: Mutex<i32>,
    /// While this is set, a signal ends the program at once.
    idle: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
}

impl Signals {
    /// Without a handler a write is still atomic, so a failure to install one is no reason to stop.
    fn install() -> Self {
        let (signals, repeated) = (Self::default(), Arc::default());
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_default(signal, Arc::clone(&signals.idle));
            // A second signal is not held back, in case the write is stuck.
            let _ = flag::register_conditional_default(signal, Arc::clone(&repeated));
            let _ = flag::register(signal, Arc::clone(&repeated));
            let _ = flag::register_usize(signal, Arc::clone(&signals.received), signal as usize);
        }
        // With a handler, passing the limit on a file's size is an error like a full disk, and not sudden death.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        signals
    }

    fn count(&self, change: i32) {
        let mut writers = self.writers.lock().unwrap_or_else(PoisonError::into_inner);
        *writers += change;
        self.idle.store(*writers == 0, Ordering::SeqCst);
        let signal = self.received.load(Ordering::SeqCst);
        if *writers == 0 && signal != 0 {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
