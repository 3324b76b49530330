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
        let mut scan = |sites: &[Site], cell: Option<Cell>| {
            for site in sites {
                let squared = squared_distance(site.centre, point);
                // Two cells of one search may share a bucket.
                if squared <= reach * reach && cell.is_none_or(|cell| cell == self.cell(site.centre)) {
                    visitor(site, squared);
                }
            }
        };
        if cells > self.buckets.len() as f64 {
            return (0..self.buckets.len()).for_each(|bucket| scan(&self.buckets[bucket], None));
        }
        let (mut batch, mut filled) = ([(&[] as &[Site], low); 8], 0);
        for z in low[2]..high[2] + 1 {
            for y in low[1]..high[1] + 1 {
                for x in low[0]..high[0] + 1 {
                    batch[filled] = (&self.buckets[self.bucket([x, y, z])], [x, y, z]);
                    filled += 1;
                    if filled == batch.len() || [x, y, z] == high {
                        batch[..filled].iter().for_each(|(sites, _)| fetch(sites));
                        batch[..filled].iter().for_each(|&(sites, cell)| scan(sites, Some(cell)));
                        filled = 0;
                    }
                }
            }
        }
    }

    #[inline]
    fn cell(&self, point: Point) -> Cell {
        // The offset makes every valid coordinate positive, so that the cast rounds down. Its half puts the
        // plane through the origin, where flat levels lie, in the middle of a cell.
        point.map(|part| ((part * self.cells_per_unit + 1_048_576.5) as i32).clamp(0, 1 << 21))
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
