//! Levels of detail: which agents are ticked in a frame.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use usgraph::__generated::time;

use crate::graph::Graph;

/// Ticks an entity's brains once in so many frames, rounded down to a power of two from 1 to 128.
///
/// No time is lost: timers cover all the frames since the last tick. An event, a task that is finished or a write to the
/// brain gets it a tick in the next frame.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct TickEvery(pub u32);

/// What one brain of such an entity is owed. It is apart from [`TickEvery`], so that inserting another loses nothing.
#[derive(Component, Clone)]
pub(crate) struct Pace<B: Graph> {
    micros: u64,
    woken: bool,
    /// The length of this frame's tick, if it has one.
    pub dt: Option<f32>,
    brain: PhantomData<B>,
}

impl<B: Graph> Pace<B> {
    pub fn wake(pace: Option<Mut<'_, Self>>) {
        if let Some(mut pace) = pace {
            pace.woken = true;
        }
    }
}

type Newcomers<B> = (With<B>, With<TickEvery>, Without<Pace<B>>);
type Turn<B> = (Entity, Option<&'static TickEvery>, &'static mut Pace<B>);

/// Keeps the paces of one graph's agents.
pub(crate) struct Pacer<B: Graph> {
    newcomers: QueryState<Entity, Newcomers<B>>,
    turns: QueryState<Turn<B>, With<B>>,
    frame: u32,
    /// Those who tick in this frame, in the order of the ticks' lengths.
    pub due: Vec<(f32, Entity)>,
}

impl<B: Graph> Pacer<B> {
    pub fn new(world: &mut World) -> Self {
        Self { newcomers: world.query_filtered(), turns: world.query_filtered(), frame: 0, due: Vec::new() }
    }

    /// Moves on by a frame, in which those that are `held` stand still.
    pub fn start_frame(&mut self, world: &mut World, dt: f32, held: impl Fn(Entity) -> bool) {
        // These have been paid what they were owed, and rejoin the crowd.
        for (_, agent) in self.due.drain(..) {
            if let Ok(mut agent) = world.get_entity_mut(agent)
                && !agent.contains::<TickEvery>()
            {
                agent.remove::<Pace<B>>();
            }
        }
        let new = Pace::<B> { micros: 0, woken: true, dt: None, brain: PhantomData };
        let newcomers: Vec<_> = self.newcomers.iter(world).map(|agent| (agent, new.clone())).collect();
        world.insert_batch(newcomers);

        self.frame = self.frame.wrapping_add(1);
        let (frame, micros) = (self.frame, time::tick_micros(dt));
        self.turns.iter_mut(world).for_each(|(agent, every, mut pace)| {
            let pace = pace.bypass_change_detection();
            pace.dt = None;
            if held(agent) {
                return;
            }
            pace.micros += micros;
            let interval = 1 << every.map_or(1, |it| it.0).clamp(1, 128).ilog2();
            if pace.woken || frame.wrapping_add(agent.index_u32()) & (interval - 1) == 0 {
                let owed = if pace.micros == micros { dt } else { time::seconds(pace.micros) };
                (pace.micros, pace.woken, pace.dt) = (0, false, Some(owed));
                self.due.push((owed, agent));
            }
        });
        self.due.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
}
