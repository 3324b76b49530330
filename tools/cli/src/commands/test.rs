//! `usl test`: runs the `test` blocks in graphs.

use std::path::PathBuf;
use std::sync::Arc;

use usgraph_compiler::check::Checked;
use usgraph_compiler::ids::FileId;
use usgraph_compiler::lower::lower;
use usgraph_compiler::{build, play::testing};

use crate::error::{Error, Result};
use crate::graphs::{self, MessageFormat};
use crate::terminal::{self, counted};

/// Run the `test` blocks in graphs
#[derive(clap::Args)]
pub struct Args {
    /// .usl files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose name holds this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// How to show errors and failures
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    message_format: MessageFormat,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    broken_files: usize,
    /// Kept for the end, so that the exit code tells of the tests even if nobody reads the output.
    output_error: Option<Error>,
}

pub fn run(args: Args) -> Result {
    let (checked, unreadable) = build::check_files(&graphs::find(&args.paths)?);
    unreadable.iter().for_each(|error| args.message_format.show(error));
    let mut tally = Tally { broken_files: unreadable.len(), ..Tally::default() };
    for checked in &checked {
        match graphs::show_errors(checked, args.message_format) {
            Ok(()) => run_file(checked, &args, &mut tally),
            Err(_) => tally.broken_files += 1,
        }
    }
    let Tally { passed, failed, broken_files, .. } = tally;
    if let (Some(filter), 0) = (&args.filter, passed + failed + broken_files) {
        return Err(Error::usage(format!("no test's name holds {filter:?}")));
    }
    let broken =
        if broken_files > 0 { format!("; {} with errors", counted(broken_files, "file")) } else { String::new() };
    tally.say(format!("{}: {passed} passed, {failed} failed{broken}", counted(passed + failed, "test")));
    if failed + broken_files > 0 { Err(Error::Reported) } else { tally.output_error.map_or(Ok(()), Err) }
}

fn run_file(checked: &Checked, args: &Args, tally: &mut Tally) {
    let Some(graph) = &checked.graph else { return };
    let file = &checked.sources[FileId(0)].name;
    let program = Arc::new(lower(graph, &checked.sources));
    for test in checked.tests.iter().filter(|test| args.filter.as_ref().is_none_or(|text| test.name.contains(text))) {
        let outcome = testing::run(graph, &program, test);
        let verdict = if outcome.is_ok() { "ok    " } else { "FAILED" };
        tally.say(format!("{verdict}  {file}: {}", test.name.replace(char::is_control, " ")));
        match outcome {
            Ok(()) => tally.passed += 1,
            Err(failure) => {
                terminal::print_error(format_args!(
                    "{}",
                    failure.render(&checked.sources, args.message_format.style())
                ));
                tally.failed += 1;
            }
        }
    }
}

impl Tally {
    fn say(&mut self, line: String) {
        if self.output_error.is_none() {
            self.output_error = outln!("{line}").err();
        }
    }
}
