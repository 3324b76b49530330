//! `usl report`: sums traces up as a page.

mod page;
mod plots;
mod tally;

use std::path::PathBuf;

use self::tally::Tally;
use crate::error::{Error, Result};
use crate::{files, traces};

/// Sum traces up as a page: time shares, switches, options never picked, and dithering
#[derive(clap::Args)]
pub struct Args {
    /// Files from `usl run --trace`, or from a game with the `trace` feature
    #[arg(required = true, value_name = "TRACE")]
    traces: Vec<PathBuf>,
    /// The page to write
    #[arg(long, value_parser = files::html_path, value_name = "FILE.html")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result {
    let mut tally = Tally::default();
    for path in &args.traces {
        tally.begin_file((args.traces.len() > 1).then(|| path.display().to_string()));
        let before = tally.ticks();
        traces::read(path, |record| {
            tally.take(record);
            Ok(())
        })?;
        if tally.ticks() == before {
            return Err(Error::in_file(path, "the trace has no ticks"));
        }
    }
    files::write(&args.out, page::page(&tally, &args.traces))
}
