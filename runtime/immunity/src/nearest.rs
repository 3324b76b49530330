//! Finds the nearest neighbours of all the points of one leaf at once, a point to each vector lane.

use std::array::from_fn;

use fearless_simd::{f64x8, prelude::*};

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

#[repr(C, align(64))]
pub(crate) struct Search<S> {
    /// First, so that each list entry lies in one cache line.
    best: [Keys; MAX_NEIGHBOURS],
    simd: S,
    x: [f32; LEAF],
    y: [f32; LEAF],
    pub rows: [u32; LEAF],
    wanted: usize,
}

impl<S: Simd> Search<S> {
    /// `wanted` must be less than the number of points.
    #[inline(always)]
    pub fn new(simd: S, wanted: usize) -> Self {
        Self { simd, x: [0.0; LEAF], y: [0.0; LEAF], rows: [0; LEAF], wanted, best: [[0.0; LEAF]; MAX_NEIGHBOURS] }
    }

    /// The Manhattan distance and row of each point's `nth` nearest.
    #[inline(always)]
    pub fn found(&self, nth: usize) -> ([f32; LEAF], [u32; LEAF]) {
        let bits = |lane: usize| self.best[nth][lane].to_bits();
        (from_fn(|lane| f32::from_bits((bits(lane) >> 32) as u32 - BIAS)), from_fn(|lane| bits(lane) as u32))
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
        let mut sifted = [[0.0; LEAF]; LEAF];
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
                // Most points of a neighbouring leaf improve no list. They are sifted out without a branch.
                let mut count = 0;
                for &point in &tree.points[node.places(tree.points.len())] {
                    let keys = self.keys(point);
                    sifted[count % LEAF] = keys;
                    count += usize::from(self.improves(&keys));
                }
                for &keys in &sifted[..count] {
                    self.insert(keys);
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
    fn insert(&mut self, keys: Keys) {
        // Left to the compiler, the minimum becomes a masked store, which is slow on some processors.
        let mut keys: f64x8<S> = keys.simd_into(self.simd);
        for best in &mut self.best[..self.wanted] {
            let held: f64x8<S> = (*best).simd_into(self.simd);
            *best = held.min(keys).into();
            keys = held.max(keys);
        }
    }
}
