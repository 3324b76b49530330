//! Loading the user's graphs, and showing what is wrong with them.

use std::path::{Path, PathBuf};

use usgraph_compiler::build;
use usgraph_compiler::check::Checked;
use usgraph_compiler::diagnostic::{self, Diagnostic, Style};
use usgraph_compiler::graph::Graph;

use crate::error::{Error, Result};
use crate::terminal;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum MessageFormat {
    /// With a snippet of the file.
    #[default]
    Full,
    /// One line each, which Visual Studio and Rider can jump to.
    Short,
}

impl MessageFormat {
    pub fn style(self) -> Style {
        match self {
            Self::Short => Style::Short,
            Self::Full if terminal::colours_errors() => Style::Coloured,
            Self::Full => Style::Plain,
        }
    }

    pub fn show(self, error: &build::Error) {
        errln!("{}", error.report(self == Self::Short));
    }
}

/// The files named, and the `.usl` files under the folders named. Finding none is an error.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let files = build::find_sources(paths)?.files;
    match paths.first() {
        Some(first) if files.is_empty() => Err(Error::in_file(first, "there is no .usl file in this folder")),
        _ => Ok(files),
    }
}

/// The graph in a file, and the rest of what the checks found. Errors are shown; warnings are left to `usl check`.
pub fn load(path: &Path) -> Result<(Graph, Checked)> {
    let mut checked = build::check_file(path)?;
    show_errors(&checked, MessageFormat::Full)?;
    match checked.graph.take() {
        Some(graph) => Ok((graph, checked)),
        None => Err(Error::in_file(path, "this is a library: it does not start with `graph NAME`")),
    }
}

pub fn show_errors(checked: &Checked, format: MessageFormat) -> Result {
    let errors: Vec<Diagnostic> = checked.diagnostics.iter().filter(|found| found.is_error()).cloned().collect();
    terminal::print_error(format_args!("{}", diagnostic::render(&errors, &checked.sources, format.style())));
    if errors.is_empty() { Ok(()) } else { Err(Error::Reported) }
}
