//! A cluster's members, ordered so that it finds those it has left behind without measuring the rest.
//!
//! The cluster's odometer adds up how far its centre has travelled. A member that was `d` from the centre when
//! the odometer read `L` cannot be outside before it reads `L + R - d`. Members form a min-heap on that reading.

use std::hint::select_unpredictable;
use std::ops::Range;

use smallvec::SmallVec;

use crate::geometry::{Point, Radius, squared_distance};
use crate::layer::Record;
use crate::store::{Pages, Slot, Store};

/// A wide heap is shallow, and each level that a member sinks costs a cache miss.
const ARITY: usize = 8;

/// Packed, so that four fit beside the rest of a cluster in two cache lines.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Member {
    safe_until: f64,
    entry: Slot,
}

/// Each entry's index in its cluster's heap, by slot. Sifting writes these at random, so they are kept apart
/// from the records, which are too large to stay in the cache.
pub(crate) type Places = Pages<u32>;

#[derive(Clone, Default)]
pub(crate) struct Members {
    odometer: f64,
    heap: SmallVec<[Member; 4]>,
}

impl Members {
    pub fn len(&self) -> usize {
        self.heap.len()
    }

    /// The members' slots, in an order that must decide nothing.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Slot> {
        self.heap.iter().map(|member| member.entry)
    }

    pub fn contains(&self, entry: Slot, places: &Places) -> bool {
        self.heap.get(places[entry as usize] as usize).is_some_and(|member| member.entry == entry)
    }

    pub fn travel(&mut self, distance: f64) {
        // Rounded up, so that a long game cannot lose small steps.
        self.odometer = (self.odometer + distance).next_up();
    }

    /// Adds a member at this squared distance from the centre. The odometer must already include the centre's move.
    pub fn push(&mut self, entry: Slot, squared: f64, radius: Radius, places: &mut Places) {
        let member = Member { safe_until: safe_until(self.odometer, squared, radius), entry };
        self.heap.push(member);
        let last = self.heap.len() - 1;
        sift_up(&mut self.heap, last, member, places);
    }

    pub fn remove(&mut self, entry: Slot, places: &mut Places) {
        let place = places[entry as usize] as usize;
        self.heap.swap_remove(place);
        let Some(&moved) = self.heap.get(place) else { return };
        if place > 0 && moved.safe_until < self.heap[(place - 1) / ARITY].safe_until {
            sift_up(&mut self.heap, place, moved, places);
        } else {
            sift_down(&mut self.heap, place, moved, places);
        }
    }

    /// The farthest member that is outside the sphere about `centre`; of equals, the one of lowest id.
    pub fn farthest_outside(
        &mut self,
        centre: Point,
        radius: Radius,
        entries: &Store<Record>,
        places: &mut Places,
    ) -> Option<Slot> {
        let mut check = Check { entries, odometer: self.odometer, centre, radius, farthest: None };
        if self.heap[0].safe_until < self.odometer {
            check.subtree(&mut self.heap, 0, places);
        }
        check.farthest.map(|(_, entry)| entry)
    }
}

fn safe_until(odometer: f64, squared_distance: f64, radius: Radius) -> f64 {
    (odometer + (radius.length - squared_distance.sqrt())).next_down()
}

/// One measuring of the members that are due.
struct Check<'a> {
    entries: &'a Store<Record>,
    odometer: f64,
    centre: Point,
    radius: Radius,
    farthest: Option<(f64, Slot)>,
}

impl Check<'_> {
    /// Renews `place`, which is due, and the due members below it.
    ///
    /// The due members are the top of the heap. Renewing them bottom up restores its order in place, and since
    /// they are near the surface they seldom sink far. Recursion is no deeper than the heap.
    fn subtree(&mut self, heap: &mut [Member], place: usize, places: &mut Places) {
        for child in children(heap, place) {
            if heap[child].safe_until < self.odometer {
                self.subtree(heap, child, places);
            }
        }
        let (entry, entries) = (heap[place].entry, self.entries);
        let squared = squared_distance(entries[entry].position, self.centre);
        let beats = |(farthest, other): (f64, Slot)| (squared, entries[other].id) > (farthest, entries[entry].id);
        if squared > self.radius.inside && self.farthest.is_none_or(beats) {
            self.farthest = Some((squared, entry));
        }
        // The old reading still holds, and a renewal that fell below it by rounding would break the heap's order.
        let safe_until = safe_until(self.odometer, squared, self.radius).max(heap[place].safe_until);
        sift_down(heap, place, Member { safe_until, entry }, places);
    }
}

fn put(heap: &mut [Member], place: usize, member: Member, places: &mut Places) {
    heap[place] = member;
    places[member.entry as usize] = place as u32;
}

fn sift_up(heap: &mut [Member], mut place: usize, member: Member, places: &mut Places) {
    while place > 0 && member.safe_until < heap[(place - 1) / ARITY].safe_until {
        let parent = (place - 1) / ARITY;
        put(heap, place, heap[parent], places);
        place = parent;
    }
    put(heap, place, member, places);
}

fn sift_down(heap: &mut [Member], mut place: usize, member: Member, places: &mut Places) {
    loop {
        let (mut lowest, mut reading) = (place, member.safe_until);
        for child in children(heap, place) {
            // Which child is lowest is a coin toss, so a branch would be mispredicted at every level.
            lowest = select_unpredictable(heap[child].safe_until < reading, child, lowest);
            reading = select_unpredictable(heap[child].safe_until < reading, heap[child].safe_until, reading);
        }
        if lowest == place {
            return put(heap, place, member, places);
        }
        put(heap, place, heap[lowest], places);
        place = lowest;
    }
}

fn children(heap: &[Member], place: usize) -> Range<usize> {
    ARITY * place + 1..heap.len().min(ARITY * (place + 1) + 1)
}
