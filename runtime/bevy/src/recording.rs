//! Recording chosen agents.

use std::any::TypeId;
use std::time::Duration;

use bevy_app::{App, AppExit, Last};
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
use usgraph::record::Recorder;
use usgraph::record::glue::{Batch, Taping, Track};

use crate::graph::{Graph, Mind};
use crate::host::{Host, Rows};
use crate::jobs::{Changes, Tick};
use crate::pace::Pace;

/// How long a tick may wait in the recorder, by the wall's clock.
const FLUSH: Duration = Duration::from_millis(100);

/// While this resource is there, the ticks of every [`Recorded`] agent go to its recorder.
#[derive(Resource, Clone, Debug)]
pub struct Recording(pub Recorder);

/// Marks an agent for the [`Recording`]. The tools show it under the `Name` that it has at its first tick, or else its entity.
#[derive(Component, Debug, Default)]
pub struct Recorded {
    /// One for each of the entity's brains.
    tracks: Vec<(TypeId, Track)>,
}

/// A copy is another agent.
impl Clone for Recorded {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Recorded {
    fn track<B: Graph>(&mut self, to: Option<&Recording>, agent: Entity, name: Option<&Name>) -> Option<&mut Track> {
        self.tracks.retain(|it| to.is_some_and(|to| it.1.goes_to(&to.0)));
        let (to, brain) = (to?, TypeId::of::<B>());
        let place = self.tracks.iter().position(|it| it.0 == brain).unwrap_or_else(|| {
            self.tracks.push((brain, Track::new(&to.0, name.map_or_else(|| agent.to_string(), Name::to_string))));
            self.tracks.len() - 1
        });
        Some(&mut self.tracks[place].1)
    }
}

/// What ticking recorded agents takes.
pub(crate) type Taped<B> =
    (Query<'static, 'static, TapedAgent<B>>, Option<Res<'static, Recording>>, Local<'static, Batch>);
type TapedAgent<B> = (crate::jobs::Agents<B>, &'static mut Recorded, Option<&'static Name>, Option<&'static Pace<B>>);

impl<S> Tick<'_, S> {
    /// Ticks them one by one. Those that are `held` stand still.
    pub fn taped<B: Graph + Mind<S>>(
        &self,
        (mut query, recording, mut batch): (Query<'_, '_, TapedAgent<B>>, Option<Res<'_, Recording>>, Local<'_, Batch>),
        held: impl Fn(Entity) -> bool,
        changes: &mut Vec<Changes<B>>,
    ) {
        changes.resize_with(changes.len().max(1), Vec::new);
        let (&Self { entities, senses, dt }, changes) = (self, &mut changes[0]);
        for ((agent, mut brain, mut blackboard, sensed), mut recorded, name, pace) in
            query.iter_mut().filter(|it| !held(it.0.0))
        {
            let Some(dt) = pace.map_or(Some(dt), |pace| pace.dt) else { continue };
            let (brain, blackboard) = (brain.bypass_change_detection(), &mut *blackboard);
            B::forget(blackboard, |it| entities.contains_spawned(it));
            let (agents, sensed) = (&[agent], Rows::Table(std::slice::from_ref(sensed)));
            let host = &mut Host { agents, sensed, entities, changes, senses, visiting: Default::default() };
            match recorded.bypass_change_detection().track::<B>(recording.as_deref(), agent, name) {
                Some(track) => brain.tick_taped(Taping { track, batch: &mut batch }, blackboard, host, dt),
                None => B::tick_all(std::slice::from_mut(brain), std::slice::from_mut(blackboard), host, dt),
            }
        }
        batch.let_go();
    }
}

/// An agent's tracks, taken out of the world while its pass is ended.
pub(crate) struct Aside(Option<(Recorded, Option<Recording>, Entity, Option<Name>)>);

impl Aside {
    pub fn take(agent: &mut EntityWorldMut<'_>) -> Self {
        let recorded = agent.get_mut::<Recorded>().map(|mut it| std::mem::take(it.bypass_change_detection()));
        Self(recorded.map(|it| (it, agent.get_resource().cloned(), agent.id(), agent.get().cloned())))
    }

    pub fn track<B: Graph>(&mut self) -> Option<&mut Track> {
        let (recorded, to, agent, name) = self.0.as_mut()?;
        recorded.track::<B>(to.as_ref(), *agent, name.as_ref())
    }

    pub fn put_back(self, agent: &mut EntityWorldMut<'_>) {
        if let Some(((recorded, ..), mut home)) = self.0.zip(agent.get_mut::<Recorded>()) {
            *home.bypass_change_detection() = recorded;
        }
    }
}

/// One serves the plugins of all graphs.
#[derive(Resource, Default)]
struct Flushing {
    since: Duration,
    failing: bool,
}

pub(crate) fn build(app: &mut App) {
    if !app.world().contains_resource::<Flushing>() {
        app.init_resource::<Flushing>().add_systems(Last, flush);
    }
}

/// A paused game has no ticks that would do this.
fn flush(
    recording: Option<Res<'_, Recording>>,
    time: Option<Res<'_, Time<Real>>>,
    mut exits: MessageReader<'_, '_, AppExit>,
    mut flushing: ResMut<'_, Flushing>,
) {
    flushing.since += time.map_or(FLUSH, |time| time.delta());
    let exiting = exits.read().count() > 0;
    if let Some(recording) = recording.filter(|_| exiting || flushing.since >= FLUSH) {
        let result = recording.0.send_on(exiting);
        if let (Err(error), false) = (&result, flushing.failing) {
            log::error!("usgraph cannot write the recording: {error}");
        }
        *flushing = Flushing { since: Duration::ZERO, failing: result.is_err() };
    }
}

/// The recording half of a generated `Mind`.
#[doc(hidden)]
#[macro_export]
macro_rules! __taped_mind {
    ($host:ty) => {
        fn tick_taped(
            &mut self,
            taping: rt::record::glue::Taping<'_>,
            blackboard: &mut Blackboard,
            host: &mut $host,
            dt: f32,
        ) {
            rt::record::glue::Plays::tick_taped(self, taping, 0, blackboard, host, dt);
        }

        fn abort_taped(&mut self, taping: rt::record::glue::Taping<'_>, blackboard: &mut Blackboard, host: &mut $host) {
            rt::record::glue::Plays::abort_taped(self, taping, 0, blackboard, host);
        }
    };
}
