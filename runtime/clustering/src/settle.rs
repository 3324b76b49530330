//! One insert or removal, and the releases and merges that restore the rules after it.

use std::collections::VecDeque;

use crate::layer::{Layer, Record, Sphere};
use crate::nesting::{Merge, Witnesses, home};
use crate::store::Slot;
use crate::{Changes, ClusterId, EntryId};

/// Releases and placings raise the sum of `R² - d²` over all entries, so they cannot cycle. Merges may lower it.
const MERGE_LIMIT: usize = 100;

/// Clusters that wait for a check, lowest id first. There are seldom more than two.
#[derive(Clone, Default)]
struct Waiting(Vec<(u64, Slot)>);

impl Waiting {
    fn add(&mut self, id: u64, slot: Slot) {
        if self.0.is_empty() {
            self.0.push((id, slot));
        } else if let Err(place) = self.0.binary_search_by(|(other, _)| id.cmp(other)) {
            self.0.insert(place, (id, slot));
        }
    }

    fn lowest(&self) -> Option<Slot> {
        self.0.last().map(|&(_, slot)| slot)
    }

    fn drop_lowest(&mut self) {
        self.0.pop();
    }

    fn forget(&mut self, slot: Slot) {
        self.0.retain(|&(_, other)| other != slot);
    }
}

/// Working memory of one layer, kept between operations so that they need not allocate it.
#[derive(Clone, Default)]
pub(crate) struct Agenda {
    to_trim: Waiting,
    released: VecDeque<Slot>,
    to_nest: Waiting,
    witnesses: Witnesses,
}

pub(crate) struct Operation<'a> {
    pub layer: &'a mut Layer,
    pub agenda: &'a mut Agenda,
    pub next_cluster: &'a mut u64,
    pub changes: &'a mut Changes,
}

impl Operation<'_> {
    pub fn insert(mut self, record: Record) {
        self.changes.inserted.push(EntryId(record.id));
        let entry = self.layer.store(record);
        self.place(entry, true);
        self.settle();
    }

    pub fn remove(mut self, id: EntryId) {
        self.changes.removed.push(id);
        self.take_out(self.layer.entries.slot(id.0).expect("the caller found the entry in this layer"));
        self.layer.entries.remove(id.0);
        self.settle();
    }

    fn settle(&mut self) {
        let mut merges = 0;
        loop {
            if let Some(cluster) = self.agenda.to_trim.lowest() {
                self.trim(cluster);
            } else if let Some(entry) = self.agenda.released.pop_front() {
                self.place(entry, false);
            } else if let Some(cluster) = self.agenda.to_nest.lowest() {
                match self.agenda.witnesses.due_merge(self.layer, cluster) {
                    None => self.agenda.to_nest.drop_lowest(),
                    Some(_) if merges == MERGE_LIMIT => {
                        self.agenda.to_nest.0.clear();
                        self.changes.unsettled = true;
                    }
                    Some(merge) => {
                        merges += 1;
                        self.merge(merge);
                    }
                }
            } else {
                return;
            }
        }
    }

    fn place(&mut self, entry: Slot, may_pair: bool) {
        let position = self.layer.entries[entry].position;
        let cluster = if let Some(cluster) = home(self.layer, position, may_pair) {
            self.layer.join(cluster, entry);
            cluster
        } else {
            *self.next_cluster += 1;
            self.layer.create(*self.next_cluster - 1, position, &[entry])
        };
        self.touch(cluster);
    }

    /// `cluster` is the lowest in `to_trim`.
    fn trim(&mut self, cluster: Slot) {
        let Some(entry) = self.layer.farthest_outside(cluster) else {
            return self.agenda.to_trim.drop_lowest();
        };
        self.take_out(entry);
        self.agenda.released.push_back(entry);
        self.changes.releases += 1;
    }

    fn merge(&mut self, Merge { child, parent }: Merge) {
        let child = self.delete(child);
        self.layer.absorb(parent, &child);
        self.touch(parent);
        self.changes.merges += 1;
    }

    fn take_out(&mut self, entry: Slot) {
        let cluster = self.layer.entries[entry].cluster;
        if self.layer.clusters[cluster].members.len() == 1 {
            self.delete(cluster);
        } else {
            self.layer.leave(cluster, entry);
            self.touch(cluster);
        }
    }

    fn delete(&mut self, cluster: Slot) -> Sphere {
        self.agenda.to_trim.forget(cluster);
        self.agenda.to_nest.forget(cluster);
        let sphere = self.layer.delete(cluster);
        self.changes.deleted.push(ClusterId(sphere.id));
        sphere
    }

    fn touch(&mut self, cluster: Slot) {
        let id = self.layer.clusters[cluster].id;
        self.agenda.to_trim.add(id, cluster);
        self.agenda.to_nest.add(id, cluster);
        self.changes.touch(ClusterId(id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kind;
    use crate::geometry::Radius;

    /// No known input needs 100 merges, so this starts from a state that needs `count - 1`.
    fn settle_coincident_clusters(count: u64) -> (Changes, usize) {
        let (mut layer, mut changes) = (Layer::new(Kind::Victim, Radius::new(1.0)), Changes::default());
        let (agenda, next_cluster) = (&mut Agenda::default(), &mut { count });
        let mut operation = Operation { layer: &mut layer, agenda, next_cluster, changes: &mut changes };
        for id in 0..count {
            let entry = operation.layer.store(Record { id, ..Record::default() });
            let cluster = operation.layer.create(id, [0.0; 3], &[entry]);
            operation.touch(cluster);
        }
        operation.settle();
        (changes, layer.clusters.len())
    }

    #[test]
    fn an_operation_stops_after_a_hundred_merges_and_says_so() {
        let (changes, clusters) = settle_coincident_clusters(101);
        assert_eq!((changes.merges(), changes.settled(), clusters), (100, true, 1));
        let (changes, clusters) = settle_coincident_clusters(102);
        assert_eq!((changes.merges(), changes.settled(), clusters), (100, false, 2));
    }
}
