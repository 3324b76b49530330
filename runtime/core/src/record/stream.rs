//! Serves a recording on the loopback address, with calls that never wait.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::vec::Vec;

use super::format::{self, HEAD, block};

/// How far a listener may fall behind, in bytes, before it loses ticks.
const BACKLOG: usize = 4 << 20;
const MAX_LISTENERS: usize = 16;

#[derive(Debug)]
pub(super) struct Stream {
    pub port: u16,
    door: TcpListener,
    listeners: Vec<Listener>,
}

#[derive(Debug)]
struct Listener {
    socket: TcpStream,
    waiting: VecDeque<u8>,
    behind: bool,
}

impl Stream {
    pub fn open(port: u16) -> io::Result<Self> {
        let door = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        door.set_nonblocking(true)?;
        Ok(Self { port: door.local_addr()?.port(), door, listeners: Vec::new() })
    }

    /// Queues a block that no listener may lose.
    pub fn insist(&mut self, block: &[u8]) {
        self.listeners.iter_mut().for_each(|listener| listener.waiting.extend(block));
    }

    /// Says whether a listener now needs keyframes. `opening` is for those who have just come.
    pub fn send(&mut self, opening: &[u8], block: &[u8]) -> bool {
        let mut joined = false;
        while let Ok((socket, _)) = self.door.accept() {
            if self.listeners.len() < MAX_LISTENERS
                && socket.set_nonblocking(true).and(socket.set_nodelay(true)).is_ok()
            {
                self.listeners.push(Listener { socket, waiting: opening.to_vec().into(), behind: false });
                joined = true;
            }
        }
        self.listeners.retain_mut(|listener| {
            if listener.waiting.len() > if listener.behind { BACKLOG / 2 } else { BACKLOG } {
                listener.behind = true;
            } else {
                if core::mem::take(&mut listener.behind) {
                    let mut gap = [0; HEAD];
                    format::seal(block::GAP, &mut gap);
                    listener.waiting.extend(gap);
                    joined = true;
                }
                listener.waiting.extend(block);
            }
            listener.write()
        });
        joined
    }
}

impl Listener {
    /// Says whether it is still there.
    fn write(&mut self) -> bool {
        while !self.waiting.is_empty() {
            match self.socket.write(self.waiting.as_slices().0) {
                Ok(0) => return false,
                Ok(count) => drop(self.waiting.drain(..count)),
                Err(error) => return matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted),
            }
        }
        true
    }
}
