//! `usl tune`: moves a graph's numbers until its tests pass and it picks as the examples say.

mod account;
mod examples;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use usgraph_compiler::build;
use usgraph_compiler::check::Checked;
use usgraph_compiler::ids::{FileId, Id};
use usgraph_compiler::lower::lower;
use usgraph_dsl::limits::MAX_BYTES;
use usgraph_tune::{Selection, Tuner};

use crate::error::{Error, Result};
use crate::{files, graphs};

/// Move the numbers in weights and curves until tests and examples agree
#[derive(clap::Args)]
pub struct Args {
    /// The .usl file
    graph: PathBuf,
    /// A CSV file with the input columns of `usl run`, and `picked`, such as `shift.flee`. Each row is a new brain
    #[arg(long, value_name = "FILE.csv")]
    examples: Option<PathBuf>,
    /// Change the file, in place of printing a diff
    #[arg(long)]
    write: bool,
    /// Keep this number, or those of this choice, evaluator or curve. A comment `// pinned` keeps those on its line
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pin: Vec<String>,
    /// Move only the numbers so named
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Print the numbers' names and ranges, and tune nothing
    #[arg(long, conflicts_with_all = ["examples", "write"])]
    list: bool,
    /// The seed of the search, and of which examples are held out
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
}

pub fn run(args: Args) -> Result {
    let (graph, mut checked) = graphs::load(&args.graph)?;
    let program = lower(&graph, &checked.sources);
    checked.graph = Some(graph);
    let selection = Selection { only: args.only, pinned: args.pin };
    let numbers = usgraph_tune::numbers(&checked, &selection).map_err(Error::usage)?;
    if args.list {
        return out!("{}", account::list(&checked, &numbers));
    }
    let (examples, rows) = args
        .examples
        .map(|path| examples::read(&path, &program, &args.graph, &checked))
        .transpose()?
        .unwrap_or_default();
    if examples.is_empty() && checked.tests.is_empty() {
        return Err(Error::in_file(&args.graph, "there is nothing to tune by; add a `test`, or give --examples"));
    }

    let mut tuner = Tuner::new(&checked, &selection).map_err(|cause| Error::in_file(&args.graph, cause))?;
    let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:30} {msg}").expect("it is valid"));
    let outcome = tuner.tune(&examples, args.seed, &mut |what, done| {
        bar.set_message(what);
        bar.set_position((100.0 * done) as u64);
    });
    bar.finish_and_clear();

    let texts = usgraph_tune::apply(&checked, &outcome.edits);
    let shown = if args.write { write(&checked, &texts) } else { out!("{}", diff(&checked, &texts)) };
    errln!("{}", account::summary(&checked, &numbers, &outcome, examples.len()));
    account::unmet(&program, &outcome, &examples, &rows).iter().for_each(|line| errln!("{line}"));
    if outcome.tests.iter().all(|[_, passes]| *passes) { shown } else { shown.and(Err(Error::Reported)) }
}

fn diff(checked: &Checked, texts: &BTreeMap<FileId, String>) -> String {
    let file = |(&file, new): (&FileId, &String)| {
        let old = &checked.sources[file];
        similar::TextDiff::from_lines(&old.text, new)
            .unified_diff()
            .context_radius(1)
            .header(&old.name, &old.name)
            .to_string()
    };
    texts.iter().map(file).collect()
}

fn write(checked: &Checked, texts: &BTreeMap<FileId, String>) -> Result {
    let mut encoded = Vec::new();
    for (&file, text) in texts {
        let (path, old) = (Path::new(&checked.identities[file.index()]), &checked.sources[file]);
        let bytes = build::read_bytes(path, 2 * MAX_BYTES)?;
        if usgraph_dsl::decode(&bytes).as_ref() != Ok(&old.text) {
            return Err(Error::in_file(Path::new(&old.name), "it changed during the tuning, so nothing is written"));
        }
        encoded.push((path, usgraph_dsl::encode_like(&bytes, text)));
    }
    files::change(|changes| encoded.iter().try_for_each(|(path, bytes)| changes.write(path, bytes)))?;
    texts.keys().try_for_each(|&file| outln!("wrote {}", checked.sources[file].name))
}
