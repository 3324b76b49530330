//! Trials on which every back end must agree with the interpreter, to the bit.
//!
//! A [`Trial`] is a program and a [`Script`] for a crowd. A back end's driver plays the script and writes a log, which
//! must equal [`Trial::expected`]. Trials come from the folder of [`cases`] and from [`random`] graphs.
#![allow(missing_docs, reason = "this crate serves only the project's own tests and `usl`")]

pub mod cases;
pub mod cpp;
pub mod log;
pub mod random;
pub mod reference;
pub mod rust;
pub mod script;
pub mod unreal;

use std::sync::Arc;

use usgraph_compiler::check::{Checked, Loader, check};
use usgraph_compiler::diagnostic::Style;
use usgraph_compiler::interpret::Detail;
use usgraph_compiler::lower::lower;
use usgraph_compiler::program::Program;

pub use script::Script;

#[derive(Clone, Debug)]
pub struct Trial {
    /// An identifier that no other trial has.
    pub name: String,
    pub checked: Checked,
    pub program: Arc<Program>,
    pub script: Script,
}

impl Trial {
    /// A trial with an empty script.
    ///
    /// # Panics
    /// If the text is not a graph without errors.
    pub fn new(name: &str, file: &str, text: &str, loader: &mut dyn Loader) -> Self {
        let checked = check(file, text, loader);
        let Some(graph) = &checked.graph else { panic!("{name} is not a graph:\n{}", checked.render(Style::Plain)) };
        let program = Arc::new(lower(graph, &checked.sources));
        Self { name: name.to_owned(), checked, program, script: Script::default() }
    }

    /// The interpreter's log of what a game can see.
    pub fn expected(&self) -> Vec<log::Line> {
        log::without(log::SLOTS, &self.expected_with_slots())
    }

    /// The same with the inside of each brain.
    pub fn expected_with_slots(&self) -> Vec<log::Line> {
        reference::play(&self.program, &self.script, Detail::Scores, &mut |tick| tick())
    }

    /// Checks a back end's log.
    ///
    /// # Panics
    /// At the first line that differs, with the lines before it.
    pub fn assert_log(&self, back_end: &str, expected: &[log::Line], actual: &[log::Line]) {
        if let Some(difference) = log::difference(&self.program, expected, actual) {
            panic!("{back_end} differs from the interpreter in {}:\n{difference}", self.name);
        }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/tutorial.md")]
struct Tutorial;
