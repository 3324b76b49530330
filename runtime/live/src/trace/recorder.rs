//! Where traced agents' ticks go.

use std::collections::{HashMap, VecDeque};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Weak};

use usgraph_runtime::time::tick_micros;

use super::stream::Stream;
use super::{Graph, Outcome, Record, Tick, format};
use crate::lock;

/// Takes the ticks of the brains that are traced to it. Clones share one destination, and recording stops when the
/// last of them is dropped.
#[derive(Clone, Debug)]
pub struct Recorder(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    id: u32,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    sink: Sink,
    /// What each graph was last described as.
    graphs: Vec<Arc<Graph>>,
    agents: Vec<Agent>,
    numbers: HashMap<(String, String), u32>,
    error: Option<io::Error>,
}

#[derive(Debug)]
enum Sink {
    Buffer { capacity: usize, lost: u64, ticks: VecDeque<(Arc<Graph>, Box<Tick>)> },
    File(File),
    Stream(Stream),
}

#[derive(Debug)]
struct Agent {
    name: String,
    ticks: u64,
    micros: u64,
}

/// Names an agent of a recorder without a pointer, so that a brain stays `Copy`. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    recorder: u32,
    agent: u32,
}

static RECORDERS: Mutex<Vec<(u32, Weak<Shared>)>> = Mutex::new(Vec::new());

impl Recorder {
    /// Keeps the latest `ticks` ticks, of all its agents together, in memory.
    #[must_use]
    pub fn buffer(ticks: usize) -> Self {
        Self::new(Sink::Buffer { capacity: ticks, lost: 0, ticks: VecDeque::new() })
    }

    /// Writes each tick to a file as it happens, so a crash loses none. It replaces an earlier trace at `path`.
    ///
    /// # Errors
    /// If the file cannot be written, or already holds something that is not a trace.
    pub fn file(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::may_replace(path.as_ref())?;
        let mut file = File::create(path)?;
        file.write_all(format::header().as_bytes())?;
        Ok(Self::new(Sink::File(file)))
    }

    /// Sends each tick to whoever connects to `port` on this machine; 0 takes any free port. A listener that falls
    /// behind loses ticks, and never holds the game up.
    ///
    /// # Errors
    /// If the port is taken.
    pub fn stream(port: u16) -> io::Result<Self> {
        Ok(Self::new(Sink::Stream(Stream::open(port)?)))
    }

    /// The port of a stream.
    #[must_use]
    pub fn port(&self) -> Option<u16> {
        if let Sink::Stream(stream) = &lock(&self.0.state).sink { Some(stream.port) } else { None }
    }

    /// What a buffer holds, oldest first. A file or a stream holds nothing.
    #[must_use]
    pub fn records(&self) -> Vec<Record> {
        let Sink::Buffer { lost, ticks, .. } = &lock(&self.0.state).sink else { return Vec::new() };
        let mut records = Vec::from_iter((*lost > 0).then_some(Record::Lost(*lost)));
        let mut described = Vec::new();
        for (graph, tick) in ticks {
            if is_news(&mut described, graph) {
                records.push(Record::Graph(Graph::clone(graph)));
            }
            records.push(Record::Tick(tick.clone()));
        }
        records
    }

    /// Writes what a buffer holds as a trace file.
    ///
    /// # Errors
    /// The writer's own.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(format::header().as_bytes())?;
        self.records().iter().try_for_each(|record| out.write_all(&record.line()))?;
        out.flush()
    }

    /// Whether every tick has been written.
    ///
    /// # Errors
    /// The first failure, such as a full disk, after which a file takes no more.
    pub fn check(&self) -> io::Result<()> {
        lock(&self.0.state).error.as_ref().map_or(Ok(()), |error| Err(io::Error::new(error.kind(), error.to_string())))
    }

    /// Refuses a file that holds something other than a trace.
    fn may_replace(path: &Path) -> io::Result<()> {
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
            && let Err(super::ReadError::NotATrace) = super::Reader::new(io::BufReader::new(File::open(path)?))
        {
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, "the file exists, and is not a trace"));
        }
        Ok(())
    }

    /// The same tag whenever the graph and the name are the same.
    #[doc(hidden)]
    pub fn tag(&self, graph: &str, name: String) -> Tag {
        let State { agents, numbers, .. } = &mut *lock(&self.0.state);
        let agent = *numbers.entry((graph.to_owned(), name.clone())).or_insert_with(|| {
            agents.push(Agent { name, ticks: 0, micros: 0 });
            agents.len() as u32 - 1
        });
        Tag { recorder: self.0.id, agent }
    }

    /// Gives a tick its agent's name, number and time, and records it.
    #[doc(hidden)]
    pub fn push(&self, tag: Tag, graph: &Arc<Graph>, tick: Tick) {
        let state = &mut *lock(&self.0.state);
        let agent = &mut state.agents[tag.agent as usize];
        if agent.ticks > 0 {
            agent.micros = agent.micros.saturating_add(tick_micros(tick.dt.0));
        }
        let tick =
            Box::new(Tick { agent: agent.name.clone(), tick: agent.ticks, time: agent.micros as f64 / 1e6, ..tick });
        agent.ticks += u64::from(tick.status != Outcome::Aborted);

        if let Sink::Buffer { capacity, lost, ticks } = &mut state.sink {
            ticks.push_back((graph.clone(), tick));
            if ticks.len() > *capacity {
                ticks.pop_front();
                *lost += 1;
            }
            return;
        }
        if is_news(&mut state.graphs, graph) {
            state.send(&Record::Graph(Graph::clone(graph)));
        }
        state.send(&Record::Tick(tick));
    }

    fn new(sink: Sink) -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        let state = State { sink, graphs: Vec::new(), agents: Vec::new(), numbers: HashMap::new(), error: None };
        let shared = Arc::new(Shared { id: NEXT.fetch_add(1, Ordering::Relaxed), state: Mutex::new(state) });
        let mut recorders = lock(&RECORDERS);
        recorders.retain(|(_, other)| other.strong_count() > 0);
        recorders.push((shared.id, Arc::downgrade(&shared)));
        Self(shared)
    }
}

impl State {
    fn send(&mut self, record: &Record) {
        match &mut self.sink {
            Sink::File(file) if self.error.is_none() => self.error = file.write_all(&record.line()).err(),
            Sink::Stream(stream) => stream.send(record),
            Sink::File(_) | Sink::Buffer { .. } => {}
        }
    }
}

#[allow(missing_docs, reason = "hidden")]
impl Tag {
    pub const NONE: Self = Self { recorder: 0, agent: 0 };

    #[inline]
    pub fn is_set(self) -> bool {
        self.recorder != 0
    }

    /// None once the recorder has been dropped.
    pub fn recorder(self) -> Option<Recorder> {
        lock(&RECORDERS).iter().find(|(id, _)| *id == self.recorder)?.1.upgrade().map(Recorder)
    }
}

/// Notes a graph's description, and says whether it differs from the last of that name.
fn is_news(described: &mut Vec<Arc<Graph>>, graph: &Arc<Graph>) -> bool {
    let news = !described.iter().any(|known| Arc::ptr_eq(known, graph));
    if news {
        described.retain(|known| known.name != graph.name);
        described.push(graph.clone());
    }
    news
}
