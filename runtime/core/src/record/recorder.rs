//! Gathers tapes' ticks into blocks, and sends those on.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::string::ToString;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::vec::Vec;
use std::{format, vec};

use super::Tape;
use super::bytes::Bytes;
use super::disk::Disk;
use super::format::{self, HEAD, block};
use super::glue::Recordable;
use super::stream::Stream;
use super::track::{Graph, GraphId, Track};

const BLOCK: usize = 64 << 10;
/// How many bytes of ticks a crowd gathers before it takes the lock.
const BATCH: usize = 2 << 10;
/// How many microseconds of an agent's time a tick may wait in a block.
const FILE_DELAY: u64 = 1_000_000;
const STREAM_DELAY: u64 = 50_000;

/// Where tapes' ticks go. Clones share one destination, which is closed when they and their tapes are gone.
#[derive(Clone, Debug)]
pub struct Recorder(Arc<Outlet>);

/// A tick reads all but `shared` without the lock.
#[derive(Debug)]
struct Outlet {
    full: usize,
    batch: usize,
    delay: u64,
    /// Goes up to ask every tape for a keyframe.
    era: AtomicU64,
    sealed: AtomicU64,
    agents: AtomicU64,
    shared: Mutex<Shared>,
}

#[derive(Debug)]
struct Shared {
    sink: Sink,
    graphs: Vec<GraphId>,
    /// The first line, and each graph's block.
    opening: Vec<u8>,
    open: Bytes,
}

#[derive(Debug)]
enum Sink {
    /// Its blocks get their checksums only if they are asked for.
    Ring {
        capacity: usize,
        bytes: usize,
        since_keyframes: usize,
        blocks: VecDeque<Vec<u8>>,
    },
    File(Disk),
    Stream(Stream),
}

impl Recorder {
    /// Keeps about the latest `bytes` bytes in memory, of all its agents together.
    #[must_use]
    pub fn ring(bytes: usize) -> Self {
        let sink = Sink::Ring { capacity: bytes, bytes: 0, since_keyframes: 0, blocks: VecDeque::new() };
        Self::new(sink, (bytes / 16).min(BLOCK), u64::MAX)
    }

