//! `usl fmt`: rewrites files in the one style.

use std::path::{Path, PathBuf};

use usgraph_compiler::diagnostic::{self, Diagnostic};
use usgraph_compiler::source::{Source, Sources};
use usgraph_dsl::limits::MAX_BYTES;

use crate::error::{Error, Result};
use crate::graphs::{self, MessageFormat};
use crate::{files, terminal};

/// Lay out graphs in the standard style
#[derive(clap::Args)]
pub struct Args {
    /// .usl files, or folders to search for them; `-` formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file is not formatted
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> Result {
    let mut result = Ok(());
    for path in graphs::find(&args.paths)? {
        match format(&path, args.check) {
            Ok(()) => {}
            Err(Error::Closed) if args.check => return Err(Error::Reported),
            Err(Error::Closed) => return Err(Error::Closed),
            Err(error) => {
                error.report();
                result = Err(Error::Reported);
            }
        }
    }
    result
}

fn format(path: &Path, check: bool) -> Result {
    // UTF-16 takes twice the room. The parser applies the exact limit to the text.
    let (name, bytes) = files::read_or_input(path, 2 * MAX_BYTES)?;
    let text = usgraph_dsl::decode(&bytes).map_err(|error| Error::in_file(name, error))?;
    let formatted = usgraph_dsl::format(&text).map_err(|errors| {
        let mut sources = Sources::default();
        let file = sources.push(Source::new(name.display().to_string(), text.clone()));
        let errors: Vec<_> = errors.into_iter().map(|error| Diagnostic::from_syntax(file, error)).collect();
        terminal::print_error(format_args!("{}", diagnostic::render(&errors, &sources, MessageFormat::Full.style())));
        Error::Reported
    })?;
    if check && formatted != text {
        let line = text.split('\n').zip(formatted.split('\n')).take_while(|(old, new)| old == new).count() + 1;
        errln!("{}:{}: not formatted", name.display(), line.min(text.lines().count()));
        Err(Error::Reported)
    } else if !check && name != path {
        out!("{formatted}")
    } else if formatted != text {
        files::write(path, usgraph_dsl::encode_like(&bytes, &formatted))
    } else {
        Ok(())
    }
}
