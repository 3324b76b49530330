//! A k-d tree that is built a split at a time, so that building it can be spread over frames.
//!
//! Points that share a coordinate are split by row, which follows id order. So the tree stays balanced, and a
//! search can still skip most of it, when everyone stands on one spot.

use std::ops::Range;

/// Points in a leaf. Every leaf but the last is full.
pub(crate) const LEAF: usize = 8;

/// A position whose coordinates are stored so that they compare as integers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    ordered: [i32; 2],
    pub row: u32,
}

/// Maps a float's bits to an integer of the same order, and back.
#[inline(always)]
fn flip(bits: i32) -> i32 {
    bits ^ ((bits >> 31) & i32::MAX)
}

#[inline(always)]
fn coordinate(ordered: i32) -> f32 {
    f32::from_bits(flip(ordered) as u32)
}

impl Point {
    #[inline(always)]
    pub fn position(self) -> [f32; 2] {
        [coordinate(self.ordered[0]), coordinate(self.ordered[1])]
    }
}

/// The box around a node's points, and the lowest row among them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub low: [f32; 2],
    pub high: [f32; 2],
    pub first_row: u32,
}

/// A node and its leaves. The children of node `n` are `2n` and `2n + 1`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub index: u32,
    pub start: u32,
    pub end: u32,
}

impl Node {
    #[inline(always)]
    pub fn children(self) -> Option<[Self; 2]> {
        let Self { index, start, end } = self;
        let middle = (start + end) / 2;
        (middle > start).then_some([
            Self { index: 2 * index, start, end: middle },
            Self { index: 2 * index + 1, start: middle, end },
        ])
    }

    #[inline(always)]
    pub fn places(self, points: usize) -> Range<usize> {
        self.start as usize * LEAF..points.min(self.end as usize * LEAF)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub points: Vec<Point>,
    pub bounds: Vec<Bounds>,
    unbuilt: Vec<Node>,
}

impl Tree {
    pub fn start(&mut self, positions: impl Iterator<Item = [f32; 2]>) {
        self.points.clear();
        // Adding zero turns -0 into 0, which would otherwise sort apart.
        let ordered = |position: [f32; 2]| position.map(|value| flip((value + 0.0).to_bits() as i32));
        self.points.extend(positions.zip(0..).map(|(position, row)| Point { ordered: ordered(position), row }));
        let root = self.root();
        self.bounds.resize(2 * root.end.next_power_of_two() as usize, Bounds::default());
        self.unbuilt.clear();
        self.unbuilt.extend((root.end > 0).then_some(root));
    }

    #[inline(always)]
    pub fn root(&self) -> Node {
        Node { index: 1, start: 0, end: self.points.len().div_ceil(LEAF) as u32 }
    }

    /// Builds one more node and returns how many points it holds, or `None` once the tree is whole.
    #[inline(always)]
    pub fn build_node(&mut self) -> Option<usize> {
        let node = self.unbuilt.pop()?;
        let places = node.places(self.points.len());
        let points = &mut self.points[places];
        let (mut low, mut high, mut first_row) = ([i32::MAX; 2], [i32::MIN; 2], u32::MAX);
        for &Point { ordered: [x, y], row } in &*points {
            low = [low[0].min(x), low[1].min(y)];
            high = [high[0].max(x), high[1].max(y)];
            first_row = first_row.min(row);
        }
        let (low, high) = (low.map(coordinate), high.map(coordinate));
        self.bounds[node.index as usize] = Bounds { low, high, first_row };
        if let Some([left, right]) = node.children() {
            let middle = (left.end - left.start) as usize * LEAF;
            let key = |ordered: i32, row: u32| (i64::from(ordered) << 32) | i64::from(row);
            if high[0] - low[0] >= high[1] - low[1] {
                points.select_nth_unstable_by_key(middle, |point| key(point.ordered[0], point.row));
            } else {
                points.select_nth_unstable_by_key(middle, |point| key(point.ordered[1], point.row));
            }
            self.unbuilt.extend([right, left]);
        }
        Some(points.len())
    }
}
