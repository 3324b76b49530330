//! The debugger's source of ticks: a trace file or a running game, read in the background.

mod lanes;
mod moment;
mod recording;
mod view;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use serde::Deserialize;
use usgraph_live::trace::Reader;

use self::recording::Recording;
use crate::Refusal;
use crate::folder::Folder;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Trace(String),
    /// Of a game on this machine.
    Port(u16),
}

#[derive(Default)]
pub struct Debugger {
    /// Its reader stops once it has been replaced.
    recording: Mutex<Arc<Mutex<Recording>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn open(folder: &Folder, path: &str) -> Result<Reader<BufReader<File>>, Refusal> {
    let failed = |cause: &dyn std::fmt::Display| Refusal::new(format!("{path}: {cause}"));
    let file = File::open(folder.locate(path)?).map_err(|error| failed(&error))?;
    Reader::new(BufReader::new(file)).map_err(|error| failed(&error))
}

/// A trace may have any name, so it is known by how it begins.
pub fn traces(folder: &Folder) -> Vec<String> {
    folder.list(|path| open(folder, path).is_ok())
}

impl Debugger {
    /// With no source, only lets go of the last.
    pub fn start(&self, folder: &Folder, source: Option<Source>) -> Result<(), Refusal> {
        let recording = Arc::new(Mutex::new(Recording::default()));
        let weak = Arc::downgrade(&recording);
        match source {
            Some(Source::Trace(path)) => read_into(weak, open(folder, &path)?, "")?,
            Some(Source::Port(port)) => {
                let silent = |error| Refusal::new(format!("No game is streaming a trace on port {port} ({error})."));
                read_into(weak, Reader::connect(port).map_err(silent)?, "The game has disconnected.")?;
            }
            None => {}
        }
        *lock(&self.recording) = recording;
        Ok(())
    }

    pub fn view(&self, request: &view::Request) -> serde_json::Value {
        view::view(&lock(&lock(&self.recording)), request)
    }
}

/// `ending` is what to say when the input ends.
fn read_into<R: BufRead + Send + 'static>(
    recording: Weak<Mutex<Recording>>,
    mut reader: Reader<R>,
    ending: &'static str,
) -> Result<(), Refusal> {
    let read = move || {
        let mut note = ending.to_owned();
        for record in reader.by_ref() {
            match record {
                Ok(record) => lock(&*recording.upgrade()?).push(record),
                Err(error) => note = format!("Stopped reading: {error}."),
            }
        }
        if note.is_empty() && reader.was_cut() {
            note = "The trace ends in the middle of a tick, as it does after a crash.".into();
        }
        lock(&*recording.upgrade()?).ended = Some(note);
        Some(())
    };
    std::thread::Builder::new().spawn(read).map(drop).map_err(Refusal::new)
}
