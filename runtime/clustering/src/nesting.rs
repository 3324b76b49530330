//! Which cluster attracts a point most, and which clusters lie within others.

use std::cmp::Ordering;

use crate::geometry::Point;
use crate::grid::Site;
use crate::layer::Layer;
use crate::store::Slot;

/// The best site offered so far: the lowest score, then the most members, then the lowest id.
#[derive(Default)]
struct Best(Option<(f64, Site)>);

impl Best {
    fn offer(&mut self, layer: &Layer, site: &Site, score: f64) {
        let id = |site: &Site| layer.clusters[site.slot].id;
        let order = self.0.map_or(Ordering::Less, |(best, held)| {
            score.total_cmp(&best).then(held.count.cmp(&site.count)).then_with(|| id(site).cmp(&id(&held)))
        });
        if order.is_lt() {
            self.0 = Some((score, *site));
        }
    }

    fn slot(&self) -> Option<Slot> {
        self.0.map(|(_, site)| site.slot)
    }
}

/// The cluster that an entry at `position` joins, if any. Gravity is `n / d²`; its inverse is safe at `d = 0`.
pub(crate) fn home(layer: &Layer, position: Point, may_pair: bool) -> Option<Slot> {
    let radius = layer.radius;
    let mut best = Best::default();
    layer.grid.visit(position, radius.length + radius.margin, |site, squared| {
        if squared <= radius.inside {
            best.offer(layer, site, squared / f64::from(site.count));
        }
    });
    if may_pair && best.slot().is_none() {
        layer.grid.visit(position, 2.0 * radius.length + radius.margin, |site, squared| {
            if site.count == 1 && squared <= radius.pairing {
                best.offer(layer, site, squared);
            }
        });
    }
    best.slot()
}

pub(crate) struct Merge {
    pub child: Slot,
    pub parent: Slot,
}

/// For recent pairs of clusters, the member of one that was last found outside the other. It usually still is,
/// which spares a scan of a large cluster. Pairs may collide and slots go stale: each is only a guess.
#[derive(Clone)]
pub(crate) struct Witnesses([Option<Slot>; 256]);

impl Default for Witnesses {
    fn default() -> Self {
        Self([None; 256])
    }
}

impl Witnesses {
    /// The merge that `cluster` is due for: into its strongest parent, or else of its oldest child into it.
    pub fn due_merge(&mut self, layer: &Layer, cluster: Slot) -> Option<Merge> {
        let sphere = &layer.clusters[cluster];
        let own = Site { centre: sphere.centre(), count: sphere.members.len() as u32, slot: cluster };
        let (mut parent, mut child) = (Best::default(), None);
        // A child's centre is the mean of points inside its parent, so it is inside too.
        layer.grid.visit(own.centre, layer.radius.length + layer.radius.margin, |other, squared| {
            if other.slot == cluster {
                return;
            }
            if self.is_child(layer, &own, other) {
                parent.offer(layer, other, squared / f64::from(other.count));
            } else if self.is_child(layer, other, &own) {
                let found = (layer.clusters[other.slot].id, other.slot);
                child = Some(child.map_or(found, |oldest| found.min(oldest)));
            }
        });
        let upwards = parent.slot().map(|parent| Merge { child: cluster, parent });
        upwards.or(child.map(|(_, child)| Merge { child, parent: cluster }))
    }

    fn is_child(&mut self, layer: &Layer, child: &Site, parent: &Site) -> bool {
        if child.count > parent.count {
            return false;
        }
        let members = &layer.clusters[child.slot].members;
        let outside = |&entry: &Slot| !layer.radius.covers(parent.centre, layer.entries[entry].position);
        if child.count <= 8 {
            return !members.iter().any(|entry| outside(&entry));
        }
        let pair = (child.slot ^ parent.slot.rotate_left(12)).wrapping_mul(0x9E37_79B9);
        let witness = &mut self.0[(pair >> 24) as usize];
        *witness = witness
            .filter(|&entry| members.contains(entry, &layer.places))
            .filter(outside)
            .or_else(|| members.iter().find(outside));
        witness.is_none()
    }
}
