//! The entries and clusters of one kind, and the edits that keep their sums, heaps and grid in step.

use crate::geometry::{Heading, Point, Radius, add, mean_direction, sub};
use crate::grid::{Grid, Site};
use crate::heap::Places;
use crate::members::Members;
use crate::store::{Slot, Store};
use crate::{Cluster, ClusterId, EntryId, Kind};

/// An entry as it is stored.
#[derive(Clone, Default)]
pub(crate) struct Record {
    pub position: Point,
    pub cluster: Slot,
    pub id: u64,
    pub time: f64,
    pub heading: Heading,
}

/// A cluster as it is stored.
#[derive(Clone, Default)]
pub(crate) struct Sphere {
    pub id: u64,
    pub sum: Point,
    pub members: Members,
}

impl Sphere {
    #[inline]
    pub fn centre(&self) -> Point {
        mean(self.sum, self.members.len())
    }
}

fn mean(sum: Point, count: usize) -> Point {
    sum.map(|part| part / count as f64)
}

#[derive(Clone)]
pub(crate) struct Layer {
    pub kind: Kind,
    pub radius: Radius,
    pub entries: Store<Record>,
    pub places: Places,
    pub clusters: Store<Sphere>,
    pub grid: Grid,
}

impl Layer {
    pub fn new(kind: Kind, radius: Radius) -> Self {
        Self {
            kind,
            radius,
            entries: Store::default(),
            places: Places::default(),
            clusters: Store::default(),
            grid: Grid::new(radius),
        }
    }

    pub fn view(&self, cluster: Slot) -> Cluster {
        let sphere = &self.clusters[cluster];
        let count = sphere.members.len();
        let direction = mean_direction(sphere.members.headings(&self.entries), count);
        Cluster { id: ClusterId(sphere.id), kind: self.kind, centre: sphere.centre(), direction, count }
    }

    pub fn oldest(&self) -> Option<(EntryId, f64)> {
        self.entries.slots().next().map(|slot| (EntryId(self.entries[slot].id), self.entries[slot].time))
    }

    /// Stores an entry that has no cluster yet.
    pub fn store(&mut self, record: Record) -> Slot {
        let slot = self.entries.insert(record.id, record);
        if slot as usize == self.places.len() {
            self.places.push(0);
        }
        slot
    }

    /// Makes a cluster of entries that have none, and whose positions add up to `sum`.
    pub fn create(&mut self, id: u64, sum: Point, entries: &[Slot]) -> Slot {
        let centre = mean(sum, entries.len());
        let slot = self.clusters.insert(id, Sphere { id, sum, members: Members::default() });
        for &entry in entries {
            self.enrol(slot, centre, entry);
        }
        self.grid.insert(Site { centre, count: entries.len() as u32, slot });
        slot
    }

    pub fn join(&mut self, cluster: Slot, entry: Slot) {
        let sphere = &self.clusters[cluster];
        let (from, count) = (sphere.centre(), sphere.members.len() + 1);
        let centre = self.recentre(cluster, from, add(sphere.sum, self.entries[entry].position), count);
        self.enrol(cluster, centre, entry);
    }

    /// Takes an entry out of a cluster that has other members.
    pub fn leave(&mut self, cluster: Slot, entry: Slot) {
        let sphere = &mut self.clusters[cluster];
        let from = sphere.centre();
        let Record { position, heading, .. } = self.entries[entry];
        sphere.members.remove(entry, heading, &mut self.places);
        let count = sphere.members.len();
        // A lone member is its own centre, whatever rounding the sum has gathered.
        let lone = sphere.members.iter().next().filter(|_| count == 1);
        let sum = lone.map_or(sub(sphere.sum, position), |lone| self.entries[lone].position);
        self.recentre(cluster, from, sum, count);
    }

    pub fn delete(&mut self, cluster: Slot) -> Sphere {
        let sphere = self.clusters.remove(self.clusters[cluster].id);
        self.grid.remove(sphere.centre(), cluster);
        sphere
    }

    /// Gives `parent` the members of a deleted cluster.
    pub fn absorb(&mut self, parent: Slot, child: &Sphere) {
        let sphere = &self.clusters[parent];
        let count = sphere.members.len() + child.members.len();
        let centre = self.recentre(parent, sphere.centre(), add(sphere.sum, child.sum), count);
        for entry in child.members.iter() {
            self.enrol(parent, centre, entry);
        }
    }

    pub fn farthest_outside(&mut self, cluster: Slot) -> Option<Slot> {
        let sphere = &mut self.clusters[cluster];
        sphere.members.farthest_outside(sphere.centre(), self.radius, &self.entries, &mut self.places)
    }

    /// Gives the new centre.
    fn recentre(&mut self, cluster: Slot, from: Point, sum: Point, count: usize) -> Point {
        let centre = mean(sum, count);
        let sphere = &mut self.clusters[cluster];
        sphere.sum = sum;
        sphere.members.follow(centre, self.radius);
        self.grid.update(from, Site { centre, count: count as u32, slot: cluster });
        centre
    }

    fn enrol(&mut self, cluster: Slot, centre: Point, entry: Slot) {
        self.entries[entry].cluster = cluster;
        self.clusters[cluster].members.push(entry, centre, self.radius, &self.entries, &mut self.places);
    }
}
