//! Holding back Ctrl-C while files are written.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

static SIGNALS: LazyLock<Signals> = LazyLock::new(Signals::install);

/// A signal that comes during `work` ends the program only after it.
pub fn hold_during<T>(work: impl FnOnce() -> T) -> T {
    SIGNALS.idle.store(false, Ordering::SeqCst);
    let result = work();
    SIGNALS.idle.store(true, Ordering::SeqCst);
    if is_waiting() {
        let _ = low_level::emulate_default_handler(SIGNALS.received.load(Ordering::SeqCst) as i32);
    }
    result
}

/// Whether a signal is being held back, so that long work can give up.
pub fn is_waiting() -> bool {
    SIGNALS.received.load(Ordering::SeqCst) != 0
}

#[derive(Default)]
struct Signals {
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
}
