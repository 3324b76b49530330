//! Questions about the clusters. None but `members` allocates.

use smallvec::SmallVec;

use crate::geometry::{Point, dot, mean_direction, point, sub};
use crate::layer::Layer;
use crate::store::Slot;
use crate::{Cluster, ClusterId, Clustering, Entry, EntryId, Error, Kind};

impl Clustering {
    /// The clusters of one kind, by rising id.
    pub fn clusters(&self, kind: Kind) -> impl ExactSizeIterator<Item = Cluster> {
        let layer = self.layer(kind);
        layer.clusters.slots().map(|slot| layer.view(slot))
    }

    /// The cluster with this id, unless it has gone.
    pub fn cluster(&self, id: ClusterId) -> Option<Cluster> {
        self.layers.iter().find_map(|layer| Some(layer.view(layer.clusters.slot(id.0)?)))
    }

    /// The cluster that holds an entry, unless the entry has gone.
    pub fn cluster_of(&self, id: EntryId) -> Option<Cluster> {
        self.layers.iter().find_map(|layer| Some(layer.view(layer.entries[layer.entries.slot(id.0)?].cluster)))
    }

    /// A cluster's members, by rising id, unless it has gone.
    pub fn members(&self, id: ClusterId) -> Option<Vec<EntryId>> {
        self.layers.iter().find_map(|layer| {
            let members = &layer.clusters[layer.clusters.slot(id.0)?].members;
            let mut ids: Vec<_> = members.iter().map(|slot| EntryId(layer.entries[slot].id)).collect();
            ids.sort_unstable();
            Some(ids)
        })
    }

    /// An entry, with its direction normalised, unless it has gone.
    pub fn entry(&self, id: EntryId) -> Option<Entry> {
        self.layers.iter().find_map(|layer| {
            let record = &layer.entries[layer.entries.slot(id.0)?];
            Some(Entry::new(layer.kind, record.position).facing(mean_direction(record.heading.map(i64::from), 1)))
        })
    }

    /// How many entries of one kind there are.
    pub fn entry_count(&self, kind: Kind) -> usize {
        self.layer(kind).entries.len()
    }

    /// How deadly a point is, from 0 to 1, ready to be a factor: the members of the largest cluster that covers
    /// it, over [`full_danger`](crate::Settings::full_danger).
    ///
    /// # Errors
    /// If the position is out of range.
    pub fn danger<S: Into<f64>>(&self, kind: Kind, position: impl Into<[S; 3]>) -> Result<f32, Error> {
        let (layer, mut most) = (self.layer(kind), 0);
        let reach = layer.radius.length + layer.radius.margin;
        layer.grid.visit(self.check_position(point(position))?, reach, |site, squared| {
            if squared <= layer.radius.inside {
                most = site.count.max(most);
            }
        });
        Ok((most as f32 / self.settings.full_danger as f32).min(1.0))
    }

    /// The clusters whose centres are within `distance`, nearest first; of equals, the lowest id first.
    ///
    /// It searches once for every 32 clusters that you take. To go through thousands, use [`Self::clusters`].
    ///
    /// # Errors
    /// If the position is out of range, or the distance is negative or NaN.
    pub fn near<S: Into<f64>>(
        &self,
        kind: Kind,
        position: impl Into<[S; 3]>,
        distance: f64,
    ) -> Result<impl Iterator<Item = Cluster>, Error> {
        let position = self.check_position(point(position))?;
        if distance.is_nan() || distance < 0.0 {
            return Err(Error::OutOfRange { name: "the distance", value: distance, expected: "0 or more" });
        }
        Ok(Near { layer: self.layer(kind), position, distance, batch: SmallVec::new(), taken: None })
    }

