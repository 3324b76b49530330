//! Storage that grows a page at a time, so that no insert pays for copying everything before it.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

const PAGE: usize = 256;

/// A list that only grows.
#[derive(Clone, Default)]
pub(crate) struct Pages<T> {
    pages: Vec<Box<[T; PAGE]>>,
    len: usize,
}

impl<T: Default> Pages<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, value: T) {
        let index = self.len;
        if index == self.pages.len() * PAGE {
            self.pages.push(Box::new(std::array::from_fn(|_| T::default())));
        }
        self[index] = value;
        self.len += 1;
    }
}

impl<T> Index<usize> for Pages<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T> IndexMut<usize> for Pages<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.pages[index / PAGE][index % PAGE]
    }
}

/// Where a [`Store`] keeps a value. Unlike ids, slots are reused and are not saved, so they never decide anything.
pub(crate) type Slot = u32;

const NO_SLOT: Slot = Slot::MAX;

/// Ids are mostly consecutive, so one node of the directory serves this many.
const RUN: u64 = 16;

/// Values reached by slot in constant time, and by id in order.
#[derive(Clone, Default)]
pub(crate) struct Store<T> {
    values: Pages<T>,
    free: Vec<Slot>,
    /// By `id / RUN`. No run is empty.
    directory: BTreeMap<u64, [Slot; RUN as usize]>,
}

impl<T: Default> Store<T> {
    pub fn len(&self) -> usize {
        self.values.len() - self.free.len()
    }

    pub fn insert(&mut self, id: u64, value: T) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| {
            assert!(self.values.len() < NO_SLOT as usize, "memory runs out before slots do");
            self.values.push(T::default());
            self.values.len() as Slot - 1
        });
        self[slot] = value;
        let run = match self.directory.last_entry().filter(|last| *last.key() == id / RUN) {
            Some(last) => last.into_mut(),
            None => self.directory.entry(id / RUN).or_insert([NO_SLOT; RUN as usize]),
        };
        run[(id % RUN) as usize] = slot;
        slot
    }

    pub fn remove(&mut self, id: u64) -> T {
        let run = self.directory.get_mut(&(id / RUN)).expect("only stored ids are removed");
        let slot = std::mem::replace(&mut run[(id % RUN) as usize], NO_SLOT);
        if run.iter().all(|&slot| slot == NO_SLOT) {
            self.directory.remove(&(id / RUN));
        }
        self.free.push(slot);
        std::mem::take(&mut self[slot])
    }

    pub fn slot(&self, id: u64) -> Option<Slot> {
        Some(self.directory.get(&(id / RUN))?[(id % RUN) as usize]).filter(|&slot| slot != NO_SLOT)
    }

    /// Every slot in use, by rising id.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = Slot> {
        let mut used = self.directory.values().flatten().copied().filter(|&slot| slot != NO_SLOT);
        (0..self.len()).map(move |_| used.next().expect("the directory lists every value"))
    }
}

impl<T> Index<Slot> for Store<T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        &self.values[slot as usize]
    }
}

impl<T> IndexMut<Slot> for Store<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.values[slot as usize]
    }
}
