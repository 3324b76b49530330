//! `usl report`: sums traces up as a page.

mod page;
mod plots;
mod tally;
mod timeline;

use std::path::{MAIN_SEPARATOR, PathBuf};

use usgraph_live::recording::Detail;

use self::tally::Tally;
use crate::error::{Error, Result};
use crate::{files, traces};

/// Sum traces up as a page: time shares, switches, options never picked, and dithering
#[derive(clap::Args)]
pub struct Args {
    /// Traces or recordings, from a game or from `usl run --trace`
    #[arg(required = true, value_name = "TRACE")]
    traces: Vec<PathBuf>,
    /// The page to write
    #[arg(long, value_parser = files::html_path, value_name = "FILE.html")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result {
    // The page is the same whichever system made it.
    let names: Vec<String> =
        args.traces.iter().map(|path| path.to_string_lossy().replace(MAIN_SEPARATOR, "/")).collect();
    let mut tally = Tally::default();
    for (path, name) in args.traces.iter().zip(&names) {
        tally.begin_file((names.len() > 1).then(|| name.clone()));
        let before = tally.ticks();
        traces::read(path, &mut traces::open(path, Detail::Scores)?, |record| {
            tally.take(record);
            Ok(())
        })?;
        if tally.ticks() == before {
            return Err(Error::in_file(path, "the trace has no ticks"));
        }
    }
    files::write(&args.out, page::page(&tally, &names))
}
