//! Serves a trace on the loopback address. The game's thread only ever appends to bounded queues.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use super::{Record, format};
use crate::lock;

/// How far a listener may fall behind, in bytes, before it loses ticks.
const BACKLOG: usize = 4 << 20;
const MAX_LISTENERS: usize = 16;
/// How often the door is checked. Waiting in `accept` instead would keep the port after the recorder has gone.
const POLL: Duration = Duration::from_millis(20);
/// How long a listener is given to take its backlog once the recorder has gone.
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(super) struct Stream {
    pub port: u16,
    hub: Arc<Mutex<Hub>>,
}

#[derive(Debug)]
struct Hub {
    door: Option<TcpListener>,
    /// The latest line of each graph, for those who come late.
    graphs: Vec<(String, Arc<[u8]>)>,
    listeners: Vec<Arc<Listener>>,
}

#[derive(Debug)]
struct Listener {
    socket: TcpStream,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Queue {
    lines: VecDeque<Arc<[u8]>>,
    bytes: usize,
    lost: u64,
    closed: bool,
}

impl Stream {
    pub fn open(port: u16) -> io::Result<Self> {
        let door = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        door.set_nonblocking(true)?;
        let port = door.local_addr()?.port();
        let hub = Arc::new(Mutex::new(Hub { door: Some(door), graphs: Vec::new(), listeners: Vec::new() }));
        let weak = Arc::downgrade(&hub);
        thread::Builder::new().name("usgraph trace".into()).spawn(move || admit(&weak))?;
        Ok(Self { port, hub })
    }

    pub fn send(&self, record: &Record) {
        let graph = if let Record::Graph(graph) = record { Some(&graph.name) } else { None };
        let mut hub = lock(&self.hub);
        hub.listeners.retain(|listener| !lock(&listener.queue).closed);
        if graph.is_none() && hub.listeners.is_empty() {
            return;
        }
        let line: Arc<[u8]> = record.line().into();
        if let Some(name) = graph {
            hub.graphs.retain(|(other, _)| other != name);
            hub.graphs.push((name.clone(), line.clone()));
        }
        for listener in &hub.listeners {
            let mut queue = lock(&listener.queue);
            // A graph is never dropped, since the ticks after it would be misread.
            if graph.is_none() && queue.bytes > BACKLOG {
                queue.lost += 1;
            } else {
                queue.push(line.clone());
                listener.changed.notify_one();
            }
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let mut hub = lock(&self.hub);
        hub.door = None;
        for listener in &hub.listeners {
            let mut queue = lock(&listener.queue);
            queue.own_up();
            queue.closed = true;
            let _ = listener.socket.set_write_timeout(Some(FAREWELL));
            listener.changed.notify_one();
        }
    }
}

impl Queue {
    fn push(&mut self, line: Arc<[u8]>) {
        self.own_up();
        self.bytes += line.len();
        self.lines.push_back(line);
    }

    /// Says how many ticks were dropped, if any were.
    fn own_up(&mut self) {
        if self.lost > 0 {
            let lost = Record::Lost(std::mem::take(&mut self.lost));
            self.push(lost.line().into());
        }
    }
}

fn admit(hub: &Weak<Mutex<Hub>>) {
    while let Some(strong) = hub.upgrade() {
        let mut hub = lock(&strong);
        while let Some(Ok((socket, _))) = hub.door.as_ref().map(TcpListener::accept) {
            hub.listeners.retain(|listener| !lock(&listener.queue).closed);
            if hub.listeners.len() >= MAX_LISTENERS || socket.set_nonblocking(false).is_err() {
                continue;
            }
            let mut queue = Queue::default();
            queue.push(format::header().into_bytes().into());
            hub.graphs.iter().for_each(|(_, line)| queue.push(line.clone()));
            let listener = Arc::new(Listener { socket, queue: Mutex::new(queue), changed: Condvar::new() });
            let served = listener.clone();
            if thread::Builder::new().name("usgraph listener".into()).spawn(move || served.serve()).is_ok() {
                hub.listeners.push(listener);
            }
        }
        drop(hub);
        drop(strong);
        thread::sleep(POLL);
    }
}

impl Listener {
    fn serve(&self) {
        let _ = self.socket.set_nodelay(true);
        while let Some(line) = self.next_line() {
            if (&self.socket).write_all(&line).is_err() {
                break;
            }
        }
        *lock(&self.queue) = Queue { closed: true, ..Queue::default() };
        let _ = self.socket.shutdown(Shutdown::Write);
    }

    fn next_line(&self) -> Option<Arc<[u8]>> {
        let idle = |queue: &mut Queue| queue.lines.is_empty() && !queue.closed;
        let mut queue = self.changed.wait_while(lock(&self.queue), idle).unwrap_or_else(PoisonError::into_inner);
        let line = queue.lines.pop_front()?;
        queue.bytes -= line.len();
        Some(line)
    }
}
