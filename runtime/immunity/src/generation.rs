//! Runs a generation, or only its neighbour search, in pieces of any size.
//!
//! A pass reads only its snapshot and writes only its own buffers. That is why threads, frames and whatever the game
//! does meanwhile cannot change its result.

use fearless_simd::{Level, dispatch};

use crate::cloning::{self, BLOCK, Winner};
use crate::model::Definition;
use crate::survey::{self, Link, Snapshot, Survey, list_length};
use crate::tree::Tree;

/// Work is counted in points moved by a split of the tree. Finishing one character takes about as long as this many.
const CHARACTER_COST: u64 = 48;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pass {
    pub snapshot: Snapshot,
    /// The work allowed since the start. It alone decides how far the pass has come, so a save needs nothing else.
    pub allowed: u64,
    spent: u64,
    clones: bool,
    tree: Tree,
    finished: usize,
    links: Vec<Link>,
    /// In the tree's order, as are `memories`.
    pub winners: Vec<Winner>,
    pub memories: Vec<f32>,
}

/// The outputs for a run of characters that starts at a block.
struct Piece<'a> {
    first: usize,
    links: &'a mut [Link],
    winners: &'a mut [Winner],
    memories: &'a mut [f32],
}

impl Pass {
    /// Starts on the snapshot. Without `clones`, the pass only finds neighbours.
    pub fn start(&mut self, model: &Definition, clones: bool) {
        let count = self.snapshot.ids.len();
        (self.allowed, self.spent, self.finished, self.clones) = (0, 0, 0, clones);
        self.tree.start(self.snapshot.positions.iter().copied());
        self.links.resize(count * list_length(model, count), Link::default());
        self.winners.resize(count, Winner::default());
        self.memories.resize(if clones { count * model.traits.len() } else { 0 }, 0.0);
    }

    pub fn allow(&mut self, characters: usize) {
        self.allowed = self.allowed.saturating_add((characters as u64).saturating_mul(CHARACTER_COST));
    }

    /// Does the work allowed so far, and says whether that was all of it.
    pub fn work(&mut self, model: &Definition) -> bool {
        while self.spent < self.allowed {
            let Some(points) = self.tree.build_node() else { break };
            self.spent += points as u64;
        }
        let (count, first) = (self.snapshot.ids.len(), self.finished);
        let blocks = self.allowed.saturating_sub(self.spent).div_ceil(CHARACTER_COST * BLOCK as u64);
        let end = (first as u64 + blocks * BLOCK as u64).min(count as u64) as usize;
        let (length, width) = (list_length(model, count), if self.clones { model.traits.len() } else { 0 });
        let piece = Piece {
            first,
            links: &mut self.links[first * length..end * length],
            winners: &mut self.winners[first..end],
            memories: &mut self.memories[first * width..end * width],
        };
        piece.run(model, &self.snapshot, &self.tree);
        self.spent += (end - first) as u64 * CHARACTER_COST;
        self.finished = end;
        end == count
    }

    /// Hands the finished lists over, and takes the old ones' memory for the next pass.
    pub fn publish(&mut self, survey: &mut Survey) {
        std::mem::swap(&mut self.links, &mut survey.links);
        survey.ids.clone_from(&self.snapshot.ids);
        survey.places.resize(survey.ids.len(), 0);
        for (point, place) in self.tree.points.iter().zip(0..) {
            survey.places[point.row as usize] = place;
        }
    }
}

impl Piece<'_> {
    fn run(mut self, model: &Definition, snapshot: &Snapshot, tree: &Tree) {
        // Below this size, waking another thread costs more than it saves.
        #[cfg(feature = "rayon")]
        if self.winners.len() > 32 * BLOCK {
            let half = (self.winners.len() / 2).next_multiple_of(BLOCK);
            let (left, right) = self.split(half);
            rayon::join(|| left.run(model, snapshot, tree), || right.run(model, snapshot, tree));
            return;
        }
        let level = Level::new();
        while !self.winners.is_empty() {
            let block;
            (block, self) = self.split(BLOCK);
            let points = &tree.points[block.first..][..block.winners.len()];
            snapshot.warm(points, model.traits.len());
            dispatch!(level, simd => survey::link(simd, model, snapshot, tree, block.first, block.links));
            if !block.memories.is_empty() {
                dispatch!(level, simd => cloning::select(simd, model, snapshot, points, block.links, block.winners, block.memories));
            }
        }
    }

    fn split(self, characters: usize) -> (Self, Self) {
        let count = self.winners.len();
        let at = characters.min(count);
        let links = self.links.split_at_mut(self.links.len() / count * at);
        let memories = self.memories.split_at_mut(self.memories.len() / count * at);
        let winners = self.winners.split_at_mut(at);
        (
            Self { first: self.first, links: links.0, winners: winners.0, memories: memories.0 },
            Self { first: self.first + at, links: links.1, winners: winners.1, memories: memories.1 },
        )
    }
}
