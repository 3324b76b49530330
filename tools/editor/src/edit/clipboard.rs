//! Copies nodes as USL text, and pastes such text under names that are free.

use std::collections::{HashMap, HashSet};

use super::{Splice, Work};
use crate::Refusal;
use crate::outline::{Kind, Part};

/// What stands in front of a pasted part's id in `Work::moves`.
const PASTED: &str = "pasted:";

impl Work<'_> {
    /// Reduces the text to these nodes, the links among them, and the tasks that they run.
    pub fn keep_only(&mut self, ids: &[String]) -> Result<(), Refusal> {
        let drafts = self.outline.drafts();
        let wanted: HashSet<usize> = ids.iter().filter_map(|id| self.find(id)).chain(drafts).collect();
        let is_node = |part: &Part| part.kind.is_shared() || part.kind.is_step();
        let others = self.outline.own().filter(|(index, part)| is_node(part) && !wanted.contains(index));
        self.delete(&others.map(|(_, part)| part.id.clone()).collect::<Vec<_>>())?;
        if let Some(root) = self.outline.find("root").filter(|&root| self.outline[root].kind == Kind::Root) {
            self.disconnect(root, crate::outline::Port::Next)?;
        }
        let run: HashSet<&str> =
            self.outline.own().filter(|(_, part)| part.kind.is_step()).map(|(_, part)| &*part.name).collect();
        let kept = self
            .outline
            .own()
            .filter(|(_, part)| part.kind.is_shared() || (part.kind == Kind::Task && run.contains(&*part.name)));
        let everything = usgraph_dsl::syntax::Span { start: 0, end: self.text.len() };
        let copy = kept.fold(Splice::replace(everything, ""), |copy, (_, part)| {
            copy.then_splice(self.carry(self.documented(part))).then("\n")
        });
        self.apply(vec![copy])
    }

    pub(super) fn documented(&self, part: &Part) -> usgraph_dsl::syntax::Span {
        self.doc_lines(part).last().map_or(part.span, |first| first.to(part.span))
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<(), Refusal> {
        let mut copy = Work::alone(text.replace("\r\n", "\n"));
        if let Some(error) = copy.tree.errors.first() {
            return Err(Refusal::new(format!("The clipboard does not hold nodes: {error}.")));
        }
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

        let mut splices = Vec::new();
        for (_, item) in copy.outline.own().filter(|(_, part)| part.parent.is_none()) {
            let declares =
                item.kind.is_shared() || item.kind.is_value() || matches!(item.kind, Kind::Task | Kind::Enum);
            if !declares || self.outline.find(&item.id).is_some() {
                continue;
            }
            let span = copy.documented(item);
            // Renaming moved no part within the list, so the first ids still line up.
            let inside =
                copy.outline.parts.iter().zip(&first_ids).filter(|(part, _)| span.range().contains(&part.anchor.start));
            let creates = inside.map(|(part, id)| (format!("{PASTED}{id}"), part.anchor.start - span.start)).collect();
            splices.push((item.kind, self.declare(item.kind, Splice { creates, ..Splice::insert(0, copy.at(span)) })));
        }
        splices.sort_by_key(|(order, _)| *order);
        self.apply(splices.into_iter().map(|(_, splice)| splice).collect())
    }
}
