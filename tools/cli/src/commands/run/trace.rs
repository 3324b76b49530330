//! `usl run --trace`.

use std::path::{Path, PathBuf};

use usgraph_compiler::script::Session;
use usgraph_live::record::Named;
use usgraph_live::trace::{Recorder, Tag};

use crate::error::{Error, Result};
use crate::files;

/// It is written a tick at a time, as a game's is, so a run that is interrupted leaves a shorter trace.
pub struct Trace {
    path: PathBuf,
    named: Named,
    recorder: Recorder,
    tag: Tag,
}

impl Trace {
    pub fn create(path: PathBuf, graph: &Path, session: &Session) -> Result<Self> {
        let recorder = files::uninterrupted(|| Recorder::file(&path)).map_err(|error| unwritable(&path, &error))?;
        let name = &session.program().interface.name;
        let named = Named::new(session.program().clone(), &graph.to_string_lossy());
        Ok(Self { path, named, tag: recorder.tag(name, name.clone()), recorder })
    }

    /// Records the tick that the session is about to make, by making it on a copy.
    pub fn record(&self, session: &mut Session, dt: f32) -> Result {
        let (mut brain, mut world) = (session.brain.clone(), session.world.clone());
        let (_, tick) = self.named.tick(&mut session.interpreter, &mut brain, &mut world, dt);
        self.recorder.push(self.tag, &self.named.graph, tick);
        self.recorder.check().map_err(|error| unwritable(&self.path, &error))
    }
}

fn unwritable(path: &Path, error: &std::io::Error) -> Error {
    Error::in_file(path, format_args!("cannot write the trace: {error}"))
}
