//! The bookkeeping of a crowd's tick: which agents of a block need a choice surveyed, and in what order they go.

pub use arrayvec::ArrayVec;

use crate::lanes::{self, BATCH, Columns};

/// A smaller crowd is ticked one by one.
pub const SMALLEST: usize = 32;
/// Fewer agents than this are scored one by one, which is then faster.
const FEWEST: usize = 3;

/// How many groups `tick_grouped` tells apart.
const GROUPS: usize = 32;

/// How many of a block's agents can be copied to the stack, given the bytes of one.
pub const fn room(block: usize, bytes: usize) -> usize {
    match 32768 / bytes {
        ..8 => 8,
        fitting if fitting < block => fitting,
        _ => block,
    }
}

/// The agents of a block, chained by a small number. Unlike a counting sort's, no address here waits for an earlier store.
pub struct Groups {
    /// Each group's first place, and the place after each. 256 ends a chain.
    firsts: [u16; GROUPS],
    next: [u16; 256],
}

impl Groups {
    /// Groups the places in `keys`, of which there are at most 256, by their key modulo the number of groups.
    #[inline(always)]
    pub fn of(keys: impl DoubleEndedIterator<Item = usize> + ExactSizeIterator) -> Self {
        let mut groups = Self { firsts: [256; GROUPS], next: [0; 256] };
        for (place, key) in keys.enumerate().rev() {
            groups.next[place % 256] = core::mem::replace(&mut groups.firsts[key % GROUPS], place as u16);
        }
        groups
    }

    /// The places of each group that has one, in order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.firsts.iter().filter(|&&first| first < 256).map(move |&first| {
            let mut at = usize::from(first);
            core::iter::from_fn(move || {
                let next = usize::from(*self.next.get(at)?);
                Some(core::mem::replace(&mut at, next))
            })
        })
    }
}

/// Some of a block's agents, each with the choice that it awaits, of which there can be `CHOICES`.
pub struct Queue<const BLOCK: usize, const CHOICES: usize> {
    /// The choice, above a byte for the agent.
    entries: [u32; BLOCK],
    len: usize,
    /// The present batch, and the end of the agents that await its choice.
    start: usize,
    stop: usize,
    group_end: usize,
}

impl<const BLOCK: usize, const CHOICES: usize> Default for Queue<BLOCK, CHOICES> {
    #[inline(always)]
    fn default() -> Self {
        Self { entries: [0; BLOCK], len: 0, start: 0, stop: 0, group_end: 0 }
    }
}

impl<const BLOCK: usize, const CHOICES: usize> Queue<BLOCK, CHOICES> {
    /// Adds the agent unless `choice` is 0, without a branch. The caller keeps the count, in a register.
    #[inline(always)]
    pub fn add(&mut self, count: usize, agent: usize, choice: i32) -> usize {
        self.entries[count % BLOCK] = if CHOICES > 1 { (choice as u32) << 8 } else { 0 } | agent as u32;
        count + usize::from(choice != 0)
    }

    #[inline(always)]
    pub fn close(&mut self, count: usize) {
        self.len = count;
    }

    /// Moves on to the next agents that await one choice, if any are left that pay for a vector.
    #[inline]
    pub fn next_batch(&mut self) -> bool {
        while self.stop < self.len {
            self.start = self.stop;
            if self.start == self.group_end {
                self.group_end = if CHOICES > 1 { self.gather_group() } else { self.len };
            }
            self.stop = self.group_end.min(self.start + BATCH);
            if self.size() >= FEWEST {
                return true;
            }
        }
        false
    }

    /// That of the batch, where there can be several.
    #[inline(always)]
    pub fn choice(&self) -> i32 {
        (self.entries[self.start % BLOCK] >> 8) as i32
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        (self.stop - self.start).min(BATCH)
    }

    #[inline(always)]
    pub fn agent(&self, lane: usize) -> usize {
        usize::from(self.entries[(self.start + lane) % BLOCK] as u8) % BLOCK
    }

