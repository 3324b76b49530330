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

/// Values reached by slot in constant time, and by id in order.
#[derive(Clone, Default)]
pub(crate) struct Store<T> {
    values: Pages<T>,
    free: Vec<Slot>,
    slots: BTreeMap<u64, Slot>,
}

impl<T: Default> Store<T> {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn insert(&mut self, id: u64, value: T) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.values.push(T::default());
            Slot::try_from(self.values.len() - 1).expect("memory runs out before slots do")
        });
        self[slot] = value;
        self.slots.insert(id, slot);
        slot
    }

    pub fn remove(&mut self, id: u64) -> T {
        let slot = self.slots.remove(&id).expect("only stored ids are removed");
        self.free.push(slot);
        std::mem::take(&mut self[slot])
    }

    pub fn slot(&self, id: u64) -> Option<Slot> {
        self.slots.get(&id).copied()
    }

    /// Every slot in use, by rising id.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = Slot> {
        self.slots.values().copied()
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
