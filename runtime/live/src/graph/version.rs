//! One text of a graph, ready to run.

use std::sync::Mutex;

use usgraph_compiler::check::Checked;
use usgraph_compiler::diagnostic::{self, Style};
use usgraph_compiler::expr::Word;
use usgraph_compiler::interface::Interface;
use usgraph_compiler::interpret::{Engine, Interpreter};
use usgraph_compiler::lower::lower;

use super::Binding;
use crate::lock;
use crate::record::Named;

/// A version is never freed, since a copy of a brain, kept for a rollback, may still be in it.
#[derive(Debug)]
pub(crate) struct Version {
    pub number: u32,
    pub named: Named,
    pub binding: Binding,
    /// For what only reads or marks a brain.
    pub reference: Interpreter,
    /// Those that no thread is using.
    #[allow(clippy::vec_box, reason = "one moves out and back at every tick")]
    engines: Mutex<Vec<Box<Engine>>>,
}

impl Version {
    /// `built` is the interface that the game has, if it is not this text's own. A brain has `room` for slots.
    pub fn new(number: u32, checked: &Checked, built: Option<&Interface>, room: usize) -> Result<Self, String> {
        let file = checked.sources.iter().next().map_or("", |source| &source.name);
        let Some(graph) = &checked.graph else {
            let errors: Vec<_> = checked.diagnostics.iter().filter(|found| found.is_error()).cloned().collect();
            return Err(match errors[..] {
                [] => format!("{file} does not start with `graph NAME`"),
                _ => diagnostic::render(&errors, &checked.sources, Style::Plain).trim_end().to_owned(),
            });
        };
        let rebuild = |cause| format!("{file}: {cause}, which takes a rebuild of the game");
        let binding = Binding::new(&graph.interface, built.unwrap_or(&graph.interface)).map_err(rebuild)?;
        let named = Named::new(lower(graph, &checked.sources), file);
        if named.layout.slots > room {
            let slots = named.layout.slots;
            return Err(rebuild(format!("a brain now needs {slots} values of state and has room for {room}")));
        }
        let reference = Interpreter::new(named.program.clone());
        Ok(Self { number, named, binding, reference, engines: Mutex::default() })
    }

    /// No lock is held meanwhile, so a task may tick another brain of the same graph.
    pub fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let spare = lock(&self.engines).pop();
        let mut engine = spare.unwrap_or_else(|| Box::new(Engine::new(self.named.program.clone())));
        let result = work(&mut engine);
        lock(&self.engines).push(engine);
        result
    }

    /// Frees what only the latest version needs.
    pub fn retire(&self) {
        lock(&self.engines).clear();
    }

    pub fn words<'a>(&self, room: &'a [Word]) -> &'a [Word] {
        &room[..self.named.layout.slots]
    }

    pub fn words_mut<'a>(&self, room: &'a mut [Word]) -> &'a mut [Word] {
        &mut room[..self.named.layout.slots]
    }
}