    /// Writes to a file, on a thread of its own, at least once in a second of the game's time. It replaces an earlier
    /// recording at `path`.
    ///
    /// # Errors
    /// If the file cannot be written, or already holds something that is not a recording.
    pub fn file(path: impl AsRef<Path>) -> io::Result<Self> {
        if path.as_ref().metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            let mut start = Vec::new();
            File::open(&path)?.take(format::MAGIC.len() as u64).read_to_end(&mut start)?;
            if start != format::MAGIC.as_bytes() {
                return Err(io::Error::new(io::ErrorKind::AlreadyExists, "the file exists, and is not a recording"));
            }
        }
        let mut file = File::create(path)?;
        file.write_all(&first_line())?;
        Ok(Self::new(Sink::File(Disk::new(file)?), BLOCK, FILE_DELAY))
    }

    /// Sends to whoever connects to `port` on this machine; 0 takes any free port. A listener that falls behind loses
    /// ticks, and never holds the game up.
    ///
    /// # Errors
    /// If the port is taken.
    pub fn stream(port: u16) -> io::Result<Self> {
        Ok(Self::new(Sink::Stream(Stream::open(port)?), BLOCK, STREAM_DELAY))
    }

    /// A tape for one agent. `agent` is the index that the game's tasks and senses get, and tools show `name`.
    pub fn tape<B: Recordable>(&self, agent: usize, name: impl core::fmt::Display) -> Tape<B> {
        Tape::new(agent, Track::new(self, name.to_string()))
    }

    /// The port of a stream.
    #[must_use]
    pub fn port(&self) -> Option<u16> {
        if let Sink::Stream(stream) = &self.lock().sink { Some(stream.port) } else { None }
    }

    /// Writes or sends what is waiting, and lets new listeners in. Ticks do that too, so call it while paused.
    ///
    /// # Errors
    /// The first failure, such as a full disk, after which a file takes no more.
    pub fn flush(&self) -> io::Result<()> {
        self.send_on(true)
    }

    /// [`flush`](Self::flush), which need not wait for the disk.
    #[doc(hidden)]
    pub fn send_on(&self, wait: bool) -> io::Result<()> {
        let shared = &mut *self.lock();
        if !matches!(shared.sink, Sink::Ring { .. }) {
            self.seal(shared);
        }
        let Sink::File(disk) = &shared.sink else { return Ok(()) };
        if wait {
            disk.drain();
        }
        disk.check()
    }

    /// Writes what a ring holds as a recording. A file or a stream holds no ticks.
    ///
    /// # Errors
    /// The writer's own.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        let mut shared = self.lock();
        self.seal(&mut shared);
        let (mut bytes, start) = (shared.opening.clone(), shared.opening.len());
        if let Sink::Ring { blocks, .. } = &shared.sink {
            blocks.iter().for_each(|block| bytes.extend_from_slice(block));
        }
        drop(shared);
        format::sum_blocks(&mut bytes[start..]);
        out.write_all(&bytes)?;
        out.flush()
    }

    /// Gives a new agent's number.
    pub(super) fn join(&self) -> u64 {
        self.0.agents.fetch_add(1, Relaxed)
    }

    /// Gives the graph's number.
    pub(super) fn describe(&self, graph: Graph<'_>) -> usize {
        let shared = &mut *self.lock();
        shared.graphs.iter().rposition(|&known| known == graph.id()).unwrap_or_else(|| shared.describe(graph))
    }

    #[inline(always)]
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Two numbers that change: when a keyframe is wanted, and when a block has been sealed.
    #[inline(always)]
    pub(super) fn progress(&self) -> (u64, u64) {
        (self.0.era.load(Relaxed), self.0.sealed.load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn is_due(&self, waited: u64) -> bool {
        waited >= self.0.delay
    }

    #[inline(always)]
    pub(super) fn is_enough(&self, batch: usize) -> bool {
        batch >= self.0.batch
    }

    pub(super) fn push(&self, ticks: &[u8], due: bool) {
        let shared = &mut *self.lock();
        shared.open.add(ticks);
        if due || shared.open.used >= self.0.full {
            self.seal(shared);
        }
    }

    fn seal(&self, shared: &mut Shared) {
        self.0.era.fetch_add(shared.seal().into(), Relaxed);
        self.0.sealed.fetch_add(1, Relaxed);
    }

    fn new(sink: Sink, full: usize, delay: u64) -> Self {
        let mut shared = Shared { sink, graphs: Vec::new(), opening: first_line(), open: Bytes::default() };
        shared.open.add(&[0; HEAD]);
        let [era, sealed, agents] = Default::default();
        Self(Arc::new(Outlet { full, batch: full.min(BATCH), delay, era, sealed, agents, shared: Mutex::new(shared) }))
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn first_line() -> Vec<u8> {
    format!("{}{}\n", format::MAGIC, format::VERSION).into_bytes()
}

impl Shared {
    fn describe(&mut self, graph: Graph<'_>) -> usize {
        let mut bytes = vec![0; HEAD];
        match graph.edit {
            Some((_, text)) => bytes.extend_from_slice(text.as_bytes()),
            None => graph.compiled.iter().for_each(|piece| bytes.extend_from_slice(piece.as_bytes())),
        }
        format::seal(block::GRAPH, &mut bytes);
        self.opening.extend_from_slice(&bytes);
        match &mut self.sink {
            Sink::File(disk) => disk.send(&bytes),
            Sink::Stream(stream) => stream.insist(&bytes),
            Sink::Ring { .. } => {}
        }
        self.graphs.push(graph.id());
        self.graphs.len() - 1
    }

    /// Says whether every tape must now write a keyframe.
    fn seal(&mut self) -> bool {
        format::label(block::TICKS, self.open.all());
        let ticks = if self.open.used > HEAD { self.open.all() } else { &mut [] };
        let mut keyframes = false;
        match &mut self.sink {
            Sink::Stream(stream) => {
                format::sum_blocks(ticks);
                keyframes = stream.send(&self.opening, ticks);
            }
            Sink::File(disk) => disk.send(ticks),
            Sink::Ring { capacity, bytes, since_keyframes, blocks } if !ticks.is_empty() => {
                (*bytes, *since_keyframes) = (*bytes + ticks.len(), *since_keyframes + ticks.len());
                if *since_keyframes > *capacity / 4 {
                    (keyframes, *since_keyframes) = (true, 0);
                }
                let mut spare = Vec::new();
                while *bytes > *capacity
                    && let Some(oldest) = blocks.pop_front()
                {
                    (*bytes, spare) = (*bytes - oldest.len(), oldest);
                }
                spare.clear();
                spare.reserve_exact(ticks.len().next_power_of_two());
                spare.extend_from_slice(ticks);
                blocks.push_back(spare);
            }
            Sink::Ring { .. } => {}
        }
        self.open.used = HEAD;
        keyframes
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.seal();
    }
}
