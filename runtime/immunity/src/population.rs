//! Stores the characters densely, and finds them by id.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::random::Stream;
use crate::survey::Snapshot;

/// All that a character has, apart from its traits and its memory's traits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Antibody {
    pub id: u64,
    pub position: [f32; 2],
    pub stream: Stream,
    pub class: u8,
    pub memory_affinity: Option<f32>,
    /// Its row in the published survey, unless it was born since.
    pub listed: Option<u32>,
    /// Its row in the generation under way, unless it was born or given traits since.
    pub enrolled: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Population {
    pub width: usize,
    pub antibodies: Vec<Antibody>,
    pub traits: Vec<u8>,
    pub memories: Vec<f32>,
    #[serde(skip)]
    slots: FxHashMap<u64, u32>,
    /// Ids and slots in id order; emptied when someone comes or goes.
    #[serde(skip)]
    order: Vec<(u64, u32)>,
}

impl Population {
    pub fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    /// Rebuilds the lookup after loading, and says whether the ids are distinct.
    pub fn index(&mut self) -> bool {
        self.slots = self.antibodies.iter().map(|antibody| antibody.id).zip(0..).collect();
        self.slots.len() == self.antibodies.len()
    }

    pub fn slot(&self, id: u64) -> Result<usize, Error> {
        self.slots.get(&id).map(|&slot| slot as usize).ok_or(Error::UnknownId(id))
    }

    pub fn span(&self, slot: usize) -> std::ops::Range<usize> {
        slot * self.width..(slot + 1) * self.width
    }

    pub fn push(&mut self, antibody: Antibody, traits: &[u8]) {
        self.slots.insert(antibody.id, self.antibodies.len() as u32);
        self.antibodies.push(antibody);
        self.traits.extend(traits);
        self.memories.resize(self.traits.len(), 0.0);
        self.order.clear();
    }

    pub fn remove(&mut self, slot: usize) {
        let last = self.span(self.antibodies.len() - 1);
        self.slots.remove(&self.antibodies.swap_remove(slot).id);
        if let Some(moved) = self.antibodies.get(slot) {
            self.slots.insert(moved.id, slot as u32);
        }
        self.traits.copy_within(last.clone(), slot * self.width);
        self.memories.copy_within(last.clone(), slot * self.width);
        self.traits.truncate(last.start);
        self.memories.truncate(last.start);
        self.order.clear();
    }

    /// Copies everyone into `snapshot` in id order, and tells `mark` each one's row.
    pub fn snapshot(&mut self, snapshot: &mut Snapshot, mark: impl Fn(&mut Antibody, u32)) {
        if self.order.is_empty() {
            self.order.extend(self.antibodies.iter().map(|antibody| antibody.id).zip(0..));
            self.order.sort_unstable();
        }
        let Snapshot { positions, traits, classes, streams, ids } = snapshot;
        positions.clear();
        traits.clear();
        classes.clear();
        streams.clear();
        ids.clear();
        for (&(id, slot), row) in self.order.iter().zip(0..) {
            traits.extend_from_slice(&self.traits[self.span(slot as usize)]);
            let antibody = &mut self.antibodies[slot as usize];
            positions.push(antibody.position);
            classes.push(antibody.class);
            streams.push(antibody.stream);
            ids.push(id);
            mark(antibody, row);
        }
    }
}
