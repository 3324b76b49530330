//! Refusing two files with one graph name, whose output would be the same file.
//!
//! Letter case counts for nothing, because it does not in the file names of Windows and macOS.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use usgraph_dsl::token::{TokenKind, tokens};

use super::compile::Compiled;
use super::manifest::{self, Entry};
use super::plan::RUNTIME;
use super::{Error, Generator, read_source};

/// The graphs that this process has generated into Cargo's `OUT_DIR`. The records of other runs there mean nothing:
/// checkouts can share that folder, and a script can change its inputs.
static IN_THIS_SCRIPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn clash(path: &Path, name: &str, other: &Path, cure: &str) -> Error {
    Error::in_file(path, format_args!("the graph `{name}` would replace the output of {}; {cure}", other.display()))
}

pub fn refuse_among(graphs: &[(PathBuf, String)]) -> Result<(), Error> {
    let mut names = HashMap::new();
    graphs.iter().try_for_each(|(path, name)| match names.insert(name.to_lowercase(), path) {
        Some(other) => Err(clash(path, name, other, "rename one")),
        None => Ok(()),
    })
}

/// The same against what earlier runs left in the folder, as long as the other file still holds that graph.
pub fn refuse_earlier(generator: &Generator, out_dir: &Path, compiled: &Compiled, all: &[Entry]) -> Result<(), Error> {
    let mut script = IN_THIS_SCRIPT.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = manifest::resolved(out_dir);
    let files = compiled.groups.iter().flat_map(|group| &group.files).map(|(name, _)| name.to_lowercase());
    let ours: BTreeSet<String> = files.filter(|name| !Path::new(name).starts_with(RUNTIME)).collect();
    for entry in all.iter().filter(|entry| entry.target == manifest::target_name(&generator.target)) {
        let is_at_stake = |file: &&String| ours.contains(&file.to_lowercase()) && folder.join(file).exists();
        let Some(file) = entry.files.iter().find(is_at_stake) else { continue };
        let others = entry.sources.iter().map(|source| manifest::resolved(&folder.join(source)));
        for other in
            others.filter(|it| !compiled.read.contains(it) && (generator.out_dir.is_some() || script.contains(it)))
        {
            let theirs = graph_name(&other);
            if let Some((path, name)) = compiled.names.iter().find(|(_, name)| Some(name.to_lowercase()) == theirs) {
                let cure = format!("rename one, or delete {} first", out_dir.join(file).display());
                return Err(clash(path, name, &other, &cure));
            }
        }
    }
    script.extend(compiled.names.iter().filter(|_| generator.out_dir.is_none()).map(|(path, _)| path.clone()));
    Ok(())
}

/// In lower case. It is read even from a file that has errors.
fn graph_name(path: &Path) -> Option<String> {
    let text = read_source(path).ok()?;
    let mut words =
        tokens(&text).filter(|token| token.kind != TokenKind::Comment).map(|token| &text[token.span.range()]);
    words.find(|word| *word == "graph").and_then(|_| words.next()).map(str::to_lowercase)
}
