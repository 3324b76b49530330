//! One recorded agent.

use alloc::boxed::Box;
use core::marker::PhantomData;

use super::glue::{Batch, Plays, Recordable, Taping, Track};
use crate::Status;

/// Ticks one agent, and records it. `B` is the `Brain` of a graph or of a family.
///
/// Whatever else the game does to the brain or the blackboard between ticks is noticed at the next.
#[derive(Debug)]
pub struct Tape<B: Recordable> {
    agent: usize,
    track: Track,
    batch: Box<Batch>,
    brain: PhantomData<fn(B)>,
}

impl<B: Recordable> Tape<B> {
    pub(super) fn new(agent: usize, track: Track) -> Self {
        Self { agent, track, batch: Box::default(), brain: PhantomData }
    }

    /// The brain's `tick_as`, with this tape's index.
    pub fn tick<G: ?Sized>(&mut self, brain: &mut B, blackboard: &mut B::Blackboard, game: &mut G, dt: f32) -> Status
    where
        B: Plays<G>,
    {
        let taping = Taping { track: &mut self.track, batch: &mut self.batch };
        let status = brain.tick_taped(taping, self.agent, blackboard, game, dt);
        self.batch.send();
        status
    }

    /// The brain's `abort_as`, with this tape's index.
    pub fn abort<G: ?Sized>(&mut self, brain: &mut B, blackboard: &mut B::Blackboard, game: &mut G)
    where
        B: Plays<G>,
    {
        brain.abort_taped(Taping { track: &mut self.track, batch: &mut self.batch }, self.agent, blackboard, game);
        self.batch.send();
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
    let (mut batch, mut next) = (tapes.first_mut().map(|it| core::mem::take(&mut *it.batch)).unwrap_or_default(), 0);
    for &mut Tape { agent, ref mut track, .. } in &mut *tapes {
        assert!((next..brains.len()).contains(&agent), "the tapes' indexes must rise, and be within the crowd");
        if next < agent {
            B::tick_untaped(next, &mut brains[next..agent], &mut blackboards[next..agent], game, dt);
        }
        brains[agent].tick_taped(Taping { track, batch: &mut batch }, agent, &mut blackboards[agent], game, dt);
        next = agent + 1;
    }
    if let Some(first) = tapes.first_mut() {
        batch.let_go();
        *first.batch = batch;
    }
    B::tick_untaped(next, &mut brains[next..], &mut blackboards[next..], game, dt);
}
