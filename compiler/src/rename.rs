//! Finding and renaming a name in every file, from the checks of those files.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use crate::check::Checked;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

/// Texts, by identity, that replace those in the editor or on the disk.
pub type Drafts = BTreeMap<String, String>;

/// The place of every name that defines or uses something, with the position of its definition.
pub fn names(checked: &Checked) -> impl Iterator<Item = (Span, usize)> {
    let defined = checked.index.definitions.iter().enumerate().map(|(position, defined)| (defined.name_span, position));
    defined.chain(checked.index.references.iter().map(|reference| (reference.span, reference.definition)))
}

pub struct Occurrence {
    /// The position among the checks of the one that `span` belongs to.
    pub check: usize,
    pub span: Span,
    pub is_definition: bool,
}

/// Every place of the name that starts at `start`. A place is a file's identity and an offset.
///
/// A library may use a key that each of its graphs declares. Those keys are then one name, so the search spreads from
/// graph to graph through the places that they share.
pub fn occurrences<'a>(checks: &[&'a Checked], start: (&str, usize)) -> BTreeMap<(&'a str, usize), Occurrence> {
    let mut found = BTreeMap::new();
    loop {
        let count = found.len();
        for (check, &checked) in checks.iter().enumerate() {
            let place = |span: Span| (&*checked.identities[span.file.0 as usize], span.start);
            let known = names(checked).filter(|&(span, _)| place(span) == start || found.contains_key(&place(span)));
            let definitions: HashSet<_> = known.map(|(_, definition)| definition).collect();
            for (span, definition) in names(checked).filter(|(_, definition)| definitions.contains(definition)) {
                let is_definition = checked.index.definitions[definition].name_span == span;
                found.insert(place(span), Occurrence { check, span, is_definition });
            }
        }
        if found.len() == count {
            return found;
        }
    }
}

/// By file, in order, the bytes to replace with `new` to rename what stands at `name` in the file `identity`.
///
/// The edit is tried first: `recheck` checks the file of an identity again, with drafts.
///
/// # Errors
/// If it would change what any graph means. The reason starts in lower case.
pub fn rename(
    checks: &[&Checked],
    (identity, name): (&str, Range<usize>),
    new: &str,
    recheck: impl Fn(&str, &Drafts) -> Option<Checked>,
) -> Result<BTreeMap<String, Vec<Range<usize>>>, String> {
    let mut places = BTreeMap::<String, Vec<Range<usize>>>::new();
    for ((identity, _), Occurrence { span, .. }) in occurrences(checks, (identity, name.start)) {
        places.entry(identity.to_owned()).or_default().push(span.start..span.end);
    }
    // A declaration that clashes with another may be in no index, and renaming it is the cure.
    places.entry(identity.to_owned()).or_insert_with(|| vec![name]);
    let mut drafts = Drafts::new();
    for checked in checks {
        for (identity, source) in checked.identities.iter().zip(checked.sources.iter()) {
            let Some(places) = places.get(identity) else { continue };
            drafts.entry(identity.clone()).or_insert_with(|| {
                let mut draft = source.text.clone();
                places.iter().rev().for_each(|place| draft.replace_range(place.clone(), new));
                draft
            });
        }
    }
    for before in checks.iter().filter(|checked| checked.identities.iter().any(|file| drafts.contains_key(file))) {
        compare(before, &recheck(&before.identities[0], &drafts).ok_or("a file changed meanwhile")?, new)?;
    }
    Ok(places)
}

fn errors(checked: &Checked) -> impl Iterator<Item = (&Diagnostic, String)> {
    checked.diagnostics.iter().filter(|found| found.is_error()).map(|error| {
        let source = &checked.sources[error.span().file];
        (error, format!("{}:{}", source.name, source.line(error.span().start)))
    })
}

fn compare(before: &Checked, after: &Checked, new: &str) -> Result<(), String> {
    // The uses in a declaration that cannot be read are not known.
    if let Some((_, place)) = errors(before).find(|(error, _)| matches!(error.code, Code::Syntax | Code::Limit)) {
        return Err(format!("mend the error at {place} first: a use of the name could hide there"));
    }
    let known: HashSet<_> = errors(before).map(|(error, place)| (error.code.as_str(), place)).collect();
    let is_new = |(error, place): &(&Diagnostic, String)| !known.contains(&(error.code.as_str(), place.clone()));
    if let Some((error, place)) = errors(after).find(is_new) {
        return Err(format!("renaming to `{new}` would cause an error at {place}: {}", error.message));
    }
    // A name may also take over another's uses with no error, as a curve called `rising` would. Where there were
    // errors, more uses may be what the rename is for.
    if known.is_empty() && !names(before).map(|(_, to)| to).eq(names(after).map(|(_, to)| to)) {
        let graph = &before.sources.iter().next().expect("the checked file is there").name;
        return Err(format!("`{new}` already means something else in {graph}"));
    }
    Ok(())
}
