//! One recorded agent.

use alloc::string::String;
use core::cell::RefCell;

use super::Recorder;
use super::format::{self, item};
use super::glue::{Plays, Recordable, Reel, Tap, Words};
use super::recorder::Seat;
use crate::{Status, time};

/// A reader can take an agent up at a keyframe, and there is one at least this often.
const KEYFRAME_TICKS: u32 = 256;

/// Ticks one agent, and records it. `B` is the graph's `Brain`.
///
/// Whatever else the game does to the brain or the blackboard between ticks is noticed at the next.
#[derive(Debug)]
pub struct Tape<B: Recordable> {
    recorder: Recorder,
    seat: Seat,
    agent: usize,
    name: String,
    reel: RefCell<Reel<B>>,
    dt: u32,
    /// The latest length of a tick, also in microseconds.
    step: (f32, u64),
    ticks: u64,
    micros: u64,
    until_keyframe: u32,
}

impl<B: Recordable> Tape<B> {
    pub(super) fn new(recorder: Recorder, seat: Seat, agent: usize, name: String) -> Self {
        let reel = RefCell::new(Reel::new());
        Self { recorder, seat, agent, name, reel, dt: 0, step: (0.0, 0), ticks: 0, micros: 0, until_keyframe: 0 }
    }

    /// The brain's `tick_as`, with this tape's index.
    pub fn tick<G: ?Sized>(&mut self, brain: &mut B, blackboard: &mut B::Blackboard, game: &mut G, dt: f32) -> Status
    where
        B: Plays<G>,
    {
        if dt != self.step.0 {
            self.step = (dt, time::tick_micros(dt));
        }
        if self.ticks > 0 {
            self.micros = self.micros.saturating_add(self.step.1);
        }
        let left = self.begin(brain, blackboard, dt.to_bits());
        let tap = &mut Tap { game, reel: &mut self.reel };
        let status = brain.tick_tapped(self.agent, blackboard, tap, dt);
        self.end(brain, blackboard, status as u8, left);
        self.ticks += 1;
        status
    }

    /// The brain's `abort_as`, with this tape's index.
    pub fn abort<G: ?Sized>(&mut self, brain: &mut B, blackboard: &mut B::Blackboard, game: &mut G)
    where
        B: Plays<G>,
    {
        let left = self.begin(brain, blackboard, self.dt);
        brain.abort_tapped(self.agent, blackboard, &mut Tap { game, reel: &mut self.reel });
        self.end(brain, blackboard, format::ABORTED, left);
    }

    /// Gives how many ticks will then be left until a keyframe. If the tick panics, the next is one.
    #[inline]
    fn begin(&mut self, brain: &B, blackboard: &B::Blackboard, dt: u32) -> Option<u32> {
        self.reel.get_mut().bytes.used = 0;
        let left = core::mem::take(&mut self.until_keyframe).checked_sub(1).unwrap_or_else(|| self.keyframe());
        let reel = self.reel.get_mut();
        if core::mem::replace(&mut self.dt, dt) != dt {
            reel.bytes.add(&[item::DT]);
            reel.bytes.add(&dt.to_le_bytes());
        }
        if format::differs(reel.slots.as_ref(), brain.slot_words().as_ref()) {
            reel.bytes.add(&[item::BRAIN]);
            reel.all_slots(brain);
        }
        reel.all_keys(item::KEYS, blackboard);
        reel.resting = false;
        (!brain.is_reloaded()).then_some(left)
    }

    #[cold]
    fn keyframe(&mut self) -> u32 {
        let reel = self.reel.get_mut();
        reel.bytes.add(&[item::KEYFRAME]);
        for number in [self.seat.graph as u64, self.ticks, self.micros, self.name.len() as u64] {
            reel.bytes.number(number);
        }
        reel.bytes.add(self.name.as_bytes());
        (reel.slots, reel.cells) = (Words::ZERO, Words::ZERO);
        reel.lists.iter_mut().for_each(|list| list.clear());
        self.dt = 0;
        KEYFRAME_TICKS - 1
    }

    #[inline]
    fn end(&mut self, brain: &B, blackboard: &B::Blackboard, outcome: u8, left: Option<u32>) {
        let Some(left) = left.filter(|_| !brain.is_reloaded()) else { return };
        let reel = self.reel.get_mut();
        if !reel.resting {
            reel.all_keys(item::KEYS, blackboard);
        }
        reel.bytes.add(&[item::END, outcome]);
        reel.all_slots(brain);
        if self.recorder.push(&mut self.seat, self.micros, &reel.bytes) {
            self.until_keyframe = left;
        }
    }
}

/// A graph's `tick_all`, for a crowd of which some or all agents have a tape. The others keep their vector lanes.
///
/// # Panics
/// If there are not as many blackboards as brains, or the tapes' indexes do not rise or are outside the crowd.
pub fn tick_all<B: Plays<G>, G: ?Sized>(
    tapes: &mut [Tape<B>],
    brains: &mut [B],
    blackboards: &mut [B::Blackboard],
    game: &mut G,
    dt: f32,
) {
    assert!(brains.len() == blackboards.len(), "tick_all needs one blackboard for each brain");
    let mut next = 0;
    for tape in tapes {
        let agent = tape.agent;
        assert!((next..brains.len()).contains(&agent), "the tapes' indexes must rise, and be within the crowd");
        if next < agent {
            B::tick_untapped(next, &mut brains[next..agent], &mut blackboards[next..agent], game, dt);
        }
        tape.tick(&mut brains[agent], &mut blackboards[agent], game, dt);
        next = agent + 1;
    }
    B::tick_untapped(next, &mut brains[next..], &mut blackboards[next..], game, dt);
}
