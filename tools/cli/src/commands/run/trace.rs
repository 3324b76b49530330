//! `usl run --trace`.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use usgraph_compiler::play::script::Session;
use usgraph_live::record::Named;
use usgraph_live::trace::{ReadError, Reader, Recorder};

use super::inputs::Inputs;
use crate::error::{Error, Result};
use crate::{files, interrupt};

pub struct Run {
    pub session: Session,
    pub inputs: Inputs,
    pub ticks: u64,
    pub dt: f32,
}

/// Plays the run through without printing, so that the trace is whole whatever becomes of standard output.
pub fn write(path: &Path, graph: &Path, run: Run) -> Result {
    if holds_something_else(path) {
        return Err(Error::in_file(path, "the file exists, and is not a trace"));
    }
    files::change(|changes| changes.write_with(path, |file| record(&Recorder::file(file)?, graph, run)))
}

fn holds_something_else(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
        && File::open(path).map_or(true, |file| matches!(Reader::new(BufReader::new(file)), Err(ReadError::NotATrace)))
}

fn record(recorder: &Recorder, graph: &Path, Run { mut session, mut inputs, ticks, dt }: Run) -> io::Result<()> {
    let named = Named::new(session.program().clone(), &graph.to_string_lossy());
    let name = &session.program().interface.name;
    let tag = recorder.tag(name, name.clone());
    for number in 0..ticks {
        if interrupt::is_waiting() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        inputs.apply(number, &mut session);
        let (_, tick) = named.tick(&mut session.interpreter, &mut session.brain, &mut session.world, dt);
        session.world.take_events();
        recorder.push(tag, &named.graph, tick);
        recorder.check()?;
    }
    Ok(())
}
