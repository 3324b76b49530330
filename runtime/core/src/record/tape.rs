//! One recorded agent.

use alloc::string::String;
use core::cell::RefCell;
use core::marker::PhantomData;

use super::Recorder;
use super::format::{self, item};
use super::glue::{Plays, Recordable, Reel, Tap};
use super::recorder::Seat;
use crate::{Status, time};

/// A reader can take an agent up at a keyframe, and there is one at least this often.
const KEYFRAME_TICKS: u32 = 256;

/// Ticks one agent, and records it. `B` is the graph's `Brain`.
///
/// Whatever else the game does to the brain or the blackboard between ticks is noticed at the next.
#[derive(Debug)]
pub struct Tape<B> {
    recorder: Recorder,
    seat: Seat,
    agent: usize,
    name: String,
    reel: RefCell<Reel>,
    dt: u32,
    ticks: u64,
    micros: u64,
    until_keyframe: u32,
    brain: PhantomData<fn(B)>,
}

impl<B: Recordable> Tape<B> {
    pub(super) fn new(recorder: Recorder, seat: Seat, agent: usize, name: String) -> Self {
        let (reel, brain) = Default::default();
        Self { recorder, seat, agent, name, reel, dt: 0, ticks: 0, micros: 0, until_keyframe: 0, brain }
    }

    /// The brain's `tick_as`, with this tape's index.
    pub fn tick<G: ?Sized>(&mut self, brain: &mut B, blackboard: &mut B::Blackboard, game: &mut G, dt: f32) -> Status
    where
        B: Plays<G>,
    {
        if self.ticks > 0 {
            self.micros = self.micros.saturating_add(time::tick_micros(dt));
        }
        let left = self.begin(brain, blackboard, dt.to_bits());
        let tap = &mut Tap { game, reel: &mut self.reel, brain: PhantomData };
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
        brain.abort_tapped(self.agent, blackboard, &mut Tap { game, reel: &mut self.reel, brain: PhantomData });
        self.end(brain, blackboard, format::ABORTED, left);
    }

    /// Gives how many ticks will then be left until a keyframe. If the tick panics, the next is one.
    fn begin(&mut self, brain: &B, blackboard: &B::Blackboard, dt: u32) -> Option<u32> {
        self.reel.get_mut().bytes.clear();
        let left = core::mem::take(&mut self.until_keyframe).checked_sub(1).unwrap_or_else(|| self.keyframe());
        let reel = self.reel.get_mut();
        if core::mem::replace(&mut self.dt, dt) != dt {
            reel.bytes.push(item::DT);
            reel.bytes.extend_from_slice(&dt.to_le_bytes());
        }
        if format::differs(&reel.slots, brain.slot_words().as_ref()) {
            reel.bytes.push(item::BRAIN);
            slots(reel, brain);
        }
        reel.keys::<B>(item::KEYS, blackboard, true);
        reel.resting = false;
        (!brain.is_reloaded()).then_some(left)
    }

    #[cold]
    fn keyframe(&mut self) -> u32 {
        let reel = self.reel.get_mut();
        reel.bytes.push(item::KEYFRAME);
        for number in [self.seat.graph as u64, self.ticks, self.micros, self.name.len() as u64] {
            format::number(&mut reel.bytes, number);
        }
        reel.bytes.extend_from_slice(self.name.as_bytes());
        for (words, count) in [(&mut reel.slots, B::SLOTS.len()), (&mut reel.cells, B::CELLS.len())] {
            words.clear();
            words.resize(count, 0);
        }
        reel.lists.resize_with(B::LISTS.len(), Default::default);
        reel.lists.iter_mut().for_each(|list| list.clear());
        self.dt = 0;
        KEYFRAME_TICKS - 1
    }

    fn end(&mut self, brain: &B, blackboard: &B::Blackboard, outcome: u8, left: Option<u32>) {
        let Some(left) = left.filter(|_| !brain.is_reloaded()) else { return };
        let reel = self.reel.get_mut();
        if !reel.resting {
            reel.keys::<B>(item::KEYS, blackboard, true);
        }
        reel.bytes.extend_from_slice(&[item::END, outcome]);
        slots(reel, brain);
        if self.recorder.push(&mut self.seat, self.micros, &reel.bytes) {
            self.until_keyframe = left;
        }
    }
}

#[inline(never)]
fn slots<B: Recordable>(reel: &mut Reel, brain: &B) {
    format::changes(&mut reel.bytes, &mut reel.slots, brain.slot_words().as_ref(), |slot| B::SLOTS[slot]);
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
