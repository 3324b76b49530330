//! Room to walk the deepest expressions that the limits allow, whichever thread asks.

use std::{panic, thread};

/// A debug build needs up to 1.5 MiB, and Windows gives 1 MiB to a main thread, such as a build script's or a game's.
const STACK: usize = 8 << 20;

/// Does `work` on a thread with a large stack, or on this one where no thread can be started.
pub fn with_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let mut work = Some(work);
    let mut run = || work.take().expect("it runs on one thread or the other")();
    let joined = thread::scope(|scope| {
        let thread = thread::Builder::new().name("usgraph".into()).stack_size(STACK).spawn_scoped(scope, &mut run);
        thread.map(thread::ScopedJoinHandle::join)
    });
    joined.map_or_else(|_| run(), |result| result.unwrap_or_else(|panic| panic::resume_unwind(panic)))
}
