//! Where ticks come from, each on a thread that ends once its recording is let go of.

use std::fs::File;
use std::io::{BufRead, BufReader, PipeWriter};
use std::sync::{Mutex, Weak};
use std::time::Duration;

use serde::Deserialize;
use usgraph_live::recording::{self, Detail};

use super::lock;
use super::recording::Recording;
use crate::Refusal;
use crate::folder::Folder;

/// How often a port is tried.
const RETRY: Duration = Duration::from_millis(250);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// A trace or a recording in the folder.
    Trace(String),
    /// One that the page sends, by its name.
    Upload(String),
    /// Of a game on this machine, which may start, end and start again.
    Port(u16),
}

type Target = Weak<Mutex<Recording>>;

fn open(folder: &Folder, path: &str) -> Result<recording::Source<BufReader<File>>, Refusal> {
    let failed = |cause: &dyn std::fmt::Display| Refusal::new(format!("{path}: {cause}"));
    let file = File::open(folder.locate(path)?).map_err(|error| failed(&error))?;
    recording::Source::new(BufReader::new(file), Detail::Picks).map_err(|error| failed(&error))
}

/// A trace may have any name, so it is known by how it begins.
pub fn traces(folder: &Folder) -> Vec<String> {
    folder.list(|path| open(folder, path).is_ok())
}

impl Source {
    /// An upload gives the pipe to feed.
    pub(super) fn read_into(self, folder: &Folder, target: Target) -> Result<Option<PipeWriter>, Refusal> {
        let end = |target: &Target, note| target.upgrade().map(|it| lock(&it).ended = Some(note));
        let thread = std::thread::Builder::new();
        match self {
            Source::Trace(path) => {
                let source = open(folder, &path)?;
                thread.spawn(move || end(&target, read(&target, source)?)).map(|_| None)
            }
            Source::Upload(name) => std::io::pipe().and_then(|(from, to)| {
                let take = move || match recording::Source::new(BufReader::new(from), Detail::Picks) {
                    Ok(source) => end(&target, read(&target, source)?),
                    Err(cause) => end(&target, format!("{name}: {cause}.")),
                };
                thread.spawn(take).map(|_| Some(to))
            }),
            Source::Port(port) => {
                target.upgrade().inspect(|it| lock(it).waiting = Some("Waiting for a game.".into()));
                thread.spawn(move || listen(&target, port)).map(|_| None)
            }
        }
        .map_err(Refusal::new)
    }
}

fn listen(target: &Target, port: u16) -> Option<()> {
    while target.strong_count() > 0 {
        let waiting = match recording::Source::connect(port, Detail::Picks) {
            Ok((source, socket)) => {
                lock(&*target.upgrade()?).connected(socket);
                let note = read(target, source)?;
                Some(format!("The game has disconnected. {note} Waiting for it to start again."))
            }
            Err(cause) => cause.map(|cause| format!("Something answers on this port, but {cause}.")),
        };
        if waiting.is_some() {
            lock(&*target.upgrade()?).waiting = waiting;
        }
        std::thread::sleep(RETRY);
    }
    None
}

/// Gives what there is to say about how the input ended.
fn read<R: BufRead>(target: &Target, mut source: recording::Source<R>) -> Option<String> {
    while let Some(record) = source.next() {
        match record {
            Ok(record) => lock(&*target.upgrade()?).push(record, source.frame(), source.mismatch()),
            Err(error) => return Some(format!("Stopped reading: {error}.")),
        }
    }
    Some(if source.was_cut() { "It ends in the middle of a tick, as it does after a crash." } else { "" }.into())
}
