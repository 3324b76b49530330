//! A cluster's members, ordered so that it finds those it has left behind without measuring the rest.
//!
//! An anchor follows the cluster's centre, and an odometer adds up how far the anchor has travelled. A member that
//! was `d` from the anchor when the odometer read `L` cannot be outside until the reading, plus the centre's distance
//! from the anchor, passes `L + R - d`. Members form a min-heap on that bound.

use std::hint::select_unpredictable;
use std::ops::Range;

use smallvec::SmallVec;

use crate::geometry::{Point, Radius, squared_distance};
use crate::layer::Record;
use crate::store::{Pages, Slot, Store};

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

#[derive(Clone, Default)]
pub(crate) struct Members {
    anchor: Point,
    odometer: f64,
    heap: SmallVec<[Member; 4]>,
}

impl Members {
    pub fn new(centre: Point) -> Self {
        Self { anchor: centre, ..Self::default() }
    }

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
        let reading = (self.odometer + squared_distance(self.anchor, centre).sqrt()).next_up();
        let mut farthest: Option<(f64, Slot)> = None;
        self.renew(0, reading, radius, places, &mut |entry| {
            let Record { position, id, .. } = entries[entry];
            let squared = squared_distance(position, centre);
            let beats = |(held, other): (f64, Slot)| (squared, entries[other].id) > (held, id);
            if squared > radius.inside && farthest.is_none_or(beats) {
                farthest = Some((squared, entry));
            }
            position
        });
        farthest.map(|(_, entry)| entry)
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
        let old = self.heap[place];
        if old.safe_until >= reading {
            return;
        }
        for child in children(&self.heap, place) {
            if self.heap[child].safe_until < reading {
                self.renew(child, reading, radius, places, measure);
            }
        }
        let safe_until = self.safe_until(measure(old.entry), radius);
        if safe_until > old.safe_until {
            sift_down(&mut self.heap, place, Member { safe_until, ..old }, places);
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
