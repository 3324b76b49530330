//! A weighted pick among offers that come one by one.

use arrayvec::ArrayVec;

use crate::random;

/// Takes offers in any order of evaluators, so that a list is visited once for all that read it. Its sums run in source
/// order, so it holds up to `CAPACITY` offers, and asks again for those of an evaluator that did not all fit.
///
/// An evaluator is named by its index among the choice's `COUNT`, and a rank counts from 0.
pub struct Weighted<Pick, const COUNT: usize, const CAPACITY: usize> {
    entries: ArrayVec<Entry<Pick>, CAPACITY>,
    chains: [Chain; COUNT],
    picked: Option<Pick>,
    top_rank: i32,
    /// The evaluator that the sums have reached.
    turn: usize,
    best: f32,
    least: f32,
    sum: f32,
    mark: f32,
    phase: Phase,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Collect,
    Total,
    Cross,
    Done,
}

#[derive(Clone, Copy)]
struct Entry<Pick> {
    pick: Pick,
    score: f32,
    next: u32,
    running: bool,
}

/// One evaluator's entries, linked by their indexes plus 1.
#[derive(Clone, Copy, Default)]
struct Chain {
    first: u32,
    last: u32,
    rank: i32,
    spilt: bool,
}

impl<Pick, const COUNT: usize, const CAPACITY: usize> Default for Weighted<Pick, COUNT, CAPACITY> {
    #[inline(always)]
    fn default() -> Self {
        let (entries, chains, phase) = (ArrayVec::new(), [Chain::default(); COUNT], Phase::Collect);
        Self { entries, chains, picked: None, top_rank: 0, turn: 0, best: 0.0, least: 0.0, sum: 0.0, mark: 0.0, phase }
    }
}

impl<Pick: Copy, const COUNT: usize, const CAPACITY: usize> Weighted<Pick, COUNT, CAPACITY> {
    /// Whether an offer of up to this score could change the pick.
    #[inline(always)]
    pub fn wants(&self, index: i32, rank: i32, score: f32) -> bool {
        score > 0.0 && if self.phase == Phase::Collect { rank >= self.top_rank } else { index as usize == self.turn }
    }

    /// For an offer that it wants. `running` says whether that is the branch under way.
    #[inline]
    pub fn offer(&mut self, index: i32, rank: i32, score: f32, running: bool, pick: Pick) {
        let entry = Entry { pick, score, next: 0, running };
        if self.phase != Phase::Collect {
            return self.weigh(entry);
        }
        self.best = if rank > self.top_rank { score } else { self.best.max(score) };
        self.top_rank = rank;
        let chain = &mut self.chains[index as usize];
        chain.rank = rank;
        if self.entries.try_push(entry).is_err() {
            chain.spilt = true;
            return;
        }
        let held = self.entries.len() as u32;
        match chain.last.checked_sub(1) {
            None => chain.first = held,
            Some(last) => self.entries[last as usize].next = held,
        }
        chain.last = held;
    }

    /// Follows the offers. While it answers true, the same offers must be made again.
    pub fn again(&mut self, top: f32, random: &mut u64) -> bool {
        if self.phase == Phase::Collect {
            (self.least, self.phase) = (top * self.best, Phase::Total);
        } else {
            self.turn += 1;
        }
        loop {
            while let Some(&chain) = self.chains.get(self.turn).filter(|_| self.phase != Phase::Done) {
                if chain.rank == self.top_rank && chain.spilt {
                    return true;
                }
                let mut next = if chain.rank == self.top_rank { chain.first } else { 0 };
                while let Some(entry) = next.checked_sub(1).map(|at| self.entries[at as usize]) {
                    self.weigh(entry);
                    next = entry.next;
                }
                self.turn += 1;
            }
            if self.phase != Phase::Total || self.picked.is_none() {
                return false;
            }
            (self.mark, self.sum, self.turn, self.phase) = (random::draw(random) * self.sum, 0.0, 0, Phase::Cross);
        }
    }

    #[inline]
    pub fn picked_or(&self, none: Pick) -> Pick {
        self.picked.unwrap_or(none)
    }

    /// Takes the next candidate in source order.
    #[inline]
    fn weigh(&mut self, entry: Entry<Pick>) {
        if self.phase == Phase::Done || entry.score < self.least {
            return;
        }
        self.picked = Some(entry.pick);
        self.sum += entry.score;
        if if self.phase == Phase::Total { entry.running } else { self.sum > self.mark } {
            self.phase = Phase::Done;
        }
    }
}

#[test]
fn a_weighted_pick_is_the_same_with_or_without_room() {
    fn pick<const ROOM: usize>(mut seed: u64) -> (i32, u32) {
        let mut pool = Weighted::<(i32, u32), 3, ROOM>::default();
        loop {
            let records =
                (0..4).flat_map(|record| [(1, 1, 1.0, record), (0, 1, if record == 0 { 0.1 } else { 1.0 }, record)]);
            for (index, rank, score, record) in [(2, 0, 100.0, 0)].into_iter().chain(records) {
                if pool.wants(index, rank, score) {
                    pool.offer(index, rank, score, false, (index, record));
                }
            }
            if !pool.again(0.5, &mut seed) {
                return pool.picked_or((3, 0));
            }
        }
    }
    let candidates = [(0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (1, 3)];
    for seed in 0..50 {
        let expected = candidates[(random::peek(seed) * 7.0) as usize];
        assert_eq!([pick::<9>(seed), pick::<3>(seed)], [expected; 2]);
    }
}
