//! Deletes parts. A chain closes over a deleted step, and the steps after a deleted choice stay as loose nodes.

use std::collections::HashSet;

use super::{Splice, Work};
use crate::Refusal;
use crate::outline::{Kind, Link, NOTHING, Port};

impl Work<'_> {
    pub(super) fn delete(&mut self, mut doomed: HashSet<usize>) -> Result<(), Refusal> {
        doomed.retain(|&index| !matches!(self.outline[index].kind, Kind::Root | Kind::Graph));
        self.spread(&mut doomed);
        let owners: Vec<String> = doomed
            .iter()
            .map(|&index| &self.outline[index])
            .filter(|part| !part.kind.is_step() && part.kind != Kind::Arm)
            .map(|part| part.id.clone())
            .collect();
        // The links to an extension go on to the library's choice.
        doomed.retain(|&index| !self.outline[index].kind.is_shared() || self.outline[index].prefixes.is_empty());
        self.apply(self.cuts(&doomed))?;
        // Only the ids of steps follow from chains, so these are still good.
        self.remove(&owners.iter().filter_map(|id| self.outline.find(id)).collect())
    }

    /// Adds what cannot be written without the doomed parts: a `do` of one, a sequence with no step left, and a block
    /// with no arm.
    fn spread(&self, doomed: &mut HashSet<usize>) {
        loop {
            let count = doomed.len();
            for (index, part) in self.outline.own().rev() {
                let calls_doomed = part
                    .link(Port::Calls)
                    .is_some_and(|link| doomed.contains(&link.target) && self.outline[link.target].prefixes.is_empty());
                let emptied =
                    part.kind == Kind::Sequence && self.outline.chain(index).all(|link| doomed.contains(&link.target));
                let armless = part.is_block() && self.arms_of(index).all(|arm| doomed.contains(&arm));
                if calls_doomed || emptied || armless {
                    doomed.insert(index);
                }
            }
            if doomed.len() == count {
                return;
            }
        }
    }

    fn arms_of(&self, block: usize) -> impl Iterator<Item = usize> {
        let id = &self.outline[block].id;
        (0..).map_while(move |number| self.outline.find(&format!("{id}[{number}]")))
    }

    /// Takes the doomed steps and arms, and the links to doomed nodes, out of every chain.
    pub(super) fn cuts(&self, doomed: &HashSet<usize>) -> Vec<Splice> {
        let (mut spans, mut splices, mut emptied) = (Vec::new(), Vec::new(), Vec::new());
        let gone = |link: &Link| doomed.contains(&link.target);
        for (index, part) in self.outline.own() {
            if let Some(block) = part.parent.filter(|_| part.kind == Kind::Arm && doomed.contains(&index)) {
                let later = self.arms_of(block).find(|arm| *arm > index && !doomed.contains(arm));
                spans.extend(self.arm_spans(part, later.map(|later| &self.outline[later])));
                continue;
            }
            if part.kind.is_step() {
                let rescue = part.link(Port::Else).filter(|link| gone(link) && !doomed.contains(&index));
                spans.extend(rescue.into_iter().flat_map(|link| [link.arrow, link.first]));
                continue;
            }
            let chain: Vec<Link> = self.outline.chain(index).collect();
            let survivor = chain.iter().position(|link| !gone(link));
            match (part.kind, survivor) {
                (Kind::Root, None) if part.is_written() => splices.extend(self.unwrite_root(index)),
                (Kind::Sequence, None) => spans.extend(self.whole(part)),
                (Kind::Arm, None) => emptied.extend(chain.first().map(|link| link.tail)),
                _ => {
                    for (number, link) in chain.iter().enumerate().filter(|(_, link)| gone(link)) {
                        // A sequence keeps its `=` and an arm its `{`. The new first step gives up its arrow instead.
                        let first = survivor.filter(|_| number == 0 && matches!(part.kind, Kind::Sequence | Kind::Arm));
                        spans.extend([first.map_or(link.arrow, |first| chain[first].arrow), link.first]);
                    }
                }
            }
        }
        splices.extend(self.erase(spans));
        // An arm of a block that goes needs nothing in its place.
        emptied.retain(|chain| !splices.iter().any(|erased| erased.span.range().contains(&chain.start)));
        emptied.sort();
        emptied.dedup_by(|inner, outer| inner.start < outer.end);
        splices.extend(emptied.into_iter().map(|chain| Splice::replace(chain, NOTHING)));
        splices
    }

    fn remove(&mut self, doomed: &HashSet<usize>) -> Result<(), Refusal> {
        let inside_doomed = |index: usize| doomed.contains(&index) || doomed.contains(&self.outline.node_of(index));
        let owners = self.outline.own().filter(|(index, _)| inside_doomed(*index));
        let tails =
            owners.filter_map(|(_, part)| part.link(Port::Next)).filter(|link| link.inline).map(|link| link.tail);
        let parked = self.park(tails);
        let ids: Vec<String> = doomed.iter().map(|&index| self.outline[index].id.clone()).collect();
        self.apply(parked.into_iter().collect())?;

        let doomed: Vec<usize> = ids.iter().filter_map(|id| self.outline.find(id)).collect();
        let mut spans = Vec::new();
        for &index in &doomed {
            let part = &self.outline[index];
            spans.extend(self.whole(part));
            // A declaration without parameters is written without parentheses.
            if let (Kind::Param, Some(task)) = (part.kind, part.parent)
                && self.outline.children(task).filter(|other| other.kind == Kind::Param).count() == 1
            {
                spans.extend(self.outline[task].body);
            }
        }
        self.apply(self.erase(spans))
    }
}
