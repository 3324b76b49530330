//! Writes a recording's file on a thread of its own, since the system's work would cost as much as the ticks.

use std::fs::File;
use std::io::{self, Write};
use std::string::ToString;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;
use std::vec::Vec;

use super::format;

/// The thread looks this often, or when so many bytes wait. Waking it for each block would cost a system call.
const LOOK: Duration = Duration::from_millis(50);
const ENOUGH: usize = 256 << 10;
/// How far the disk may fall behind, in bytes, before the game waits for it.
const BACKLOG: usize = 16 << 20;

#[derive(Debug)]
pub(super) struct Disk {
    link: Arc<Link>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Debug, Default)]
struct Link {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Queue {
    /// Blocks that lack their checksums.
    blocks: Vec<u8>,
    writing: bool,
    hurry: bool,
    closed: bool,
    error: Option<io::Error>,
}

impl Link {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, busy: impl FnMut(&mut Queue) -> bool) -> MutexGuard<'_, Queue> {
        self.changed.wait_while(self.lock(), busy).unwrap_or_else(PoisonError::into_inner)
    }

    fn hurry(&self, mut queue: MutexGuard<'_, Queue>) {
        if !std::mem::replace(&mut queue.hurry, true) {
            drop(queue);
            self.changed.notify_all();
        }
    }

    fn serve(&self, mut file: File) {
        let (mut blocks, mut closed) = (Vec::new(), false);
        while !closed {
            let woken = self.changed.wait_timeout_while(self.lock(), LOOK, |queue| !queue.hurry);
            let mut queue = woken.unwrap_or_else(PoisonError::into_inner).0;
            std::mem::swap(&mut blocks, &mut queue.blocks);
            let sound = queue.error.is_none();
            (queue.writing, queue.hurry, closed) = (true, false, queue.closed);
            drop(queue);

            format::sum_blocks(&mut blocks);
            let error = sound.then(|| file.write_all(&blocks).err()).flatten();
            blocks.clear();
            let mut queue = self.lock();
            (queue.writing, queue.error) = (false, queue.error.take().or(error));
            self.changed.notify_all();
        }
    }
}

impl Disk {
    pub fn new(file: File) -> io::Result<Self> {
        let link = Arc::new(Link::default());
        let own = link.clone();
        let thread = std::thread::Builder::new().name("usgraph recorder".into()).spawn(move || own.serve(file))?;
        Ok(Self { link, thread: Some(thread) })
    }

    pub fn send(&self, block: &[u8]) {
        let mut queue = self.link.wait_while(|queue| queue.blocks.len() > BACKLOG);
        queue.blocks.extend_from_slice(block);
        if queue.blocks.len() >= ENOUGH {
            self.link.hurry(queue);
        }
    }

    /// Waits until all has been written.
    pub fn drain(&self) {
        self.link.hurry(self.link.lock());
        drop(self.link.wait_while(|queue| queue.writing || !queue.blocks.is_empty()));
    }

    /// The first failure so far.
    pub fn check(&self) -> io::Result<()> {
        self.link.lock().error.as_ref().map_or(Ok(()), |error| Err(io::Error::new(error.kind(), error.to_string())))
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let mut queue = self.link.lock();
        queue.closed = true;
        self.link.hurry(queue);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
