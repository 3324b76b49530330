//! `usl new`: makes a small game crate that runs as it is.

mod source;

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;
use source::Source;

/// Make a small working game crate
#[derive(clap::Args)]
#[command(
    after_help = "The game gets usgraph from wherever this program was installed from, unless an option says otherwise."
)]
pub struct Args {
    /// The folder to make, whose last part names the crate
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// Depend on usgraph in this Git repository
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Depend on this checkout of usgraph
    #[arg(long, value_name = "FOLDER")]
    path: Option<PathBuf>,
}

/// Cargo refuses a program of one of these names, or takes it for something else.
const TAKEN: [&str; 6] = ["usgraph", "build", "deps", "examples", "incremental", "test"];

pub fn run(Args { folder, git, path }: Args) -> Result {
    let absolute = std::path::absolute(&folder).map_err(|error| Error::in_file(&folder, error))?;
    let name = crate_name(&absolute)?;
    let source = match (git, path) {
        (Some(url), _) => Source::Git { url, commit: None },
        (None, Some(path)) => Source::in_folder(&path)?,
        (None, None) => Source::of_this_program()?,
    };
    if folder.symlink_metadata().is_ok() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Error::in_file(&folder, "this exists already, and is not an empty folder"));
    }
    let contents = [
        ("Cargo.toml", &manifest(name, &source, &absolute)[..]),
        (".gitignore", "/target\n"),
        ("ai/guard.usl", include_str!("new/guard.usl")),
        ("src/main.rs", include_str!("new/main.rs.txt")),
    ];
    files::change(|changes| {
        contents.iter().try_for_each(|(file, text)| changes.write(&folder.join(file), text.as_bytes()))
    })?;
    outln!(
        "Made {}. In that folder, try:\n  cargo run               watch the guard\n  usl test ai             run the graph's test\n  usl edit ai/guard.usl   change its mind",
        folder.display()
    )
}

fn crate_name(folder: &Path) -> Result<&str> {
    let name = folder.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    if !name.starts_with(char::is_alphabetic) || !usgraph_dsl::is_name(&format!("_{}", name.replace('-', "_"))) {
        Err(Error::usage(format_args!(
            "`{name}` cannot name a crate: start with a letter, and use letters, digits, `-` and `_`"
        )))
    } else if TAKEN.contains(&name) {
        Err(Error::usage(format_args!("`{name}` means something else to Cargo; choose another name")))
    } else {
        Ok(name)
    }
}

fn manifest(name: &str, source: &Source, folder: &Path) -> String {
    let mut text = format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n[dependencies]\nusgraph = {}\n",
        source.dependency()
    );
    let has_workspace =
        |folder: &Path| fs::read_to_string(folder.join("Cargo.toml")).is_ok_and(|text| text.contains("[workspace"));
    if folder.ancestors().skip(1).any(has_workspace) {
        text += "\n# To join the workspace above, remove this table and add the crate to its `members`.\n[workspace]\n";
    }
    text
}
