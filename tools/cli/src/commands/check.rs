//! `usl check`: reports the errors and warnings of graphs and libraries.

use std::path::PathBuf;

use usgraph_compiler::build;

use crate::error::{Error, Result};
use crate::graphs::{self, MessageFormat};
use crate::terminal::{self, counted};

/// Report the errors and warnings in graphs, and give advice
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
    let (checked, unreadable) = build::check_files(&files);
    let (mut errors, mut warnings) = (unreadable.len(), 0);
    unreadable.iter().for_each(|error| args.message_format.show(error));
    for (checked, diagnostic) in build::distinct_diagnostics(&checked) {
        terminal::print_error(format_args!("{}", diagnostic.render(&checked.sources, args.message_format.style())));
        *(if diagnostic.is_error() { &mut errors } else { &mut warnings }) += 1;
    }
    let advice: Vec<_> = build::distinct_advice(&checked).collect();
    for (checked, advice) in &advice {
        terminal::print_error(format_args!("{}", advice.render(&checked.sources, args.message_format.style())));
    }
    if args.message_format == MessageFormat::Full {
        let found = match (errors, warnings) {
            (0, 0) => "no problems".into(),
            (0, _) => counted(warnings, "warning"),
            (_, 0) => counted(errors, "error"),
            _ => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
        };
        let advice =
            if advice.is_empty() { String::new() } else { format!("; {} of advice", counted(advice.len(), "piece")) };
        errln!("checked {}: {found}{advice}", counted(files.len(), "file"));
    }
    if errors > 0 || (args.deny_warnings && warnings > 0) { Err(Error::Reported) } else { Ok(()) }
}
