//! A cluster's members: a short list while they are few, and a heap once measuring them all would take too long.

use crate::geometry::{Heading, Point, Radius, squared_distance};
use crate::heap::{Heap, Places};
use crate::layer::Record;
use crate::store::{Slot, Store};

/// With this many in place, a stored cluster takes 64 bytes.
const FEW: usize = 7;

/// Most clusters are small, and keep nothing that their members' records can tell.
#[derive(Clone)]
pub(crate) enum Members {
    Few { len: u8, slots: [Slot; FEW] },
    Many(Box<Many>),
}

#[derive(Clone)]
pub(crate) struct Many {
    heap: Heap,
    headings: [i64; 3],
}

impl Default for Members {
    fn default() -> Self {
        Self::Few { len: 0, slots: [0; FEW] }
    }
}

impl Members {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Few { len, .. } => usize::from(*len),
            Self::Many(many) => many.heap.len(),
        }
    }

    /// The members' slots, in an order that must decide nothing.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Slot> {
        (0..self.len()).map(move |place| match self {
            Self::Few { slots, .. } => slots[place],
            Self::Many(many) => many.heap.entry(place),
        })
    }

    pub fn contains(&self, entry: Slot, places: &Places) -> bool {
        match self {
            Self::Few { .. } => self.iter().any(|member| member == entry),
            Self::Many(many) => many.heap.contains(entry, places),
        }
    }

    /// The sum of the members' headings.
    pub fn headings(&self, entries: &Store<Record>) -> [i64; 3] {
        match self {
            Self::Few { .. } => self.iter().fold([0; 3], |sum, entry| turned(sum, 1, entries[entry].heading)),
            Self::Many(many) => many.headings,
        }
    }

    /// Notes that the cluster's centre has moved.
    pub fn follow(&mut self, centre: Point, radius: Radius) {
        if let Self::Many(many) = self {
            many.heap.follow(centre, radius);
        }
    }

    pub fn push(&mut self, entry: Slot, centre: Point, radius: Radius, entries: &Store<Record>, places: &mut Places) {
        match self {
            Self::Few { len, slots } if usize::from(*len) < FEW => {
                slots[usize::from(*len)] = entry;
                *len += 1;
            }
            Self::Few { slots, .. } => {
                let mut many = Box::new(Many { heap: Heap::new(centre), headings: [0; 3] });
                slots.iter().chain([&entry]).for_each(|&entry| many.push(entry, &entries[entry], radius, places));
                *self = Self::Many(many);
            }
            Self::Many(many) => many.push(entry, &entries[entry], radius, places),
        }
    }

    pub fn remove(&mut self, entry: Slot, heading: Heading, places: &mut Places) {
        match self {
            Self::Few { len, slots } => {
                let place = slots.iter().position(|&member| member == entry).expect("only a member is removed");
                *len -= 1;
                slots[place] = slots[usize::from(*len)];
            }
            Self::Many(many) => {
                many.heap.remove(entry, places);
                many.headings = turned(many.headings, -1, heading);
            }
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
        let mut farthest: Option<(f64, Slot)> = None;
        let mut measure = |entry: Slot| {
            let Record { position, id, .. } = entries[entry];
            let squared = squared_distance(position, centre);
            let beats = |(held, other): (f64, Slot)| (squared, entries[other].id) > (held, id);
            if squared > radius.inside && farthest.is_none_or(beats) {
                farthest = Some((squared, entry));
            }
            position
        };
        match self {
            Self::Few { len, slots } => slots[..usize::from(*len)].iter().for_each(|&entry| _ = measure(entry)),
            Self::Many(many) => many.heap.measure_due(centre, radius, places, &mut measure),
        }
        farthest.map(|(_, entry)| entry)
    }
}

impl Many {
    fn push(&mut self, entry: Slot, record: &Record, radius: Radius, places: &mut Places) {
        self.heap.push(entry, record.position, radius, places);
        self.headings = turned(self.headings, 1, record.heading);
    }
}

fn turned(sum: [i64; 3], sign: i64, heading: Heading) -> [i64; 3] {
    [0, 1, 2].map(|axis| sum[axis] + sign * i64::from(heading[axis]))
}
