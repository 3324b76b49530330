//! Moves a step into another place of a chain, and an evaluator into another place of a choice.

use std::collections::HashSet;

use usgraph_dsl::syntax::Span;

use super::work::unused;
use super::{Splice, Work};
use crate::Refusal;
use crate::outline::{Kind, Port};

impl Work<'_> {
    /// Takes a step out of its chain, which closes over it. Gives the draft that then holds it alone.
    pub(super) fn loosen(&mut self, id: &str) -> Result<usize, Refusal> {
        let index = self.own(id)?;
        let step = &self.outline[index];
        let owner = step.parent.filter(|_| step.kind == Kind::Step);
        let owner = owner.ok_or_else(|| Refusal::new("A step can go there, and nothing else."))?;
        if self.outline[owner].kind == Kind::Sequence && self.outline.chain(owner).count() == 1 {
            let is_draft = self.outline.drafts().contains(&owner);
            return is_draft.then_some(owner).ok_or_else(|| Refusal::new("A sequence needs a step."));
        }
        let mut splices = self.cuts(&HashSet::from([index]));
        splices.extend(self.park([step.span]));
        self.apply(splices)?;
        Ok(self.outline[self.own(id)?].parent.expect("a step has an owner"))
    }

    /// Puts a step between the output of `from` and what that leads to.
    pub(super) fn insert(&mut self, from_id: &str, id: &str) -> Result<(), Refusal> {
        let (from, step) = (self.own(from_id)?, self.own(id)?);
        if from == step || self.outline[from].link(Port::Next).is_some_and(|link| link.target == step) {
            return Ok(());
        }
        let draft = self.loosen(id)?;
        let (from, step) = (self.own(from_id)?, self.own(id)?);
        self.allow(from, step)?;
        let (part, mut splices) = (&self.outline[step], self.erase(self.whole(&self.outline[draft])));
        let carried = self.carry(part.span);
        match self.outline[from].link(Port::Next) {
            Some(link) => {
                let lead = if self.lacks_do(part) && part.prefixes.is_empty() { "do " } else { "" };
                splices.push(Splice::insert(link.first.start, lead).then_splice(carried).then(" -> "));
            }
            None => splices.extend(self.lead(from, Port::Next, carried)?),
        }
        self.apply(splices)
    }

    /// Moves an evaluator, with its comments and its steps, to after the evaluator `to` or to the top of the choice.
    pub(super) fn place(&mut self, index: usize, to: usize) -> Result<(), Refusal> {
        let (row, choice) = (&self.outline[index], self.outline.node_of(to));
        if row.kind != Kind::Evaluator || self.outline[choice].kind != Kind::Choice {
            return Err(Refusal::new("An evaluator goes into a choice."));
        }
        if index == to {
            return Ok(());
        }
        for link in self.outline.chain(index).take(1).filter(|_| row.parent != Some(choice)) {
            self.allow(choice, link.target)?;
        }
        let rivals = || self.outline.children(choice).filter(|other| other.id != row.id);
        let name = unused(&row.name, |name| rivals().any(|other| other.name == name));
        let span = self.remarked(row);
        let entry = self.carry(Span { end: row.anchor.start, ..span }).then_splice(Splice::reword(row.anchor, name));
        let entry = entry.then_splice(self.carry(Span { start: row.anchor.end, ..span }));
        let previous = (to != choice).then(|| self.outline[to].span);
        let comma = self.comma(row.span).filter(|comma| comma.start >= row.span.end);
        let mut splices = self.erase([span].into_iter().chain(comma).collect());
        splices.push(self.enlist_lines(self.body(&self.outline[choice])?, previous, entry));
        self.apply(splices)
    }
}
