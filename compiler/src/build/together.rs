//! Checking many files at once, where graphs share libraries.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Error, check_file};
use crate::check::Checked;
use crate::diagnostic::Diagnostic;
use crate::ids::Id;

/// What the checks find in each file, and why any could not be read.
///
/// A library that another of the files uses is judged only as part of that one, whose declarations it may need.
pub fn check_files(files: &[PathBuf]) -> (Vec<Checked>, Vec<Error>) {
    let mut unreadable = Vec::new();
    let each = files.iter().filter_map(|file| check_file(file).map_err(|error| unreadable.push(error)).ok());
    let mut checked: Vec<Checked> = each.collect();
    let used = libraries(checked.iter());
    // Libraries in a cycle use one another, which does not excuse them.
    let covered = libraries(checked.iter().filter(|it| !used.contains(&it.identities[0])));
    checked.retain(|it| it.graph.is_some() || !covered.contains(&it.identities[0]));
    (checked, unreadable)
}

fn libraries<'a>(users: impl Iterator<Item = &'a Checked>) -> HashSet<String> {
    users.flat_map(|user| user.identities.iter().skip(1)).cloned().collect()
}

/// Each diagnostic once, though several graphs may find it in a library that they share.
pub fn distinct_diagnostics(checked: &[Checked]) -> impl Iterator<Item = (&Checked, &Diagnostic)> {
    distinct(checked, |checked| &checked.diagnostics)
}

/// The same for advice.
pub fn distinct_advice(checked: &[Checked]) -> impl Iterator<Item = (&Checked, &Diagnostic)> {
    distinct(checked, |checked| &checked.advice)
}

fn distinct(
    checked: &[Checked],
    of: fn(&Checked) -> &Vec<Diagnostic>,
) -> impl Iterator<Item = (&Checked, &Diagnostic)> {
    let mut shown = HashSet::new();
    let all = checked.iter().flat_map(move |checked| of(checked).iter().map(move |found| (checked, found)));
    all.filter(move |&(checked, found)| {
        shown.insert((&checked.identities[found.span().file.index()], found.span().start, &found.message))
    })
}
