//! Pastes nodes or evaluators under names that are free, and the declarations that the file lacks.

use std::collections::{HashMap, HashSet};

use usgraph_dsl::token::{TokenKind, tokens};

use super::work::unused;
use super::{Splice, Work};
use crate::Refusal;
use crate::outline::Kind;

/// What stands in front of a pasted part's id in `Work::moves`.
const PASTED: &str = "pasted:";

fn read(text: String) -> Result<Work<'static>, Refusal> {
    let copy = Work::alone(text);
    match copy.tree.errors.first() {
        Some(error) => Err(Refusal::new(format!("The clipboard does not hold nodes: {error}."))),
        None => Ok(copy),
    }
}

impl Work<'_> {
    pub(super) fn paste(&mut self, text: &str, needs: &str, target: Option<&str>) -> Result<(), Refusal> {
        let text = text.replace("\r\n", "\n");
        let first = tokens(&text).find(|token| token.kind != TokenKind::Comment);
        if first.is_some_and(|token| &text[token.span.range()] == "evaluator") {
            let copy = read(format!("choice new_choice {{\n    {}\n}}", text.trim()))?;
            match target {
                Some(target) => self.paste_evaluators(&copy, self.own(target)?)?,
                None => self.paste_nodes(copy)?,
            }
        } else {
            self.paste_nodes(read(text)?)?;
        }
        self.declare_missing(&read(needs.to_owned())?, &[])
    }

    fn paste_evaluators(&mut self, copy: &Work, target: usize) -> Result<(), Refusal> {
        let choice = self.outline.node_of(target);
        let rows = || self.outline.children(choice).filter(|part| part.kind == Kind::Evaluator);
        if self.outline[choice].kind != Kind::Choice {
            return Err(Refusal::new("An evaluator goes into a choice."));
        }
        let mut taken: HashSet<String> = rows().map(|row| row.name.clone()).collect();
        let entries = copy.outline.own().filter(|(_, part)| part.kind == Kind::Evaluator).map(|(_, row)| {
            let (span, name) = (copy.remarked(row), unused(&row.name, |name| taken.contains(name)));
            taken.insert(name.clone());
            let creates = vec![(format!("{PASTED}{}", row.id), row.anchor.start - span.start)];
            let entry = Splice { creates, ..Splice::insert(0, &copy.text[span.start..row.anchor.start]) };
            entry.then(&name).then(&copy.text[row.anchor.end..span.end])
        });
        let entries = entries.reduce(|all, entry| all.then("\n    ").then_splice(entry)).unwrap_or_default();
        let previous = if target == choice { rows().last() } else { Some(&self.outline[target]) };
        self.apply(vec![self.enlist_lines(self.body(&self.outline[choice])?, previous.map(|row| row.span), entries)])
    }

    fn paste_nodes(&mut self, mut copy: Work) -> Result<(), Refusal> {
        let first_ids: Vec<String> = copy.outline.parts.iter().map(|part| part.id.clone()).collect();
        let mut names: HashMap<usize, String> = HashMap::new();
        let mut taken = HashSet::new();
        for (index, part) in copy.outline.own().filter(|(_, part)| part.kind.is_shared()) {
            let clashes =
                |name: &str| taken.contains(name) || (name != part.name && copy.outline.declaration(name).is_some());
            let name = self.fresh(&part.name, clashes);
            taken.insert(name.clone());
            names.insert(index, name);
        }
        let uses = copy.outline.links().filter(|(.., link)| !link.inline).map(|(.., link)| (link.first, link.target));
        let places = uses.chain(names.keys().map(|&index| (copy.outline[index].anchor, index)));
        copy.apply(places.map(|(span, index)| Splice::reword(span, &names[&index])).collect())?;
        // Renaming moved no part within the list, so the first ids still line up.
        self.declare_missing(&copy, &first_ids)
    }

    /// `ids` has what to call each part of `copy` in `moves`, if anything.
    fn declare_missing(&mut self, copy: &Work, ids: &[String]) -> Result<(), Refusal> {
        let missing = copy.outline.own().map(|(_, part)| part);
        let missing = missing.filter(|part| part.kind.is_declaration() && self.outline.find(&part.id).is_none());
        let (keys, items): (Vec<_>, Vec<_>) = missing.partition(|part| part.kind == Kind::Key);
        let mut splices = Vec::new();
        for item in items {
            let span = copy.documented(item);
            let inside =
                copy.outline.parts.iter().zip(ids).filter(|(part, _)| span.range().contains(&part.anchor.start));
            let creates = inside.map(|(part, id)| (format!("{PASTED}{id}"), part.anchor.start - span.start)).collect();
            splices.push((item.kind, self.declare(item.kind, Splice { creates, ..Splice::insert(0, copy.at(span)) })));
        }
        splices.sort_by_key(|(order, _)| *order);
        self.apply(splices.into_iter().map(|(_, splice)| splice).collect())?;
        for key in keys {
            self.apply(vec![self.declare_key(Splice::insert(0, copy.at(copy.documented(key))))?])?;
        }
        Ok(())
    }
}
