//! A large cluster's members, ordered so that it finds those it has left behind without measuring the rest.
//!
//! An anchor follows the cluster's centre, and an odometer adds up how far the anchor has travelled. A member that
//! was `d` from the anchor when the odometer read `L` cannot be outside until the reading, plus the centre's distance
//! from the anchor, passes `L + R - d`. Members form a min-heap on that bound.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::geometry::{Point, Radius, squared_distance};
use crate::store::{Pages, Slot};

/// A wide heap is shallow, and each level that a member sinks costs a cache miss.
const ARITY: usize = 8;

/// A cluster of `n` keeps its anchor until the centre is this many times `R / n` away. The centre of a large cluster
/// jitters in place, and counting every step would soon make deep members due.
const LEASH: f64 = 8.0;

/// Below this size a leash would be most of the sphere, so the anchor is the centre.
const LEASHED_FROM: usize = 128;

/// Packed, since most of a large cluster's memory is these.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Member {
    safe_until: f64,
    entry: Slot,
}

/// Each entry's index in its cluster's heap, by slot. Sifting writes these at random, so they are kept apart
/// from the records, which are too large to stay in the cache.
pub(crate) type Places = Pages<u32>;

#[derive(Clone)]
pub(crate) struct Heap {
    anchor: Point,
    odometer: f64,
    members: Vec<Member>,
}

impl Heap {
    pub fn new(centre: Point) -> Self {
        Self { anchor: centre, odometer: 0.0, members: Vec::with_capacity(2 * ARITY) }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn entry(&self, place: usize) -> Slot {
        self.members[place].entry
    }

    pub fn contains(&self, entry: Slot, places: &Places) -> bool {
        self.members.get(places[entry as usize] as usize).is_some_and(|member| member.entry == entry)
    }

    pub fn follow(&mut self, centre: Point, radius: Radius) {
        let drift = squared_distance(self.anchor, centre).sqrt();
        if self.len() < LEASHED_FROM || drift * self.len() as f64 > LEASH * radius.length {
            // Rounded up, so that a long game cannot lose small steps.
            self.odometer = (self.odometer + drift).next_up();
            self.anchor = centre;
        }
    }

    pub fn push(&mut self, entry: Slot, position: Point, radius: Radius, places: &mut Places) {
        let member = Member { safe_until: self.safe_until(position, radius), entry };
        self.members.push(member);
        let last = self.members.len() - 1;
        sift_up(&mut self.members, last, member, places);
    }

    pub fn remove(&mut self, entry: Slot, places: &mut Places) {
        let place = places[entry as usize] as usize;
        self.members.swap_remove(place);
        let Some(&moved) = self.members.get(place) else { return };
        if place > 0 && moved.safe_until < self.members[(place - 1) / ARITY].safe_until {
            sift_up(&mut self.members, place, moved, places);
        } else {
            sift_down(&mut self.members, place, moved, places);
        }
    }

    /// Measures each member that may be outside the sphere about `centre`. `measure` gives its position.
    pub fn measure_due(
        &mut self,
        centre: Point,
        radius: Radius,
        places: &mut Places,
        measure: &mut impl FnMut(Slot) -> Point,
    ) {
        let reading = (self.odometer + squared_distance(self.anchor, centre).sqrt()).next_up();
        self.renew(0, reading, radius, places, measure);
    }

    /// Measures each member at or below `place` that is due at `reading`, and renews its bound.
    ///
    /// Those are the top of the heap, so renewing them bottom up restores its order in place. Recursion is no
    /// deeper than the heap.
    fn renew(
        &mut self,
        place: usize,
        reading: f64,
        radius: Radius,
        places: &mut Places,
        measure: &mut impl FnMut(Slot) -> Point,
    ) {
        let old = self.members[place];
        if old.safe_until >= reading {
            return;
        }
        for child in children(&self.members, place) {
            if self.members[child].safe_until < reading {
                self.renew(child, reading, radius, places, measure);
            }
        }
        let safe_until = self.safe_until(measure(old.entry), radius);
        if safe_until > old.safe_until {
            sift_down(&mut self.members, place, Member { safe_until, ..old }, places);
        }
    }

    fn safe_until(&self, position: Point, radius: Radius) -> f64 {
        (self.odometer + (radius.length - squared_distance(position, self.anchor).sqrt())).next_down()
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
