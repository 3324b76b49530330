//! One text of a graph, ready to run.

use std::sync::Mutex;

#[cfg(feature = "compiler")]
use usgraph_compiler::record::{Description, Packing, Widths};
use usgraph_program::expr::Word;
use usgraph_program::interpret::{Engine, Interpreter};
use usgraph_program::program::Program;

use super::Binding;
use crate::lock;
use crate::record::Named;

#[derive(Debug)]
pub(crate) struct Version {
    pub number: u32,
    pub named: Named,
    pub binding: Binding,
    /// For what only reads or marks a brain.
    pub reference: Interpreter,
    #[cfg(feature = "compiler")]
    pub taped: Taped,
    /// Those that no thread is using.
    #[allow(clippy::vec_box, reason = "one moves out and back at every tick")]
    engines: Mutex<Vec<Box<Engine>>>,
}

/// How a recording holds a version.
#[cfg(feature = "compiler")]
#[derive(Debug)]
pub(crate) struct Taped {
    /// None for the one that was compiled, which the game's own code describes.
    pub description: Option<Description>,
    pub slots: Packing,
    pub cells: Packing,
    pub lists: Vec<Vec<u8>>,
}

#[cfg(feature = "compiler")]
impl Taped {
    fn new(program: &Program) -> Self {
        let Widths { slots, cells, lists } = Widths::of(program);
        Self { description: None, slots: Packing::new(&slots), cells: Packing::new(&cells), lists }
    }
}

impl Version {
    pub fn new(number: u32, program: Program, binding: Binding, file: &str) -> Self {
        let named = Named::new(program, file);
        let reference = Interpreter::new(named.program.clone());
        Self {
            #[cfg(feature = "compiler")]
            taped: Taped::new(&named.program),
            number,
            named,
            binding,
            reference,
            engines: Mutex::default(),
        }
    }

    #[cfg(feature = "compiler")]
    pub fn described(mut self, description: Option<Description>) -> Self {
        self.taped.description = description;
        self
    }

    /// No lock is held meanwhile, so a task may tick another brain of the same graph.
    pub fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let spare = lock(&self.engines).pop();
        let mut engine = spare.unwrap_or_else(|| Box::new(Engine::new(self.named.program.clone())));
        let result = work(&mut engine);
        lock(&self.engines).push(engine);
        result
    }

    pub fn words<'a>(&self, room: &'a [Word]) -> &'a [Word] {
        &room[..self.named.layout.slots]
    }

    pub fn words_mut<'a>(&self, room: &'a mut [Word]) -> &'a mut [Word] {
        &mut room[..self.named.layout.slots]
    }
}
