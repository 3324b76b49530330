//! `usl check`: reports the errors and warnings of graphs and libraries.

use std::collections::HashSet;
use std::path::PathBuf;

use usgraph_compiler::build;

use crate::error::{Error, Result};
use crate::graphs::{self, MessageFormat};
use crate::terminal::{self, counted};

/// Report the errors and warnings in graphs
#[derive(clap::Args)]
pub struct Args {
    /// .usl files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// How to show errors and warnings
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    message_format: MessageFormat,
}

pub fn run(args: Args) -> Result {
    let files = graphs::find(&args.paths)?;
    let (mut errors, mut warnings) = (0, 0);
    // A fault in a library is found again through each graph that uses it.
    let mut shown = HashSet::new();
    for file in &files {
        let checked = match build::check_file(file) {
            Ok(checked) => checked,
            Err(error) => {
                errln!("error: {error}");
                errors += 1;
                continue;
            }
        };
        for diagnostic in &checked.diagnostics {
            let span = diagnostic.span();
            if shown.insert((checked.identities[span.file.0 as usize].clone(), span.start, diagnostic.message.clone()))
            {
                let text = diagnostic.render(&checked.sources, args.message_format.style());
                terminal::print_error(format_args!("{text}"));
                *(if diagnostic.is_error() { &mut errors } else { &mut warnings }) += 1;
            }
        }
    }
    if args.message_format == MessageFormat::Full {
        let found = match (errors, warnings) {
            (0, 0) => "no problems".into(),
            (0, _) => counted(warnings, "warning"),
            (_, 0) => counted(errors, "error"),
            _ => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
        };
        errln!("checked {}: {found}", counted(files.len(), "file"));
    }
    if errors > 0 || (args.deny_warnings && warnings > 0) { Err(Error::Reported) } else { Ok(()) }
}