    /// Puts each agent's `row` into columns. With `NEIGHBOURS`, a batch that lies side by side is read in vectors.
    #[inline(always)]
    pub fn gather<const ROWS: usize, const NEIGHBOURS: bool, B, K>(
        &self,
        brains: &[B],
        blackboards: &[K],
        row: impl Fn(&B, &K) -> [u32; ROWS],
    ) -> Columns<ROWS> {
        if NEIGHBOURS
            && let Some(first) = self.first_of_neighbours()
            && let Some(brains) = brains[first..].first_chunk::<BATCH>()
            && let Some(blackboards) = blackboards[first..].first_chunk::<BATCH>()
        {
            return lanes::widest(
                #[inline(always)]
                move || {
                    let mut columns = Columns::default();
                    for lane in 0..BATCH {
                        columns.put(lane, row(&brains[lane], &blackboards[lane]));
                    }
                    columns
                },
            );
        }
        let mut columns = Columns::default();
        for lane in 0..self.size() {
            columns.put(lane, row(&brains[self.agent(lane)], &blackboards[self.agent(lane)]));
        }
        columns
    }

    /// The first agent, if the batch is full and each of its agents follows the last.
    #[inline(always)]
    fn first_of_neighbours(&self) -> Option<usize> {
        let entries = self.entries.get(self.start..self.stop)?.first_chunk::<BATCH>()?;
        let gaps = entries.iter().zip(entries[0]..).fold(0, |gaps, (entry, wanted)| gaps | (entry ^ wanted));
        (gaps == 0).then(|| self.agent(0))
    }

    /// Brings all that await the same choice as the first to the front, and says where they end.
    fn gather_group(&mut self) -> usize {
        let (wanted, mut end) = (self.choice() as u32, self.start);
        for at in self.start..self.len {
            let entry = self.entries[at % BLOCK];
            self.entries.swap(at % BLOCK, end % BLOCK);
            end += usize::from(entry >> 8 == wanted);
        }
        end
    }
}

#[test]
fn groups_come_by_key_and_keep_their_members_in_order() {
    let groups = Groups::of((0..256).map(|place| if place % 255 == 0 { 3 + GROUPS } else { place % 2 * 7 }));
    let found: std::vec::Vec<std::vec::Vec<usize>> = groups.iter().map(Iterator::collect).collect();
    assert_eq!(found, [(2..255).step_by(2).collect(), std::vec![0, 255], (1..255).step_by(2).collect()]);
}

#[test]
fn a_queue_gives_each_choice_its_agents_in_batches_that_pay() {
    let mut queue = Queue::<128, 3>::default();
    let choice_of = |agent: usize| if agent == 8 { 9 } else { [0, 5, 7][agent % 3] };
    let count = (0..128).fold(0, |count, agent| queue.add(count, agent, choice_of(agent)));
    queue.close(count);
    let mut batches = std::vec::Vec::new();
    while queue.next_batch() {
        assert!((0..queue.size()).all(|lane| choice_of(queue.agent(lane)) == queue.choice()));
        batches.push((queue.choice(), queue.size()));
    }
    batches.sort_unstable();
    assert_eq!(batches, [(5, 11), (5, 32), (7, 9), (7, 32)]);
}

#[test]
fn a_batch_is_gathered_alike_whether_or_not_its_agents_are_neighbours() {
    let keys: [u32; 128] = core::array::from_fn(|agent| 1000 + agent as u32);
    let mut queue = Queue::<128, 1>::default();
    let count = (0..128).fold(0, |count, agent| queue.add(count, agent, i32::from(agent != 40)));
    queue.close(count);
    let mut firsts = std::vec::Vec::new();
    while queue.next_batch() {
        let columns = queue.gather::<1, true, _, _>(&[(); 128], &keys, |(), &key| [key]);
        assert!((0..queue.size()).all(|lane| columns[0][lane] == keys[queue.agent(lane)]));
        firsts.push(queue.first_of_neighbours());
    }
    assert_eq!(firsts, [Some(0), None, Some(65), None]);
}
