//! Selection and specification: who is near whom, and how alike they are.

use serde::{Deserialize, Serialize};

use crate::model::Definition;
use crate::nearest::Search;
use crate::random::Stream;
use crate::tree::{LEAF, Tree};

/// The characters as they were when a pass began, a row each, in id order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub positions: Vec<[f32; 2]>,
    pub traits: Vec<u8>,
    pub classes: Vec<u8>,
    pub streams: Vec<Stream>,
    pub ids: Vec<u64>,
}

impl Snapshot {
    #[inline(always)]
    pub fn traits(&self, row: u32, width: usize) -> &[u8] {
        &self.traits[row as usize * width..][..width]
    }
}

/// One character's view of one neighbour.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Link {
    pub row: u32,
    pub distance: f32,
    /// The weighted squared distance between their traits.
    pub squared: f32,
}

/// Everyone's neighbours, as last found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Survey {
    /// By row.
    pub ids: Vec<u64>,
    /// For each row, which list in `links` is its own. Lists are in the tree's order, in which they are found.
    pub places: Vec<u32>,
    pub links: Vec<Link>,
}

/// How many neighbours each of `characters` needs, for its list and for its class.
pub(crate) fn list_length(model: &Definition, characters: usize) -> usize {
    (model.settings.neighbours.max(model.settings.influencers) as usize).min(characters.saturating_sub(1))
}

impl Survey {
    pub fn list(&self, model: &Definition, row: u32) -> &[Link] {
        let length = list_length(model, self.ids.len());
        let list = &self.links[self.places[row as usize] as usize * length..][..length];
        &list[..length.min(model.settings.neighbours as usize)]
    }
}

/// Fills in the lists of the points from `first` on, which must start a leaf.
#[inline(always)]
pub(crate) fn link(model: &Definition, snapshot: &Snapshot, tree: &Tree, first: usize, links: &mut [Link]) {
    let (length, width) = (list_length(model, tree.points.len()), model.traits.len());
    if length == 0 {
        return;
    }
    let mut search = Search::new(length);
    for (leaf, lists) in (first / LEAF..).zip(links.chunks_mut(LEAF * length)) {
        search.run(tree, leaf as u32);
        for (lane, list) in lists.chunks_mut(length).enumerate() {
            let own = snapshot.traits(tree.points[leaf * LEAF + lane].row, width);
            for (nth, link) in list.iter_mut().enumerate() {
                let (distance, row) = search.found(lane, nth);
                *link = Link { row, distance, squared: model.pair_squared(own, snapshot.traits(row, width)) };
            }
        }
    }
}