    /// What it costs to travel a straight segment: the length of each piece times its cost. Open ground costs 1,
    /// and where clusters of victims overlap, the highest cost applies.
    ///
    /// # Errors
    /// If an end is out of range.
    pub fn segment_cost<S: Into<f64>>(&self, from: impl Into<[S; 3]>, to: impl Into<[S; 3]>) -> Result<f64, Error> {
        let (from, to) = (self.check_position(point(from))?, self.check_position(point(to))?);
        let length = dot(sub(to, from), sub(to, from)).sqrt();
        if length == 0.0 {
            return Ok(0.0);
        }
        let heading = sub(to, from).map(|part| part / length);
        // Short legs keep each search local. Among very few clusters, looking at them all is quicker.
        let clusters = self.layer(Kind::Victim).clusters.len() as f64;
        let short = 2.0 * self.settings.radius;
        let leg = if clusters * clusters * short < length { length } else { short };
        let (mut travelled, mut total) = (0.0, 0.0);
        while travelled < length {
            let (cost, until) = self.piece(from, heading, travelled, length.min(travelled + leg));
            total += (until - travelled) * cost;
            travelled = until;
        }
        Ok(total)
    }

    /// The cost at distance `start` along a ray, and the distance, at most `end`, up to which it holds.
    fn piece(&self, from: Point, heading: Point, start: f64, end: f64) -> (f64, f64) {
        let layer = self.layer(Kind::Victim);
        let radius = layer.radius.length;
        let middle = [0, 1, 2].map(|axis| from[axis] + heading[axis] * (start + end) / 2.0);
        let (mut cost, mut until) = (1.0_f64, end);
        layer.grid.visit(middle, (end - start) / 2.0 + radius + layer.radius.margin, |site, _| {
            let offset = sub(site.centre, from);
            let along = dot(offset, heading);
            let across = sub(offset, heading.map(|part| part * along));
            let squared_half_chord = radius * radius - dot(across, across);
            if squared_half_chord <= 0.0 {
                return;
            }
            let (enters, leaves) = (along - squared_half_chord.sqrt(), along + squared_half_chord.sqrt());
            if enters > start {
                until = until.min(enters);
            } else if leaves > start {
                until = until.min(leaves);
                cost = cost.max(self.settings.cost(site.count as usize));
            }
        });
        (cost, until)
    }
}

const BATCH: usize = 32;

/// Sorts without allocating: each search keeps only the nearest few beyond those already given out.
struct Near<'a> {
    layer: &'a Layer,
    position: Point,
    distance: f64,
    /// Squared distance, id and slot, rising.
    batch: SmallVec<[(f64, u64, Slot); BATCH]>,
    /// How many of the batch are given out; none before the first search.
    taken: Option<usize>,
}

impl Near<'_> {
    fn search(&mut self) {
        let (layer, after) = (self.layer, self.batch.last().copied());
        self.batch.clear();
        layer.grid.visit(self.position, self.distance + layer.radius.margin, |site, squared| {
            let bound = self.batch.get(BATCH - 1).map_or(self.distance * self.distance, |last| last.0);
            if squared > bound || after.is_some_and(|after| squared < after.0) {
                return;
            }
            let found = (squared, layer.clusters[site.slot].id, site.slot);
            let place = self.batch.partition_point(|other| *other < found);
            if place < BATCH && after.is_none_or(|after| after < found) {
                self.batch.truncate(BATCH - 1);
                self.batch.insert(place, found);
            }
        });
    }
}

impl Iterator for Near<'_> {
    type Item = Cluster;

    fn next(&mut self) -> Option<Cluster> {
        if self.taken.is_none_or(|taken| taken == BATCH) {
            self.search();
            self.taken = Some(0);
        }
        let taken = self.taken.as_mut()?;
        let &(_, _, slot) = self.batch.get(*taken)?;
        *taken += 1;
        Some(self.layer.view(slot))
    }

    /// Counting needs no order, so one search does it.
    fn count(self) -> usize {
        let mut count = self.batch.len() - self.taken.unwrap_or(0);
        if self.taken.is_none() || self.batch.len() == BATCH {
            self.layer.grid.visit(self.position, self.distance + self.layer.radius.margin, |site, squared| {
                let beyond = |last: &(f64, u64, Slot)| *last < (squared, self.layer.clusters[site.slot].id, site.slot);
                count += usize::from(squared <= self.distance * self.distance && self.batch.last().is_none_or(beyond));
            });
        }
        count
    }
}
