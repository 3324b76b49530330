//! Selection and specification: who is near whom, and how alike they are.

use fearless_simd::Simd;
use serde::{Deserialize, Serialize};

use crate::model::{Definition, MAX_TRAITS};
use crate::nearest::Search;
use crate::random::Stream;
use crate::tree::{LEAF, Point, Tree};

/// The characters as they were when a pass began, a row each, in id order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub positions: Vec<[f32; 2]>,
    pub traits: Vec<u8>,
    pub classes: Vec<u8>,
    pub streams: Vec<Stream>,
    pub ids: Vec<u64>,
}

/// The traits of a lane of characters, four to a word, so that it takes few loads to collect them.
type Words = [[u32; LEAF]; MAX_TRAITS / 4];

impl Snapshot {
    /// Reads the points' rows in one short loop, in which the cache misses overlap, ahead of their real use.
    pub fn warm(&self, points: &[Point], width: usize) {
        for point in points {
            let row = point.row as usize;
            std::hint::black_box((self.traits[row * width], self.classes[row], self.streams[row]));
        }
    }

    #[inline(always)]
    fn gather(&self, rows: &[u32; LEAF], width: usize, words: &mut Words) {
        for (start, words) in (0..width).step_by(4).zip(words) {
            for (word, &row) in words.iter_mut().zip(rows) {
                let rest = &self.traits[row as usize * width + start..];
                *word = match rest.first_chunk() {
                    Some(bytes) => u32::from_le_bytes(*bytes),
                    None => last_word(rest),
                };
            }
        }
    }

    #[inline(always)]
    pub fn traits(&self, row: u32, width: usize) -> &[u8] {
        &self.traits[row as usize * width..][..width]
    }
}

#[cold]
fn last_word(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte))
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
pub(crate) fn link(
    simd: impl Simd,
    model: &Definition,
    snapshot: &Snapshot,
    tree: &Tree,
    first: usize,
    links: &mut [Link],
) {
    let (length, width) = (list_length(model, tree.points.len()), model.traits.len());
    if length == 0 {
        return;
    }
    let mut search = Search::new(simd, length);
    let mut own = [[0; LEAF]; MAX_TRAITS / 4];
    let mut others = own;
    for (leaf, lists) in (first / LEAF..).zip(links.chunks_mut(LEAF * length)) {
        search.run(tree, leaf as u32);
        snapshot.gather(&search.rows, width, &mut own);
        for nth in 0..length {
            let (distances, rows) = search.found(nth);
            snapshot.gather(&rows, width, &mut others);
            // The same sum as `Definition::pair_squared`, for a lane of pairs.
            let mut squared = [0.0; LEAF];
            for (index, weight) in (0..MAX_TRAITS).zip(&model.weights) {
                let value = |words: &Words, lane: usize| ((words[index / 4][lane] >> (index % 4 * 8)) & 0xFF) as i32;
                for (lane, sum) in squared.iter_mut().enumerate() {
                    let difference = (value(&own, lane) - value(&others, lane)) as f32;
                    *sum += weight * (difference * difference);
                }
            }
            for (lane, link) in (0..LEAF).zip(lists[nth..].iter_mut().step_by(length)) {
                *link = Link { row: rows[lane], distance: distances[lane], squared: squared[lane] };
            }
        }
    }
}
