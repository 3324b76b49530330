//! Deletes parts. A chain closes over a deleted step, and the steps after a deleted choice stay as loose nodes.

use std::collections::HashSet;

use super::Work;
use crate::Refusal;
use crate::outline::{Kind, Link, Port};

impl Work<'_> {
    pub(super) fn delete(&mut self, ids: &[String]) -> Result<(), Refusal> {
        let mut doomed = HashSet::new();
        for id in ids {
            doomed.insert(self.own(id)?);
        }
        doomed.retain(|&index| !matches!(self.outline[index].kind, Kind::Root | Kind::Graph));
        self.spread(&mut doomed);
        let owners: Vec<String> = doomed
            .iter()
            .map(|&index| &self.outline[index])
            .filter(|part| !part.kind.is_step())
            .map(|part| part.id.clone())
            .collect();
        self.cut_links(&doomed)?;
        // Only the ids of steps follow from chains, so these are still good.
        self.remove(&owners.iter().filter_map(|id| self.outline.find(id)).collect())
    }

    /// Adds what cannot be written without the doomed parts: a `do` of one, and a sequence with no step left.
    fn spread(&self, doomed: &mut HashSet<usize>) {
        loop {
            let count = doomed.len();
            for (index, part) in self.outline.own().rev() {
                let calls_doomed = part.link(Port::Calls).is_some_and(|link| doomed.contains(&link.target));
                let emptied =
                    part.kind == Kind::Sequence && self.outline.chain(index).all(|link| doomed.contains(&link.target));
                if calls_doomed || emptied {
                    doomed.insert(index);
                }
            }
            if doomed.len() == count {
                return;
            }
        }
    }

    /// Takes the doomed steps, and the links to doomed nodes, out of every chain.
    fn cut_links(&mut self, doomed: &HashSet<usize>) -> Result<(), Refusal> {
        let (mut spans, mut splices) = (Vec::new(), Vec::new());
        let gone = |link: &Link| doomed.contains(&link.target);
        for (index, part) in self.outline.own() {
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
                _ => {
                    for (number, link) in chain.iter().enumerate().filter(|(_, link)| gone(link)) {
                        // A sequence keeps its `=`, and its new first step gives up its arrow instead.
                        let first = survivor.filter(|_| number == 0 && part.kind == Kind::Sequence);
                        spans.extend([first.map_or(link.arrow, |first| chain[first].arrow), link.first]);
                    }
                }
            }
        }
        splices.extend(self.erase(spans));
        self.apply(splices)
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
            // A task without parameters is written without parentheses.
            if let (Kind::Param, Some(task)) = (part.kind, part.parent)
                && self.outline.children(task).count() == 1
            {
                spans.extend(self.outline[task].body);
            }
        }
        self.apply(self.erase(spans))
    }
}
