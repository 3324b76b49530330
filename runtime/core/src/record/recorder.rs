//! Gathers tapes' ticks into blocks, and sends those on. It has no thread and reads no clock.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::string::ToString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::vec::Vec;
use std::{format, vec};

use super::Tape;
use super::format::{self, Bytes, HEAD, block};
use super::glue::Recordable;
use super::stream::Stream;

const BLOCK: usize = 64 << 10;
/// How many microseconds of an agent's time a tick may wait in a block.
const FILE_DELAY: u64 = 1_000_000;
const STREAM_DELAY: u64 = 50_000;

/// Where tapes' ticks go. Clones share one destination, which is closed when they and their tapes are gone.
#[derive(Clone, Debug)]
pub struct Recorder(Arc<Mutex<Shared>>);

#[derive(Debug)]
struct Shared {
    sink: Sink,
    full: usize,
    delay: u64,
    graphs: Vec<&'static [&'static str]>,
    /// The first line, and each graph's block.
    opening: Vec<u8>,
    agents: u64,
    open: Bytes,
    sealed: u64,
    /// Goes up to ask every tape for a keyframe.
    era: u64,
    error: Option<io::Error>,
}

#[derive(Debug)]
enum Sink {
    Ring { capacity: usize, bytes: usize, since_keyframes: usize, blocks: VecDeque<Vec<u8>> },
    File(File),
    Stream(Stream),
}

/// What a recorder knows of one tape.
#[derive(Debug)]
pub(super) struct Seat {
    pub graph: usize,
    number: u64,
    era: u64,
    /// The block that it last wrote to, and its time as it first did.
    block: (u64, u64),
}

impl Recorder {
    /// Keeps about the latest `bytes` bytes in memory, of all its agents together.
    #[must_use]
    pub fn ring(bytes: usize) -> Self {
        let sink = Sink::Ring { capacity: bytes, bytes: 0, since_keyframes: 0, blocks: VecDeque::new() };
        Self::new(sink, (bytes / 16).min(BLOCK), u64::MAX)
    }

    /// Writes to a file, at least once in a second of the game's time. It replaces an earlier recording at `path`.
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
        Ok(Self::new(Sink::File(file), BLOCK, FILE_DELAY))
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
        let name = name.to_string();
        let shared = &mut *self.lock();
        let graph =
            shared.graphs.iter().position(|known| *known == B::GRAPH).unwrap_or_else(|| shared.describe(B::GRAPH));
        shared.agents += 1;
        Tape::new(
            self.clone(),
            Seat { graph, number: shared.agents - 1, era: shared.era, block: (u64::MAX, 0) },
            agent,
            name,
        )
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
        let shared = &mut *self.lock();
        shared.seal();
        shared.error.as_ref().map_or(Ok(()), |error| Err(io::Error::new(error.kind(), error.to_string())))
    }

    /// Writes what a ring holds as a recording. A file or a stream holds no ticks.
    ///
    /// # Errors
    /// The writer's own.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        let mut shared = self.lock();
        shared.seal();
        let mut bytes = shared.opening.clone();
        if let Sink::Ring { blocks, .. } = &shared.sink {
            blocks.iter().for_each(|block| bytes.extend_from_slice(block));
        }
        drop(shared);
        out.write_all(&bytes)?;
        out.flush()
    }

    /// Says whether the tape may go on without a keyframe.
    #[inline]
    pub(super) fn push(&self, seat: &mut Seat, micros: u64, tick: &Bytes) -> bool {
        if tick.used > format::MAX_BLOCK - 2 * BLOCK {
            return false;
        }
        let shared = &mut *self.lock();
        shared.open.number(seat.number);
        shared.open.counted(tick);
        if seat.block.0 != shared.sealed {
            seat.block = (shared.sealed, micros);
        }
        if shared.open.used >= shared.full || micros - seat.block.1 >= shared.delay {
            shared.seal();
            seat.block = (shared.sealed, micros);
        }
        core::mem::replace(&mut seat.era, shared.era) == shared.era
    }

    fn new(sink: Sink, full: usize, delay: u64) -> Self {
        let (graphs, opening, mut open) = (Vec::new(), first_line(), Bytes::default());
        open.add(&[0; HEAD]);
        Self(Arc::new(Mutex::new(Shared {
            sink,
            full,
            delay,
            graphs,
            opening,
            agents: 0,
            open,
            sealed: 0,
            era: 0,
            error: None,
        })))
    }

    #[inline]
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn first_line() -> Vec<u8> {
    format!("{}{}\n", format::MAGIC, format::VERSION).into_bytes()
}

impl Shared {
    fn describe(&mut self, graph: &'static [&'static str]) -> usize {
        let mut bytes = vec![0; HEAD];
        graph.iter().for_each(|piece| bytes.extend_from_slice(piece.as_bytes()));
        format::seal(block::GRAPH, &mut bytes);
        self.opening.extend_from_slice(&bytes);
        match &mut self.sink {
            Sink::File(file) if self.error.is_none() => self.error = file.write_all(&bytes).err(),
            Sink::Stream(stream) => stream.insist(&bytes),
            Sink::File(_) | Sink::Ring { .. } => {}
        }
        self.graphs.push(graph);
        self.graphs.len() - 1
    }

    fn seal(&mut self) {
        format::seal(block::TICKS, self.open.all());
        let ticks = if self.open.used > HEAD { &*self.open.all() } else { &[] };
        match &mut self.sink {
            Sink::Stream(stream) => self.era += u64::from(stream.send(&self.opening, ticks)),
            Sink::File(file) if self.error.is_none() => self.error = file.write_all(ticks).err(),
            Sink::Ring { capacity, bytes, since_keyframes, blocks } if !ticks.is_empty() => {
                (*bytes, *since_keyframes) = (*bytes + ticks.len(), *since_keyframes + ticks.len());
                if *since_keyframes > *capacity / 4 {
                    (self.era, *since_keyframes) = (self.era + 1, 0);
                }
                let mut spare = Vec::new();
                while *bytes > *capacity
                    && let Some(oldest) = blocks.pop_front()
                {
                    (*bytes, spare) = (*bytes - oldest.len(), oldest);
                }
                spare.clear();
                spare.reserve(2 * self.full);
                spare.extend_from_slice(ticks);
                blocks.push_back(spare);
            }
            Sink::File(_) | Sink::Ring { .. } => {}
        }
        self.open.used = HEAD;
        self.sealed += 1;
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.seal();
    }
}
