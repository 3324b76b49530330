//! Keeps what the debugger has read as a file.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::Arc;

use usgraph_live::recording;
use usgraph_live::trace::{self, Graph, Record};

use super::recording::{Agent, Cursor, Stored};
use crate::Refusal;
use crate::folder::Folder;

/// It is a recording if all of it came from recordings, and otherwise a trace. No file is replaced.
pub fn save(folder: &Folder, agents: &[Agent]) -> Result<String, Refusal> {
    let all = agents.iter().enumerate().flat_map(|(number, it)| (it.first..it.end()).map(move |index| (number, index)));
    let mut order: Vec<(usize, usize)> = all.collect();
    order.sort_by_key(|&(number, index)| agents[number].at(index).turn);
    if order.is_empty() {
        return Err(Refusal::new("There is no tick to save yet."));
    }
    let frame = |&(number, index): &(usize, usize)| match &agents[number].at(index).stored {
        Stored::Frame(frame) => Some((number, frame)),
        Stored::Json(_) => None,
    };
    let frames: Option<Vec<_>> = order.iter().map(frame).collect();
    let mut count = 0;
    let (name, path, file) = loop {
        count += 1;
        let name = format!("session-{count}.{}", if frames.is_some() { "recording" } else { "trace" });
        let path = folder.locate(&name)?;
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            file => break (name, path, file),
        }
    };
    let written = file.and_then(|file| {
        let mut out = BufWriter::new(file);
        let written = match frames {
            Some(frames) => recording::write(&mut out, frames),
            None => write_trace(&mut out, agents, &order),
        };
        written.and_then(|()| out.flush()).inspect_err(|_| _ = std::fs::remove_file(&path))
    });
    written.map_err(|error| Refusal::new(format!("{name}: cannot write it: {error}")))?;
    Ok(name)
}

fn write_trace(mut out: impl Write, agents: &[Agent], order: &[(usize, usize)]) -> io::Result<()> {
    out.write_all(trace::header().as_bytes())?;
    let mut line = |record: Record| writeln!(out, "{}", serde_json::to_string(&record)?);
    let mut cursors: Vec<Cursor> = agents.iter().map(|_| Cursor::default()).collect();
    let mut described: Vec<&Arc<Graph>> = Vec::new();
    for &(number, index) in order {
        let (agent, graph) = (&agents[number], &agents[number].at(index).graph);
        if !described.iter().any(|known| Arc::ptr_eq(known, graph)) {
            described.retain(|known| known.name != graph.name);
            described.push(graph);
            line(Record::Graph(Graph::clone(graph)))?;
        }
        if let Some(mut tick) = cursors[number].tick(agent, index) {
            tick.agent.clone_from(&agent.name);
            line(Record::Tick(tick.into()))?;
        }
    }
    Ok(())
}
