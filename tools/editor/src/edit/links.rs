//! Connects and disconnects nodes.
//!
//! In the text a step has one way in. So steps that lose theirs move to a draft sequence, and steps that gain a
//! second move to a named one.

use usgraph_dsl::syntax::Span;

use super::{Splice, Work};
use crate::Refusal;
use crate::outline::{DRAFT, Kind, NOTHING, Output, Part, Port};

impl Work<'_> {
    pub(super) fn connect(&mut self, from_id: &str, port: Port, to_id: &str) -> Result<(), Refusal> {
        let (from, to) = (self.own(from_id)?, self.any(to_id)?);
        if self.output(from, port)?.link.is_some_and(|link| link.target == to) {
            return Ok(());
        }
        self.allow(from, to)?;
        if let Some(draft) = self.draft_starting_with(to) {
            let steps = self.outline[draft].link(Port::Next).expect("a draft has steps");
            let step = &self.outline[to];
            let lone_call = steps.first == steps.tail && step.prefixes.is_empty() && step.link(Port::Else).is_none();
            if port == Port::Next || (port == Port::Else && lone_call) {
                // In two passes, since what the link displaces may be declared just where the draft is erased.
                let draft_id = self.outline[draft].id.clone();
                self.apply(self.lead(from, port, self.carry(steps.tail))?)?;
                let draft = self.outline.find(&draft_id).expect("the draft is still there");
                return self.apply(self.erase(self.whole(&self.outline[draft])));
            }
        }
        let name = self.share(to)?;
        self.apply(self.lead(self.own(from_id)?, port, Splice::insert(0, self.call(&name).1))?)
    }

    fn output(&self, from: usize, port: Port) -> Result<&Output, Refusal> {
        self.outline[from].output(port).ok_or_else(|| Refusal::new("A link starts at an output."))
    }

    pub(super) fn allow(&self, from: usize, to: usize) -> Result<(), Refusal> {
        let (from, kind) = (self.outline.node_of(from), self.outline[to].kind);
        if from == to {
            return Err(Refusal::new("A node cannot lead to itself."));
        }
        if !kind.is_shared() && !kind.is_step() {
            return Err(Refusal::new("A link ends at the input of a task, a sequence or a choice."));
        }
        let before = self.outline.reach([to]);
        if !before.contains_key(&from) {
            return Ok(());
        }
        let back = std::iter::successors(Some(from), |node| (*node != to).then(|| before[node]));
        let mut names: Vec<&str> = back.chain([from]).map(|node| &*self.outline[node].name).collect();
        names.reverse();
        if names.len() > 9 {
            names.splice(4..names.len() - 4, ["…"]);
        }
        let way = names.join(" → ");
        Err(Refusal::new(format!(
            "That link would close a cycle: {way}. The graph starts again by itself when a pass ends."
        )))
    }

    fn draft_starting_with(&self, step: usize) -> Option<usize> {
        self.sequence_starting_with(step).filter(|sequence| self.outline.drafts().contains(sequence))
    }

    fn sequence_starting_with(&self, step: usize) -> Option<usize> {
        let owner = self.outline[step].parent.filter(|&owner| self.outline[owner].kind == Kind::Sequence)?;
        (self.outline[owner].link(Port::Next)?.target == step).then_some(owner)
    }

    /// A name by which a chain can lead to this node.
    fn share(&mut self, node: usize) -> Result<String, Refusal> {
        if self.outline[node].kind.is_shared() {
            return Ok(self.outline[node].name.clone());
        }
        let name = self.fresh(&format!("{}_steps", self.outline[node].name), |_| false);
        if let Some(draft) = self.draft_starting_with(node) {
            self.apply(vec![Splice::reword(self.outline[draft].anchor, &name)])?;
        } else if let Some(sequence) = self.sequence_starting_with(node) {
            return Ok(self.outline[sequence].name.clone());
        } else {
            let (.., link) = self.outline.links().find(|(.., link)| link.target == node).expect("a step has a way in");
            let sequence = Splice::insert(0, format!("sequence {name} = ")).then_splice(self.carry(link.tail));
            self.apply(vec![Splice::replace(link.tail, &name), self.declare(Kind::Sequence, sequence)])?;
        }
        Ok(name)
    }

    /// Makes an output lead to `steps`.
    pub(super) fn lead(&self, from: usize, port: Port, steps: Splice) -> Result<Vec<Splice>, Refusal> {
        let output = self.output(from, port)?;
        Ok(match output.link {
            Some(link) if port == Port::Calls => vec![Splice::reword(link.tail, steps.text)],
            Some(link) => {
                let parked = self.park(link.inline.then_some(link.tail));
                [Splice::replace(link.tail, "").then_splice(steps)].into_iter().chain(parked).collect()
            }
            None if self.outline[from].kind == Kind::Arm => {
                vec![Splice::replace(self.body(&self.outline[from])?, "").then_splice(steps)]
            }
            None if port == Port::Next && self.lacks_do(&self.outline[from]) => {
                let before = Splice::insert(self.outline[from].anchor.start, "do ");
                vec![before, Splice::insert(output.after, " -> ").then_splice(steps)]
            }
            None if !self.outline[from].is_written() => {
                vec![self.declare(Kind::Root, Splice::insert(0, "root -> ").then_splice(steps))]
            }
            None => vec![
                Splice::insert(output.after, if port == Port::Else { " else " } else { " -> " }).then_splice(steps),
            ],
        })
    }

    /// Whether a step names a sequence or a choice in the way that only the last of a chain may.
    pub(super) fn lacks_do(&self, step: &Part) -> bool {
        step.output(Port::Calls).is_some() && !step.has_prefix("do")
    }

    /// Declares a draft for each of these runs of steps.
    pub(super) fn park(&self, tails: impl IntoIterator<Item = Span>) -> Option<Splice> {
        let mut names = self.draft_names();
        let drafts = tails.into_iter().zip(&mut names);
        let drafts =
            drafts.map(|(tail, name)| Splice::insert(0, format!("sequence {name} = ")).then_splice(self.carry(tail)));
        Some(self.declare(Kind::Sequence, drafts.reduce(|all, draft| all.then("\n").then_splice(draft))?))
    }

    pub(super) fn draft_names(&self) -> impl Iterator<Item = String> {
        (1..).map(|number| format!("{DRAFT}_{number}")).filter(|name| self.outline.declaration(name).is_none())
    }

    pub(super) fn disconnect(&mut self, from: usize, port: Port) -> Result<(), Refusal> {
        let Some(link) = self.output(from, port)?.link else { return Ok(()) };
        let part = &self.outline[from];
        if port == Port::Calls {
            return Err(Refusal::new("`do` needs something to run. Link it to another node, or delete it."));
        }
        if part.kind == Kind::Sequence {
            return Err(Refusal::new("A sequence needs a step. Link it to another node, or delete it."));
        }
        let mut splices = match part.kind {
            Kind::Root => self.unwrite_root(from),
            Kind::Arm => vec![Splice::replace(link.tail, NOTHING)],
            _ => self.erase(vec![link.arrow, link.tail]),
        };
        splices.extend(self.park(link.inline.then_some(link.tail)));
        self.apply(splices)
    }

    /// The text has no root without a chain. Its doc comment stays as a plain one, or it would document the next item.
    pub(super) fn unwrite_root(&self, root: usize) -> Vec<Splice> {
        let root = &self.outline[root];
        let slashes = self.doc_lines(root).into_iter().map(|line| Span { start: line.start, end: line.start + 1 });
        slashes.map(|slash| Splice::replace(slash, "")).chain(self.erase(vec![root.span])).collect()
    }
}
