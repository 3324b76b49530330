//! Finds the nearest neighbours of all the points of one leaf at once, a point to each vector lane.

use std::array::from_fn;

use crate::settings::MAX_NEIGHBOURS;
use crate::tree::{Bounds, LEAF, Node, Point, Tree};

/// A distance and a row, packed so that comparing keys as floats orders by distance and then by row. A sorted
/// list is then kept with vector minima and maxima alone, with no branch to mispredict.
type Keys = [f64; LEAF];

/// Keeps a key for distance 0 from being subnormal, which a game's floating-point mode might flush.
const BIAS: u32 = 1 << 20;

#[inline(always)]
fn key(distance: f32, row: u32) -> f64 {
    f64::from_bits((u64::from(distance.to_bits() + BIAS) << 32) | u64::from(row))
}

#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

pub(crate) struct Search {
    x: [f32; LEAF],
    y: [f32; LEAF],
    rows: [u32; LEAF],
    wanted: usize,
    best: [Keys; MAX_NEIGHBOURS],
}

impl Search {
    /// `wanted` must be less than the number of points.
    #[inline(always)]
    pub fn new(wanted: usize) -> Self {
        Self { x: [0.0; LEAF], y: [0.0; LEAF], rows: [0; LEAF], wanted, best: [[0.0; LEAF]; MAX_NEIGHBOURS] }
    }

    /// The Manhattan distance and row of a point's `nth` nearest.
    #[inline(always)]
    pub fn found(&self, lane: usize, nth: usize) -> (f32, u32) {
        let bits = self.best[nth][lane].to_bits();
        (f32::from_bits((bits >> 32) as u32 - BIAS), bits as u32)
    }

    #[inline(always)]
    pub fn run(&mut self, tree: &Tree, leaf: u32) {
        if self.wanted == 0 {
            return;
        }
        // A node's depth is under 32, and the stack holds at most one node for each depth.
        let mut stack = [Node::default(); 32];
        let mut depth = 0;
        let mut node = tree.root();
        while let Some([left, right]) = node.children() {
            (node, stack[depth]) = if leaf < left.end { (left, right) } else { (right, left) };
            depth += 1;
        }
        let own = &tree.points[node.places(tree.points.len())];
        for lane in 0..LEAF {
            let point = own[lane.min(own.len() - 1)];
            [self.x[lane], self.y[lane]] = point.position();
            self.rows[lane] = point.row;
        }
        self.best[..self.wanted].fill([f64::MAX; LEAF]);
        for &point in own {
            let mut keys = self.keys(point);
            for (key, row) in keys.iter_mut().zip(self.rows) {
                *key = if row == point.row { f64::MAX } else { *key };
            }
            self.insert(keys);
        }
        while depth > 0 {
            depth -= 1;
            let node = stack[depth];
            if !self.improves(&self.lower_bounds(&tree.bounds[node.index as usize])) {
                continue;
            }
            if let Some([left, right]) = node.children() {
                let nearness = |child: Node| self.lower_bound(0, &tree.bounds[child.index as usize]);
                [stack[depth], stack[depth + 1]] =
                    if nearness(left) < nearness(right) { [right, left] } else { [left, right] };
                depth += 2;
            } else {
                for &point in &tree.points[node.places(tree.points.len())] {
                    self.insert(self.keys(point));
                }
            }
        }
    }

    #[inline(always)]
    fn keys(&self, point: Point) -> Keys {
        let [x, y] = point.position();
        from_fn(|lane| key((self.x[lane] - x).abs() + (self.y[lane] - y).abs(), point.row))
    }

    /// No point in the box has a lower key: rounding keeps the order of differences and of sums.
    #[inline(always)]
    fn lower_bound(&self, lane: usize, bounds: &Bounds) -> f64 {
        let gap = |at: f32, axis: usize| larger(larger(bounds.low[axis] - at, at - bounds.high[axis]), 0.0);
        key(gap(self.x[lane], 0) + gap(self.y[lane], 1), bounds.first_row)
    }

    #[inline(always)]
    fn lower_bounds(&self, bounds: &Bounds) -> Keys {
        let mut keys = [0.0; LEAF];
        for (lane, key) in keys.iter_mut().enumerate() {
            *key = self.lower_bound(lane, bounds);
        }
        keys
    }

    #[inline(always)]
    fn improves(&self, keys: &Keys) -> bool {
        keys.iter().zip(&self.best[self.wanted - 1]).fold(false, |any, (key, worst)| any | (key < worst))
    }

    #[inline(always)]
    fn insert(&mut self, mut keys: Keys) {
        for best in &mut self.best[..self.wanted] {
            let held = *best;
            for lane in 0..LEAF {
                best[lane] = if held[lane] < keys[lane] { held[lane] } else { keys[lane] };
                keys[lane] = if held[lane] > keys[lane] { held[lane] } else { keys[lane] };
            }
        }
    }
}
