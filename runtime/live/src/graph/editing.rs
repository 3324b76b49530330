//! Takes up edits of a graph's files, or says why not.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Instant;

use usgraph_compiler::check::Checked;
use usgraph_compiler::diagnostic::{self, Style};
use usgraph_compiler::lower::lower;
use usgraph_compiler::record::Description;

use super::history::History;
use super::watch::Watch;
use super::{Binding, ORIGINAL, Reloader, Version};
use crate::lock;

/// How often a tick looks at the files.
const POLL_MILLIS: u64 = 40;

#[derive(Debug)]
pub(super) struct Edits {
    /// The versions after the original.
    history: Mutex<History>,
    next_poll: AtomicU64,
    editing: Mutex<Editing>,
}

#[derive(Debug)]
struct Editing {
    watch: Watch,
    /// The texts of the latest version, unless it is the original.
    texts: Vec<String>,
    reloads: u32,
    problem: Option<String>,
}

impl Edits {
    pub const fn new() -> Self {
        let editing = Editing { watch: Watch::NEW, texts: Vec::new(), reloads: 0, problem: None };
        Self { history: Mutex::new(History::new()), next_poll: AtomicU64::new(0), editing: Mutex::new(editing) }
    }
}

impl Reloader {
    /// Watches this file, and its libraries, in place of the one that was compiled, and loads it now. This is for a
    /// game that runs away from its source folder.
    pub fn watch(&self, path: impl Into<PathBuf>) {
        let mut editing = lock(&self.edits.editing);
        editing.watch.moved = Some(path.into());
        self.read(&mut editing);
    }

    /// Reads the files now, whether or not they seem to have changed.
    pub fn reload(&self) {
        self.read(&mut lock(&self.edits.editing));
    }

    /// How many edits have been taken up.
    pub fn reloads(&self) -> u32 {
        lock(&self.edits.editing).reloads
    }

    /// Why the files, as they are now, are not what is running. Show it to the designer.
    pub fn problem(&self) -> Option<String> {
        lock(&self.edits.editing).problem.clone()
    }

    pub(super) fn reloaded(&self, number: u32) -> Option<Arc<Version>> {
        lock(&self.edits.history).get(number, &self.original().named.program.interface)
    }

    pub(super) fn look(&self) {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let now = START.elapsed().as_millis() as u64;
        if now >= self.edits.next_poll.load(Ordering::Relaxed)
            && let Ok(mut editing) = self.edits.editing.try_lock()
        {
            self.edits.next_poll.store(now + POLL_MILLIS, Ordering::Relaxed);
            if editing.watch.changed(&self.embedded) {
                self.read(&mut editing);
            }
        }
    }

    fn read(&self, editing: &mut Editing) {
        let name = self.embedded.name;
        let outcome = editing.watch.read(&self.embedded).and_then(|checked| self.adopt(editing, &checked));
        match &outcome {
            Ok(true) => say(format_args!("reloaded `{name}`")),
            Ok(false) if editing.problem.is_some() => say(format_args!("`{name}` matches its files again")),
            Err(problem) if editing.problem.as_ref() != Some(problem) => {
                say(format_args!("`{name}` was not reloaded, and goes on as before:\n{problem}"));
            }
            _ => {}
        }
        editing.reloads += u32::from(outcome == Ok(true));
        editing.problem = outcome.err();
    }

    /// Makes these files the latest version, and says whether they differ from it.
    fn adopt(&self, editing: &mut Editing, checked: &Checked) -> Result<bool, String> {
        let mut texts: Vec<String> = checked.sources.iter().map(|source| source.text.clone()).collect();
        if checked.graph.is_some() && texts.iter().eq(self.embedded.files.iter().map(|file| file.text)) {
            texts.clear();
        }
        if checked.graph.is_some() && texts == editing.texts {
            return Ok(false);
        }
        let mut number = ORIGINAL;
        if !texts.is_empty() {
            number += editing.reloads + 1;
            let version = self.compile(number, checked)?;
            lock(&self.edits.history).push(version);
        }
        editing.texts = texts;
        self.interpreted.store(true, Ordering::Release);
        self.latest.store(number, Ordering::Release);
        Ok(true)
    }

    fn compile(&self, number: u32, checked: &Checked) -> Result<Version, String> {
        let file = checked.sources.iter().next().map_or("", |source| &source.name);
        let Some(graph) = &checked.graph else {
            let errors: Vec<_> = checked.diagnostics.iter().filter(|found| found.is_error()).cloned().collect();
            return Err(match errors[..] {
                [] => format!("{file} does not start with `graph NAME`"),
                _ => diagnostic::render(&errors, &checked.sources, Style::Plain).trim_end().to_owned(),
            });
        };
        let rebuild = |cause| format!("{file}: {cause}, which takes a rebuild of the game");
        let binding = Binding::new(&graph.interface, &self.original().named.program.interface).map_err(rebuild)?;
        let program = lower(graph, &checked.sources);
        let (slots, room) = (program.slots.len(), self.embedded.room);
        if slots > room {
            return Err(rebuild(format!("a brain now needs {slots} values of state and has room for {room}")));
        }
        let description = Description::new(checked, &program);
        Ok(Version::new(number, program, binding, file).described(Some(description)))
    }
}

/// A game without a console must not die of it, as it would with `eprintln!`.
fn say(message: std::fmt::Arguments<'_>) {
    use std::io::Write;
    let _ = std::io::stderr().write_all(format!("usgraph: {message}\n").as_bytes());
}
