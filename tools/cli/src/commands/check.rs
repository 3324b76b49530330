//! `usl check`: reports the errors and warnings of graphs and libraries.

use std::path::{Path, PathBuf};

use usgraph_compiler::build;
use usgraph_compiler::check::Checked;
use usgraph_compiler::interface::Interface;

use crate::error::{Error, Result};
use crate::files;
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
    /// For the Unreal plugin: write NAME.machine and NAME.names here for each graph without errors, and print `machine: NAME`
    #[arg(long, hide = true, value_name = "DIR")]
    machines: Option<PathBuf>,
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
    if let Some(folder) = &args.machines {
        write_machines(folder, &checked)?;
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

fn write_machines(folder: &Path, checked: &[Checked]) -> Result {
    let graphs: Vec<_> = checked.iter().filter_map(|it| Some((&it.graph.as_ref()?.interface, it))).collect();
    let mut outcome = Ok(());
    for &(Interface { name, names, .. }, own) in &graphs {
        let is_namesake = |other: &&(&Interface, &Checked)| {
            other.0.name.to_lowercase() == name.to_lowercase() && !std::ptr::eq(other.1, own)
        };
        if let Some((_, other)) = graphs.iter().find(is_namesake) {
            let [own, other] = [own, other].map(|it| &it.identities[0]);
            outcome = Err(Error::fault(format!("{other} and {own} both hold the graph `{name}`; rename one")));
        } else {
            build::write_machine(&folder.join(format!("{name}.machine")), own)?;
            // A machine has only the numbers of its literals, and the engine wants their texts.
            let texts: String = names.values().flat_map(|text| [&**text, "\0"]).collect();
            files::write(&folder.join(format!("{name}.names")), texts)?;
            outln!("machine: {name}")?;
        }
    }
    outcome
}
