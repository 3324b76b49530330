//! A trace or a recording, whichever the input turns out to be.

use std::io::{BufRead, BufReader, Chain, Cursor, Read};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Duration;

use usgraph_program::interpret::Detail;
use usgraph_runtime::record::format::{MAGIC, VERSION};

use super::{Frame, reader};
use crate::trace::{self, ReadError, Record};

/// An iterator over records, which ends after an error.
#[derive(Debug)]
pub struct Source<R>(Kind<R>);

#[derive(Debug)]
enum Kind<R> {
    Trace(trace::Reader<Chain<Cursor<Vec<u8>>, R>>),
    Recording { reader: Box<reader::Reader<R>>, ended: bool },
}

impl Source<BufReader<TcpStream>> {
    /// Listens to the game on this machine that streams on `port`. The socket is for shutting it down.
    ///
    /// The error has no cause if nothing answers.
    pub fn connect(port: u16, detail: Detail) -> Result<(Self, TcpStream), Option<String>> {
        let patience = Duration::from_secs(2);
        let open = || {
            let socket = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), patience)?;
            socket.set_read_timeout(Some(patience))?;
            socket.peek(&mut [0])?;
            Ok((socket.try_clone()?, socket))
        };
        let (socket, stream) = open().map_err(|_: std::io::Error| None)?;
        let source = Self::new(BufReader::new(stream), detail)?;
        socket.set_read_timeout(None).map_err(|_| None)?;
        Ok((source, socket))
    }
}

impl<R: BufRead> Source<R> {
    /// A trace has every detail. A recording is played only as far as `detail` needs, which is many times faster.
    pub fn new(mut input: R, detail: Detail) -> Result<Self, String> {
        let mut line = Vec::new();
        input.by_ref().take(64).read_until(b'\n', &mut line).map_err(|error| format!("cannot read it: {error}"))?;
        let Some(version) = line.strip_prefix(MAGIC.as_bytes()) else {
            return match trace::Reader::new(Cursor::new(line).chain(input)) {
                Ok(reader) => Ok(Self(Kind::Trace(reader))),
                Err(ReadError::NotATrace) => Err("this is not a usgraph trace or recording".into()),
                Err(error) => Err(error.to_string()),
            };
        };
        if version.ends_with(b"\r\n") {
            return Err("the recording is spoilt, since its line breaks were changed as if it were text".into());
        }
        match String::from_utf8_lossy(version).strip_suffix('\n').and_then(|version| version.parse().ok()) {
            Some(VERSION) => {
                let reader = reader::Reader::new(input, line.len() as u64, detail).into();
                Ok(Self(Kind::Recording { reader, ended: false }))
            }
            Some(other) => {
                Err(format!("the recording has format version {other}, but this usgraph reads version {VERSION}"))
            }
            None => Err("the first line of the recording is damaged".into()),
        }
    }

    /// Lets a recording save time by leaving out the ticks of other agents.
    pub fn keep_to(&mut self, agent: Option<&str>) {
        if let Kind::Recording { reader, .. } = &mut self.0 {
            reader.only = agent.map(str::to_owned);
        }
    }

    /// The names of those that it has left out.
    pub fn passed_over(&self) -> impl Iterator<Item = &String> {
        self.recording().into_iter().flat_map(|reader| &reader.passed_over)
    }

    pub fn is_recording(&self) -> bool {
        self.recording().is_some()
    }

    /// Whether it ended within a record, as it does when the game crashes.
    pub fn was_cut(&self) -> bool {
        match &self.0 {
            Kind::Trace(reader) => reader.was_cut(),
            Kind::Recording { reader, .. } => reader.cut,
        }
    }

    /// In a recording, how the game differed from the interpreter in the latest tick.
    pub fn mismatch(&self) -> Option<&str> {
        self.recording()?.mismatch.as_deref()
    }

    /// In a recording, the latest tick.
    pub fn frame(&self) -> Option<Frame> {
        self.recording()?.frame()
    }

    fn recording(&self) -> Option<&reader::Reader<R>> {
        if let Kind::Recording { reader, .. } = &self.0 { Some(reader) } else { None }
    }
}

impl<R: BufRead> Iterator for Source<R> {
    type Item = Result<Record, String>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Kind::Trace(reader) => Some(reader.next()?.map_err(|error| error.to_string())),
            Kind::Recording { ended: true, .. } => None,
            Kind::Recording { reader, ended } => {
                let record = reader.read().transpose();
                *ended = !matches!(record, Some(Ok(_)));
                record
            }
        }
    }
}
