//! Questions about where links lead.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{Kind, Link, Outline, Port};

/// Steps that nothing leads to yet are kept in the text as a sequence with this prefix and a number.
pub const DRAFT: &str = "draft";

impl Outline {
    /// Every link, with the part and port that it starts from.
    pub fn links(&self) -> impl Iterator<Item = (usize, Port, Link)> {
        self.own().flat_map(|(index, part)| part.outputs.iter().filter_map(move |o| Some((index, o.port, o.link?))))
    }

    /// The node that a part is drawn on: an evaluator is a row of its choice, and an arm a lane of its block.
    pub fn node_of(&self, index: usize) -> usize {
        self[index].parent.filter(|_| matches!(self[index].kind, Kind::Evaluator | Kind::Arm)).unwrap_or(index)
    }

    /// The blocks and arms that a part is written in, from the inside out.
    pub fn around(&self, index: usize) -> impl Iterator<Item = usize> {
        let owners = std::iter::successors(self[index].parent, |&owner| self[owner].parent);
        owners.take_while(|&owner| self[owner].kind == Kind::Arm || self[owner].kind.is_step())
    }

    /// The links of a chain, from its owner's on.
    pub fn chain(&self, owner: usize) -> impl Iterator<Item = Link> {
        let next = |link: &Link| if link.inline { self[link.target].link(Port::Next) } else { None };
        std::iter::successors(self[owner].link(Port::Next), next)
    }

    /// Each node that one of `starts` leads to, with the node before it on a shortest way.
    pub fn reach(&self, starts: impl IntoIterator<Item = usize>) -> HashMap<usize, usize> {
        let mut next: HashMap<usize, Vec<usize>> = HashMap::new();
        for (from, _, link) in self.links() {
            next.entry(self.node_of(from)).or_default().push(link.target);
        }
        let mut pending = VecDeque::from_iter(starts);
        let mut before: HashMap<usize, usize> = pending.iter().map(|&start| (start, start)).collect();
        while let Some(node) = pending.pop_front() {
            for &target in next.get(&node).into_iter().flatten() {
                before.entry(target).or_insert_with(|| {
                    pending.push_back(target);
                    node
                });
            }
        }
        before
    }

    /// The sequences that only hold loose steps. They are not drawn, and go once their steps are linked.
    pub fn drafts(&self) -> HashSet<usize> {
        let used: HashSet<usize> = self.links().map(|(.., link)| link.target).collect();
        let numbered = |name: &str| {
            name.strip_prefix(DRAFT).and_then(|rest| rest.strip_prefix('_')).is_some_and(|n| n.parse::<u32>().is_ok())
        };
        self.own()
            .filter(|(index, part)| part.kind == Kind::Sequence && part.doc.is_empty() && !used.contains(index))
            .filter(|(_, part)| numbered(&part.name) && part.link(Port::Next).is_some_and(|link| link.inline))
            .filter(|(_, part)| part.body.is_none() && part.slots.iter().all(|slot| slot.value.is_none()))
            .map(|(index, _)| index)
            .collect()
    }
}
