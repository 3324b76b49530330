//! `usl unreal redirect`: records a rename in the project's Core Redirects.

use std::path::{Path, PathBuf};

use usgraph_compiler::build;
use usgraph_compiler::unreal::{Redirect, redirects};

use super::{ProjectFile, project, require_writable};
use crate::error::{Error, Result};
use crate::{files, graphs};

const SECTION: &str = "[CoreRedirects]";
const MAX_SETTINGS_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The project's file
    #[arg(value_name = "PROJECT.uproject")]
    project: PathBuf,
    /// The graph, which already has the new name
    #[arg(value_name = "FILE")]
    graph: PathBuf,
    /// The name that the key, task, factor, list or event had
    old: String,
    /// The name that it has now
    new: String,
}

pub fn run(args: &Args) -> Result {
    let ProjectFile { root, text, .. } = ProjectFile::read(&args.project)?;
    let module = project::module_of_step(&text).map_err(|cause| Error::in_file(&args.project, cause))?;
    let (graph, _) = graphs::load(&args.graph)?;
    let wanted = redirects(&graph.interface, &module, &args.old, &args.new);
    let wanted = wanted.map_err(|cause| Error::in_file(&args.graph, cause))?;

    let path = root.join(Path::new("Config").join("DefaultEngine.ini"));
    let bytes = if path.exists() { build::read_bytes(&path, MAX_SETTINGS_BYTES)? } else { Vec::new() };
    let old = usgraph_dsl::decode(&bytes).map_err(|error| Error::in_file(&path, error))?;
    let new = wanted.iter().fold(old.to_string(), |text, redirect| with(&text, redirect));
    if new == old {
        return outln!("{} is up to date", path.display());
    }
    require_writable([&path].into_iter())?;
    files::write(&path, usgraph_dsl::encode_like(&bytes, &new))?;
    outln!("added {} redirects to {}; build before you open the editor", wanted.len(), path.display())
}

/// The engine follows one redirect and no more, so those that led to the old name now lead to the new, and none leaves it.
fn with(text: &str, Redirect { kind, old, new }: &Redirect) -> String {
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let start = |from: &str| format!("+{kind}Redirects=(OldName=\"{from}\",");
    let line = format!("{}NewName=\"{new}\")", start(old));
    let mut lines: Vec<String> = text.split_inclusive('\n').map(String::from).collect();
    lines.retain(|it| !it.starts_with(&start(new)) && (!it.starts_with(&start(old)) || it.trim_end() == line));
    for earlier in lines.iter_mut().filter(|it| it.starts_with(&format!("+{kind}Redirects="))) {
        *earlier = earlier.replace(&format!("NewName=\"{old}\""), &format!("NewName=\"{new}\""));
    }
    if lines.iter().any(|it| it.trim_end() == line) {
        return lines.concat();
    }
    lines.last_mut().filter(|last| !last.ends_with('\n')).into_iter().for_each(|last| *last += end);
    let section = lines.iter().position(|it| it.trim().eq_ignore_ascii_case(SECTION)).unwrap_or_else(|| {
        lines.push(format!("{}{SECTION}{end}", if lines.is_empty() { "" } else { end }));
        lines.len() - 1
    });
    let entries = lines[section + 1..].iter().take_while(|it| it.starts_with('+')).count();
    lines.insert(section + 1 + entries, line + end);
    lines.concat()
}
