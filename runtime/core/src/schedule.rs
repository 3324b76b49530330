//! Levels of detail: which agents of a crowd are ticked in a frame.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use crate::{TickWith, time};

/// An agent's byte holds its interval less 1, and this bit if it has been woken.
const WOKEN: u8 = 0x80;
/// So many neighbours take their turns in the same frames, and so share the cache's lines.
const NEIGHBOURS: usize = 256;
/// A word of bytes that are all 1.
const EACH: u64 = u64::MAX / 0xFF;

/// Ticks each agent of a crowd at an interval of its own, so that those who matter least cost next to nothing.
///
/// No time is lost: an agent's `dt`, and its timers, cover all the frames since its last tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    paces: Vec<u8>,
    /// When each agent was last ticked. Times are in microseconds, and wrap.
    ticked: Vec<u64>,
    now: u64,
    frame: u8,
}

impl Schedule {
    /// For a crowd of this many agents, each of which is ticked in every frame.
    #[must_use]
    pub fn new(agents: usize) -> Self {
        let mut schedule = Self::default();
        schedule.resize(agents);
        schedule
    }

    /// Follows a crowd that has grown or shrunk at its end. New agents are ticked in every frame.
    pub fn resize(&mut self, agents: usize) {
        self.paces.resize(agents, 0);
        self.ticked.resize(agents, self.now);
    }

    /// Follows a crowd from which an agent has gone by `Vec::swap_remove`.
    ///
    /// # Panics
    /// If there is no such agent.
    pub fn swap_remove(&mut self, agent: usize) {
        self.paces.swap_remove(agent);
        self.ticked.swap_remove(agent);
    }

    /// Ticks an agent once in so many frames, rounded down to a power of two from 1 to 128.
    ///
    /// # Panics
    /// If there is no such agent.
    pub fn set_interval(&mut self, agent: usize, frames: u32) {
        self.paces[agent] = self.paces[agent] & WOKEN | ((1 << frames.clamp(1, 128).ilog2()) - 1) as u8;
    }

    /// Has an agent ticked in the next frame, whatever its interval, and gives its brain, to be sent an event.
    ///
    /// # Panics
    /// If there is no such agent.
    pub fn wake<'a, B>(&mut self, brains: &'a mut [B], agent: usize) -> &'a mut B {
        self.paces[agent] |= WOKEN;
        &mut brains[agent]
    }

    /// Moves on by a frame of `dt` seconds, ticks in lanes the agents whose turn it is, and says how many there were.
    /// It does not allocate.
    ///
    /// # Panics
    /// Unless there is a brain and a blackboard for each of its agents.
    pub fn tick<B: TickWith<G>, G: ?Sized>(
        &mut self,
        brains: &mut [B],
        blackboards: &mut [B::Blackboard],
        game: &mut G,
        dt: f32,
    ) -> usize {
        let agents = self.paces.len();
        assert!(
            [brains.len(), blackboards.len()] == [agents; 2],
            "a schedule needs a brain and a blackboard for each agent"
        );
        let micros = time::tick_micros(dt);
        (self.now, self.frame) = (self.now.wrapping_add(micros), self.frame.wrapping_add(1));
        let (mut due, mut count) = (ArrayVec::<u32, { 2 * NEIGHBOURS }>::new(), 0);
        for start in (0..agents).step_by(NEIGHBOURS) {
            let end = agents.min(start + NEIGHBOURS);
            self.find_due(start..end, &mut due);
            if due.len() >= NEIGHBOURS || end == agents {
                let time = |agent: usize| match self.now.wrapping_sub(self.ticked[agent]) {
                    owed if owed == micros => (dt, owed),
                    owed => (time::seconds(owed), owed),
                };
                B::tick_chosen(&due, brains, blackboards, game, time);
                count += due.len();
                for agent in due.drain(..).map(|agent| agent as usize) {
                    (self.ticked[agent], self.paces[agent]) = (self.now, self.paces[agent] & !WOKEN);
                }
            }
        }
        count
    }

    /// Looks at eight agents at a time.
    #[inline]
    fn find_due(&self, neighbours: core::ops::Range<usize>, due: &mut ArrayVec<u32, { 2 * NEIGHBOURS }>) {
        let first = neighbours.start;
        let phase = self.frame.wrapping_add((first / NEIGHBOURS) as u8) & !WOKEN;
        let (words, rest) = self.paces[neighbours].as_chunks::<8>();
        for (word, paces) in words.iter().map(|&bytes| u64::from_le_bytes(bytes)).enumerate() {
            // The sum carries into a byte's top bit unless the byte is 0.
            let waiting = (paces & (EACH * u64::from(phase))) + EACH * u64::from(!WOKEN);
            let mut found = (!waiting | paces) & (EACH * u64::from(WOKEN));
            while found != 0 {
                due.push((first + 8 * word) as u32 + found.trailing_zeros() / 8);
                found &= found - 1;
            }
        }
        let rest = (first + 8 * words.len()..).zip(rest).filter(|&(_, &pace)| pace & phase == 0 || pace & WOKEN != 0);
        due.extend(rest.map(|(agent, _)| agent as u32));
    }
}
