//! Renames a declaration and every use of it, in every file of the folder that can see it.

use std::collections::{BTreeMap, BTreeSet};

use usgraph_compiler::check::Checked;
use usgraph_compiler::diagnostic::Code;
use usgraph_compiler::source;
use usgraph_dsl::syntax::Span;

use crate::Refusal;
use crate::edit::{Splice, Work, valid_name};
use crate::outline::Kind;
use crate::sources::Sources;

/// Renames the part in `work`, which holds the file `path`, and gives the new texts of the other files that change.
pub fn rename(
    sources: Sources,
    path: &str,
    work: &mut Work,
    target: &str,
    name: &str,
) -> Result<BTreeMap<String, String>, Refusal> {
    valid_name(name)?;
    let part = &work.outline[work.own(target)?];
    let mut texts = sources.unsaved.clone();
    texts.insert(path.to_owned(), work.text.clone());
    let before = Sources { unsaved: &texts, ..sources };

    // A file with `graph` cannot be used by another.
    let is_library = !work.outline.own().any(|(_, part)| part.kind == Kind::Graph);
    let others = if is_library { sources.folder.graphs() } else { Vec::new() };
    let mut places: BTreeMap<String, BTreeSet<Span>> = BTreeMap::new();
    let mut users = Vec::new();
    for user in others.iter().map(String::as_str).filter(|other| *other != path).chain([path]) {
        let Ok(text) = before.text(user) else { continue };
        let checked = before.check(user, &text);
        if !checked.identities.iter().any(|identity| identity == path) {
            continue;
        }
        let file = |span: source::Span| &checked.identities[span.file.0 as usize];
        if let Some(error) = checked.diagnostics.iter().find(|error| error.code == Code::Syntax) {
            return Err(Refusal::new(format!(
                "Mend the syntax error in {} first: it may hide a use of the name.",
                file(error.span())
            )));
        }
        let index = &checked.index;
        let defines = |span: source::Span| file(span) == path && span.start == part.anchor.start;
        let definition = index.definitions.iter().position(|definition| defines(definition.name_span));
        for reference in index.references.iter().filter(|reference| Some(reference.definition) == definition) {
            let span = Span { start: reference.span.start, end: reference.span.end };
            places.entry(file(reference.span).clone()).or_default().insert(span);
        }
        users.push((user, checked));
    }
    places.entry(path.to_owned()).or_default().insert(part.anchor);

    let mut changed = BTreeMap::new();
    for (file, spans) in places {
        let splices = spans.into_iter().map(|span| Splice::reword(span, name)).collect();
        if file == path {
            work.apply(splices)?;
        } else {
            let mut other = Work::new(before.text(&file)?, &[]);
            other.apply(splices)?;
            changed.insert(file, other.text);
        }
    }

    texts.extend(changed.clone());
    texts.insert(path.to_owned(), work.text.clone());
    let after = Sources { unsaved: &texts, ..sources };
    for (user, old) in users {
        same_meaning(&old, &after.check(user, &after.text(user)?), name)?;
    }
    Ok(changed)
}

/// Refuses a name that is taken, or that would hide another or be hidden.
fn same_meaning(old: &Checked, new: &Checked, name: &str) -> Result<(), Refusal> {
    let count = |checked: &Checked, code| checked.diagnostics.iter().filter(|error| error.code == code).count();
    if let Some(error) =
        new.diagnostics.iter().find(|error| error.is_error() && count(new, error.code) > count(old, error.code))
    {
        return Err(Refusal::new(format!("That name cannot be used: {}.", error.message)));
    }
    let bindings = |checked: &Checked| checked.index.references.iter().map(|to| to.definition).collect::<Vec<_>>();
    // With errors, a new name may rightly bind uses that had none.
    if !old.has_errors() && bindings(old) != bindings(new) {
        return Err(Refusal::new(format!("`{name}` already means something else where this name is used.")));
    }
    Ok(())
}
