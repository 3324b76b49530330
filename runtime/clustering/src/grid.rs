//! A spatial hash of cluster centres.
//!
//! The table grows by linear hashing, one bucket at a time: rehashing all of it at once would cost a frame.
//! Buckets hold the centres themselves, so a search touches no cluster that it does not choose.

use std::hint::black_box;

use crate::geometry::{Point, Radius, squared_distance};
use crate::store::{Pages, Slot};

/// A little over twice the reach of pairing, so that an insert searches at most two cells an axis.
const CELL_RADII: f64 = 4.001;
const SITES_PER_BUCKET: usize = 2;
/// The most cells that an insert searches.
const NARROW: usize = 8;
const SITES_IN_CACHE: usize = 4096;

/// What a search needs to know of a cluster.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub centre: Point,
    pub count: u32,
    pub slot: Slot,
}

type Cell = [i32; 3];

#[derive(Clone)]
pub(crate) struct Grid {
    cells_per_unit: f64,
    buckets: Pages<Vec<Site>>,
    sites: usize,
}

impl Grid {
    pub fn new(radius: Radius) -> Self {
        let mut buckets = Pages::default();
        buckets.push(Vec::new());
        Self { cells_per_unit: 1.0 / (CELL_RADII * radius.length), buckets, sites: 0 }
    }

    pub fn insert(&mut self, site: Site) {
        self.put(site);
        self.sites += 1;
        if self.sites > self.buckets.len() * SITES_PER_BUCKET {
            self.split();
        }
    }

    pub fn remove(&mut self, centre: Point, slot: Slot) {
        let (bucket, place) = self.find(centre, slot);
        self.buckets[bucket].swap_remove(place);
        self.sites -= 1;
    }

    /// Replaces the site of a cluster whose centre was at `from`.
    pub fn update(&mut self, from: Point, site: Site) {
        let (bucket, place) = self.find(from, site.slot);
        if self.cell(from) == self.cell(site.centre) {
            self.buckets[bucket][place] = site;
        } else {
            self.buckets[bucket].swap_remove(place);
            self.put(site);
        }
    }

    /// Visits each site within `reach` once, with its squared distance, in an order that must decide nothing.
    #[inline]
    pub fn visit(&self, point: Point, reach: f64, mut visitor: impl FnMut(&Site, f64)) {
        let (low, high) = (self.cell(point.map(|part| part - reach)), self.cell(point.map(|part| part + reach)));
        let cells: f64 = (0..3).map(|axis| f64::from(high[axis]) - f64::from(low[axis]) + 1.0).product();
        if cells > self.buckets.len() as f64 {
            return (0..self.buckets.len()).for_each(|bucket| scan(&self.buckets[bucket], point, reach, &mut visitor));
        }
        // Two cells of one search may share a bucket. A wide search tells by each site's own cell.
        if cells > NARROW as f64 {
            return each_cell(low, high, |cell| {
                scan(&self.buckets[self.bucket(cell)], point, reach, &mut |site, squared| {
                    if self.cell(site.centre) == cell {
                        visitor(site, squared);
                    }
                });
            });
        }
        let (mut found, mut count) = ([usize::MAX; NARROW], 0);
        each_cell(low, high, |cell| {
            let bucket = self.bucket(cell);
            if !found[..count].contains(&bucket) {
                found[count] = bucket;
                count += 1;
            }
        });
        if self.sites > SITES_IN_CACHE {
            found[..count].iter().for_each(|&bucket| fetch(&self.buckets[bucket]));
        }
        found[..count].iter().for_each(|&bucket| scan(&self.buckets[bucket], point, reach, &mut visitor));
    }

    #[inline]
    fn cell(&self, point: Point) -> Cell {
        // The offset makes every valid coordinate positive, so that the cast rounds down. Its half puts the
        // plane through the origin, where flat levels lie, in the middle of a cell.
        point.map(|part| (part * self.cells_per_unit + 1_048_576.5).clamp(0.0, 2_097_151.0) as i32)
    }

    #[inline]
    fn bucket(&self, cell: Cell) -> usize {
        let packed = (cell[0] as u64) ^ ((cell[1] as u64) << 21) ^ ((cell[2] as u64) << 42);
        let product = u128::from(packed) * 0x9E37_79B9_7F4A_7C15;
        let hash = (((product >> 64) as u64 ^ product as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32) as usize;
        let mask = self.buckets.len().next_power_of_two() - 1;
        if hash & mask < self.buckets.len() { hash & mask } else { hash & (mask >> 1) }
    }

    fn put(&mut self, site: Site) {
        let bucket = self.bucket(self.cell(site.centre));
        let sites = &mut self.buckets[bucket];
        if sites.len() == sites.capacity() {
            // Buckets are small and many: doubling would leave half of their memory unused.
            sites.reserve_exact(1 + sites.len() / 2);
        }
        sites.push(site);
    }

    fn find(&self, centre: Point, slot: Slot) -> (usize, usize) {
        let bucket = self.bucket(self.cell(centre));
        let place = self.buckets[bucket].iter().position(|site| site.slot == slot);
        (bucket, place.expect("every cluster has a site in the cell of its centre"))
    }

    /// Adds one bucket, and shares with it the sites of the bucket that stood in for it.
    fn split(&mut self) {
        let new = self.buckets.len();
        self.buckets.push(Vec::new());
        for site in std::mem::take(&mut self.buckets[new - (1 << new.ilog2())]) {
            self.put(site);
        }
    }
}

/// Reads across a bucket without branching on what it finds, so that the cache misses of a search overlap.
#[inline]
fn fetch(sites: &[Site]) {
    if let Some(last) = sites.len().checked_sub(1) {
        black_box([0, 1, 2, 3, 4].map(|step| sites[last * step / 4].count));
    }
}

#[inline]
fn each_cell(low: Cell, high: Cell, mut visitor: impl FnMut(Cell)) {
    for z in low[2]..high[2] + 1 {
        for y in low[1]..high[1] + 1 {
            for x in low[0]..high[0] + 1 {
                visitor([x, y, z]);
            }
        }
    }
}

/// Measures first and visits afterwards, since a branch on each distance would often be mispredicted.
#[inline]
fn scan(sites: &[Site], point: Point, reach: f64, visitor: &mut impl FnMut(&Site, f64)) {
    for chunk in sites.chunks(u64::BITS as usize) {
        let within = |site: &Site| u64::from(squared_distance(site.centre, point) <= reach * reach);
        let mut hits = chunk.iter().rev().fold(0, |hits, site| hits << 1 | within(site));
        while hits != 0 {
            let site = &chunk[hits.trailing_zeros() as usize];
            visitor(site, squared_distance(site.centre, point));
            hits &= hits - 1;
        }
    }
}
