//! Renames a declaration and every use of it, in every file of the folder that can see it.

use std::collections::BTreeMap;

use usgraph_compiler::check::Checked;
use usgraph_compiler::rename::{self, Drafts};
use usgraph_dsl::syntax::Span;

use crate::Refusal;
use crate::edit::{Splice, Work, valid_name};
use crate::outline::Kind;
use crate::sources::Sources;

/// Renames the part in `work`, which holds the file `path`, and gives the old and new text of each other file that changes.
pub fn rename(
    sources: Sources,
    path: &str,
    work: &mut Work,
    target: &str,
    name: &str,
) -> Result<BTreeMap<String, [String; 2]>, Refusal> {
    valid_name(name)?;
    let anchor = work.outline[work.own(target)?].anchor;
    let mut texts = sources.unsaved.clone();
    texts.insert(path.to_owned(), work.text.clone());
    let check = |file: &str, drafts: &Drafts| {
        let unsaved = &texts.clone().into_iter().chain(drafts.clone()).collect();
        let sources = Sources { unsaved, ..sources };
        Some(sources.check(file, &sources.text(file).ok()?))
    };

    // A graph cannot be used by another, so it shares names with others only through its libraries.
    let has = |kind| work.outline.own().any(|(_, part)| part.kind == kind);
    let others = if has(Kind::Graph) && !has(Kind::Use) { Vec::new() } else { sources.folder.graphs() };
    let files = [path].into_iter().chain(others.iter().map(String::as_str).filter(|other| *other != path));
    let checks: Vec<Checked> = files.filter_map(|file| check(file, &Drafts::new())).collect();
    let places = rename::rename(&checks.iter().collect::<Vec<_>>(), (path, anchor.range()), name, check)
        .map_err(|reason| Refusal::new(format!("It was not renamed: {reason}.")))?;

    let mut changed = BTreeMap::new();
    for (file, places) in places {
        let splices = places.iter().map(|at| Splice::reword(Span { start: at.start, end: at.end }, name)).collect();
        if file == path {
            work.apply(splices)?;
        } else {
            let mut other = Work::alone(sources.text(&file)?);
            let before = other.text.clone();
            other.apply(splices)?;
            changed.insert(file, [before, other.text]);
        }
    }
    Ok(changed)
}
