//! A cluster's members, ordered so that it finds those it has left behind without measuring the rest.
//!
//! The cluster's odometer adds up how far its centre has travelled. A member that was `d` from the centre when
//! the odometer read `L` cannot be outside before it reads `L + R - d`. Members form a min-heap on that reading.

use smallvec::SmallVec;

use crate::geometry::{Point, Radius, squared_distance};
use crate::layer::Record;
use crate::store::{Slot, Store};

/// Packed, so that four fit beside the rest of a cluster in two cache lines.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Member {
    safe_until: f64,
    entry: Slot,
}

/// Invariant: each member's record holds its place in `heap`.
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

    pub fn contains(&self, entry: Slot, entries: &Store<Record>) -> bool {
        self.heap.get(entries[entry].place as usize).is_some_and(|member| member.entry == entry)
    }

    pub fn travel(&mut self, distance: f64) {
        // Rounded up, so that a long game cannot lose small steps.
        self.odometer = (self.odometer + distance).next_up();
    }

    /// Adds a member. The odometer must already include the move to `centre`.
    pub fn push(&mut self, entry: Slot, centre: Point, radius: Radius, entries: &mut Store<Record>) {
        let squared = squared_distance(entries[entry].position, centre);
        let member = Member { safe_until: safe_until(self.odometer, squared, radius), entry };
        self.heap.push(member);
        let last = self.heap.len() - 1;
        sift_up(&mut self.heap, last, member, entries);
    }

    pub fn remove(&mut self, entry: Slot, entries: &mut Store<Record>) {
        let place = entries[entry].place as usize;
        self.heap.swap_remove(place);
        let Some(&moved) = self.heap.get(place) else { return };
        if place > 0 && moved.safe_until < self.heap[(place - 1) / 2].safe_until {
            sift_up(&mut self.heap, place, moved, entries);
        } else {
            sift_down(&mut self.heap, place, moved, entries);
        }
    }

    /// The farthest member that is outside the sphere about `centre`; of equals, the one of lowest id.
    pub fn farthest_outside(&mut self, centre: Point, radius: Radius, entries: &mut Store<Record>) -> Option<Slot> {
        let mut check = Check { odometer: self.odometer, centre, radius, farthest: None };
        check.subtree(&mut self.heap, 0, entries);
        check.farthest.map(|(_, entry)| entry)
    }
}

fn safe_until(odometer: f64, squared_distance: f64, radius: Radius) -> f64 {
    (odometer + (radius.length - squared_distance.sqrt())).next_down()
}

/// One measuring of the members that are due.
struct Check {
    odometer: f64,
    centre: Point,
    radius: Radius,
    farthest: Option<(f64, Slot)>,
}

impl Check {
    /// The due members are the top of the heap. Renewing them bottom up restores its order in place, and since
    /// they are near the surface they seldom sink far. Recursion is no deeper than the heap.
    fn subtree(&mut self, heap: &mut [Member], place: usize, entries: &mut Store<Record>) {
        let Some(&Member { entry, .. }) = heap.get(place).filter(|member| member.safe_until < self.odometer) else {
            return;
        };
        self.subtree(heap, 2 * place + 1, entries);
        self.subtree(heap, 2 * place + 2, entries);
        let squared = squared_distance(entries[entry].position, self.centre);
        let beats = |(farthest, other): (f64, Slot)| (squared, entries[other].id) > (farthest, entries[entry].id);
        if squared > self.radius.inside && self.farthest.is_none_or(beats) {
            self.farthest = Some((squared, entry));
        }
        // The old reading still holds, and a renewal that fell below it by rounding would break the heap's order.
        let safe_until = safe_until(self.odometer, squared, self.radius).max(heap[place].safe_until);
        sift_down(heap, place, Member { safe_until, entry }, entries);
    }
}

fn put(heap: &mut [Member], place: usize, member: Member, entries: &mut Store<Record>) {
    heap[place] = member;
    entries[member.entry].place = place as u32;
}

fn sift_up(heap: &mut [Member], mut place: usize, member: Member, entries: &mut Store<Record>) {
    while place > 0 && member.safe_until < heap[(place - 1) / 2].safe_until {
        let parent = (place - 1) / 2;
        put(heap, place, heap[parent], entries);
        place = parent;
    }
    put(heap, place, member, entries);
}

fn sift_down(heap: &mut [Member], mut place: usize, member: Member, entries: &mut Store<Record>) {
    while 2 * place + 1 < heap.len() {
        let left = 2 * place + 1;
        let child =
            left + usize::from(heap.get(left + 1).is_some_and(|right| right.safe_until < heap[left].safe_until));
        if heap[child].safe_until >= member.safe_until {
            break;
        }
        put(heap, place, heap[child], entries);
        place = child;
    }
    put(heap, place, member, entries);
}
