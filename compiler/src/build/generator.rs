//! The settings of one generation, and what Cargo is told about it.

use std::io::Write;
use std::path::PathBuf;

use super::{Error, Plan, compile};
use crate::diagnostic::Style;

/// What to generate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// `GRAPH.rs` for each graph, which holds the module that `usgraph!` would make.
    Rust,
    /// `GRAPH.hpp` for each graph, and its headers for saves, recordings and reloading, with the header-only runtime beside it.
    Cpp,
    /// Unreal Engine classes.
    Unreal {
        /// The name of the game's module that compiles them.
        module: String,
    },
}

/// Compiles graphs into a folder.
///
/// Output that has not changed is not rewritten, the output of a deleted graph is removed, and no file that usgraph
/// did not write is touched. If there is an error, nothing is written.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    pub(super) target: Target,
    pub(super) inputs: Vec<PathBuf>,
    pub(super) family: Option<String>,
    pub(super) out_dir: Option<PathBuf>,
    pub(super) depfile: Option<PathBuf>,
    pub(super) stamp: Option<PathBuf>,
    pub(super) deny_warnings: bool,
    pub(super) machines: bool,
    pub(super) style: Style,
    cargo_metadata: bool,
}

impl Generator {
    /// A generator with no inputs yet, which writes to Cargo's `OUT_DIR`.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            inputs: Vec::new(),
            family: None,
            out_dir: None,
            depfile: None,
            stamp: None,
            deny_warnings: false,
            machines: false,
            style: Style::Plain,
            cargo_metadata: true,
        }
    }

    /// Adds a `.usl` file, or every graph under a folder.
    pub fn input(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.push(path.into());
        self
    }

    /// Makes the graphs one family of this name, which share their enums, blackboard, tasks and senses, and a brain that
    /// can be any of them. The output is `NAME.rs`, or `NAME.hpp` with what that includes.
    pub fn family(self, name: impl Into<String>) -> Self {
        Self { family: Some(name.into()), ..self }
    }

    /// Writes to this folder, which is made if need be, in place of `OUT_DIR`.
    pub fn out_dir(self, path: impl Into<PathBuf>) -> Self {
        Self { out_dir: Some(path.into()), ..self }
    }

    /// Also writes a Makefile rule by which the output depends on every file and folder that was read. An output
    /// that has not changed is then made as new as they are.
    pub fn depfile(self, path: impl Into<PathBuf>) -> Self {
        Self { depfile: Some(path.into()), ..self }
    }

    /// Also gives this file the time of each run, and makes it the only target of the depfile.
    #[doc(hidden)]
    pub fn stamp(self, path: impl Into<PathBuf>) -> Self {
        Self { stamp: Some(path.into()), ..self }
    }

    /// Whether to make `FILE.usl.machine` beside each graph, from which a C++ game reloads. One that is there already is
    /// kept up to date in any case.
    pub fn machines(self, machines: bool) -> Self {
        Self { machines, ..self }
    }

    /// Whether a warning counts as an error. It does not by default.
    pub fn deny_warnings(self, deny_warnings: bool) -> Self {
        Self { deny_warnings, ..self }
    }

    /// Whether errors are single lines that Visual Studio and Rider can jump to. By default they show a snippet.
    pub fn short_messages(self, short: bool) -> Self {
        self.style(if short { Style::Short } else { Style::Plain })
    }

    /// Whether to print the lines that make Cargo show warnings and rerun the script when an input changes. It does by
    /// default.
    pub fn cargo_metadata(self, cargo_metadata: bool) -> Self {
        Self { cargo_metadata, ..self }
    }

    /// Brings the output up to date, and gives the path of each file of it.
    ///
    /// # Errors
    /// If a graph has an error, a file cannot be read or written, or a file that is not ours is in the way.
    pub fn run(&self) -> Result<Vec<PathBuf>, Error> {
        let plan = self.plan()?;
        plan.apply()?;
        Ok(plan.outputs)
    }

    /// Writes nothing, for output that is kept under version control.
    ///
    /// # Errors
    /// If [`run`](Self::run) would fail, or would change the output.
    pub fn check(&self) -> Result<(), Error> {
        self.plan()?.require_fresh()
    }

    #[doc(hidden)]
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Compiles, and compares the result with the disk.
    #[doc(hidden)]
    pub fn plan(&self) -> Result<Plan, Error> {
        let out_dir = self.out_dir.clone().or_else(|| std::env::var_os("OUT_DIR").map(PathBuf::from));
        let out_dir =
            out_dir.ok_or_else(|| Error::new("OUT_DIR is not set; outside a build script, call `out_dir`"))?;
        let compiled = compile::compile(self, &out_dir)?;
        if self.cargo_metadata {
            let reruns = compiled.read.iter().map(|path| format!("cargo::rerun-if-changed={}", path.display()));
            let warnings = compiled.short_warnings.lines().map(|line| format!("cargo::warning={line}"));
            // A line break in a path must not start an instruction of its own.
            let lines: String = reruns.chain(warnings).map(|line| line.replace(['\r', '\n'], " ") + "\n").collect();
            let _ = std::io::stdout().write_all(lines.as_bytes());
        }
        Plan::new(self, &out_dir, compiled)
    }
}
