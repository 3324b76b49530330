//! The bookkeeping of `tick_all`: which agents of a block need a choice scored, and what was found for them.

use crate::lanes::BATCH;

/// How many agents are scored ahead of their ticks. It is large enough to fill lanes when a sixth of them is due.
pub const BLOCK: usize = 256;
/// A smaller crowd is ticked one by one.
pub const SMALLEST: usize = 32;
/// Fewer agents than this are scored one by one, which is then faster.
pub const FEWEST: usize = 3;

/// Picks that were found before an agent's tick, one a level. They hold until the tick changes something.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints([u8; Hints::LEVELS]);

impl Hints {
    pub const LEVELS: usize = 4;
    /// How many evaluators a choice may have.
    pub const EVALUATORS: usize = 254;
    pub const NONE: Self = Self([0; Self::LEVELS]);

    #[inline(always)]
    pub fn get(self, level: usize) -> Option<u32> {
        u32::from(self.0[level]).checked_sub(1)
    }

    #[inline(always)]
    pub fn set(&mut self, level: usize, index: u32) {
        self.0[level] = index as u8 + 1;
    }
}

/// Some of a block's agents, none twice. Its room lies elsewhere, so that its length can stay in a register.
pub struct Queue<'a> {
    agents: &'a mut [u8; BLOCK],
    len: usize,
}

impl<'a> Queue<'a> {
    #[inline(always)]
    pub fn new(agents: &'a mut [u8; BLOCK]) -> Self {
        Self { agents, len: 0 }
    }

    /// Without a branch. No agent is offered once all are in, so nothing is written over.
    #[inline(always)]
    pub fn push_if(&mut self, agent: u8, wanted: bool) {
        self.agents[self.len % BLOCK] = agent;
        self.len += usize::from(wanted);
    }

    /// Whether there is any batch.
    #[inline(always)]
    pub fn pays(&self) -> bool {
        self.len >= FEWEST
    }

    /// Columns' worth of agents, without a last few that would not pay for their vector.
    #[inline(always)]
    pub fn batches(&self) -> impl Iterator<Item = &[u8]> {
        self.agents[..self.len].chunks(BATCH).filter(|batch| batch.len() >= FEWEST)
    }
}
