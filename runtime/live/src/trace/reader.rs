//! Reads a trace from a file or from a running game, a record at a time.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Duration;

use super::Record;
use super::format::{HEADER, MAX_LINE, VERSION};

/// An iterator over the records of a trace. It ends after an error.
#[derive(Debug)]
pub struct Reader<R> {
    input: R,
    line: Vec<u8>,
    number: u64,
    ended: bool,
    cut: bool,
}

/// Why a trace could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The file or the connection failed.
    Io(io::Error),
    /// It does not begin as a trace does.
    NotATrace,
    /// It is in a version of the format that this release does not know.
    Version(u32),
    /// A whole line is not a record.
    Damaged {
        /// Counted from 1.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => write!(f, "cannot read the trace: {error}"),
            Self::NotATrace => write!(f, "this is not a usgraph trace, which is UTF-8 text that begins with {HEADER}"),
            Self::Version(found) => {
                write!(f, "the trace has format version {found}, but this usgraph reads version {VERSION}")
            }
            Self::Damaged { line, cause } => write!(f, "line {line} of the trace is damaged: {cause}"),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Reader<BufReader<TcpStream>> {
    /// Listens to the game on this machine that streams on `port`. Each record is then waited for.
    ///
    /// # Errors
    /// If nothing answers there within two seconds, or not with a trace.
    pub fn connect(port: u16) -> Result<Self, ReadError> {
        let patience = Duration::from_secs(2);
        let stream = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), patience)?;
        stream.set_read_timeout(Some(patience))?;
        let reader = Self::new(BufReader::new(stream))?;
        reader.input.get_ref().set_read_timeout(None)?;
        Ok(reader)
    }
}

impl<R: BufRead> Reader<R> {
    /// Reads the header.
    ///
    /// # Errors
    /// If the input is not a trace, or is one of an unknown version.
    pub fn new(mut input: R) -> Result<Self, ReadError> {
        let mut line = Vec::new();
        input.by_ref().take(64).read_until(b'\n', &mut line)?;
        let header = String::from_utf8_lossy(&line);
        let version = header.trim_start_matches('\u{feff}').trim().strip_prefix(HEADER);
        match version.and_then(|rest| rest.strip_suffix('}')?.trim().parse().ok()) {
            Some(VERSION) => Ok(Self { input, line, number: 1, ended: false, cut: false }),
            Some(other) => Err(ReadError::Version(other)),
            None => Err(ReadError::NotATrace),
        }
    }

    /// Whether the trace ended within a record, as it does when the game crashes. Every whole record was still read.
    pub fn was_cut(&self) -> bool {
        self.cut
    }

    fn read(&mut self) -> Result<Option<Record>, ReadError> {
        self.line.clear();
        while self.line.trim_ascii().is_empty() {
            self.line.clear();
            self.number += 1;
            if self.input.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut self.line)? == 0 {
                return Ok(None);
            }
        }
        let damaged = |cause| Err(ReadError::Damaged { line: self.number, cause });
        match serde_json::from_slice(&self.line) {
            Ok(record) => Ok(Some(record)),
            Err(error) if self.line.ends_with(b"\n") => {
                damaged(error.to_string().replace(" at line 1 column ", " at column "))
            }
            Err(_) if self.line.len() == MAX_LINE => damaged(format!("it is longer than {} MiB", MAX_LINE >> 20)),
            Err(_) => {
                self.cut = true;
                Ok(None)
            }
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let record = self.read().transpose();
        self.ended = !matches!(record, Some(Ok(_)));
        record
    }
}
