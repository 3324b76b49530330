//! The debugger: the ticks of a file or of a running game, read in the background, and what the page asks about them.

mod condition;
mod differences;
mod host;
mod lanes;
mod log;
mod marks;
mod moment;
mod plots;
mod recording;
mod save;
mod seek;
mod source;
mod view;

use std::collections::HashMap;
use std::io::{PipeWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;
use usgraph_compiler::check::Checked;
use usgraph_live::trace::Tick;

use self::condition::Condition;
pub use self::condition::Wording;
use self::recording::{Cursor, Recording};
pub use self::source::{Source, traces};
use crate::Refusal;
use crate::folder::Folder;

#[derive(Default)]
pub struct Debugger {
    /// Its reader stops once it has been replaced.
    recording: Mutex<Arc<Mutex<Recording>>>,
    /// Takes the parts of a file that the page is sending.
    upload: Mutex<Option<PipeWriter>>,
    /// By graph and text.
    conditions: Mutex<HashMap<(String, String), Condition>>,
    /// None unless a game engine's editor has started the server. It is locked before the others.
    host: Mutex<Option<host::Host>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Debugger {
    /// With no source, only lets go of the last.
    pub fn start(&self, folder: &Folder, source: Option<Source>) -> Result<(), Refusal> {
        let recording = Arc::new(Mutex::new(Recording::default()));
        let upload = source.map(|source| source.read_into(folder, Arc::downgrade(&recording))).transpose()?;
        let mut host = lock(&self.host);
        host.iter_mut().for_each(host::Host::disarm);
        *lock(&self.recording) = recording;
        drop(host);
        *lock(&self.upload) = upload.flatten();
        Ok(())
    }

    /// Takes the next part of an upload, or with no bytes ends it. Says whether more is wanted.
    pub fn feed(&self, bytes: &[u8]) -> bool {
        let mut upload = lock(&self.upload);
        upload.take_if(|pipe| bytes.is_empty() || pipe.write_all(bytes).is_err());
        upload.is_some()
    }

    /// Readies a condition for breakpoints. `check` checks the graph's text with more at its end.
    pub fn learn(&self, wording: Wording, check: impl FnOnce(&str) -> Checked) -> Result<(), Refusal> {
        let condition = Condition::new(&wording, check)?;
        lock(&self.conditions).insert((condition.graph().to_owned(), wording.text), condition);
        Ok(())
    }

    pub fn view(&self, request: &view::Request) -> Value {
        view::view(&lock(&self.current()), &lock(&self.conditions), request)
    }

    pub fn log(&self, request: &log::Request) -> Value {
        log::log(&lock(&self.current()), request)
    }

    pub fn plots(&self, request: &plots::Request) -> Value {
        let agent = lock(&self.current()).excerpt(request.agent, request.window);
        agent.map_or(Value::Null, |(agent, window)| plots::plots(&agent, window, request))
    }

    pub fn differences(&self, checked: &Checked, request: &differences::Request) -> Value {
        let agent = lock(&self.current()).excerpt(request.agent, request.window);
        agent.and_then(|(agent, window)| differences::differences(checked, &agent, window)).unwrap_or_default()
    }

    /// Writes what has been read to a new file in the folder, and gives its name.
    pub fn save(&self, folder: &Folder) -> Result<String, Refusal> {
        let agents = lock(&self.current()).agents.clone();
        save::save(folder, &agents)
    }

    /// At most `most` of the ticks in which an agent of this graph scored a choice, evenly spread, and how many there are.
    pub fn scorings(&self, graph: &str, most: usize) -> (Vec<Tick>, usize) {
        let current = self.current();
        let recording = lock(&current);
        let agents = recording.agents.iter().filter(|agent| agent.graph.name == graph);
        let scorings = agents.flat_map(|agent| {
            let indexes = agent.first..agent.end();
            indexes.filter(|&index| marks::scores(&agent.at(index).marks)).map(move |index| (agent, index))
        });
        let count = scorings.clone().count();
        let (mut cursor, mut last) = (Cursor::default(), None);
        let ticks = scorings.step_by(count.div_ceil(most).max(1)).filter_map(|(agent, index)| {
            if last.replace(&agent.name) != Some(&agent.name) {
                cursor.forget();
            }
            cursor.tick(agent, index)
        });
        (ticks.collect(), count)
    }

    fn current(&self) -> Arc<Mutex<Recording>> {
        lock(&self.recording).clone()
    }
}
