//! Ending an agent's pass from outside.

use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ReadOnlySystemParam, SystemState};
#[cfg(feature = "record")]
use usgraph::record::glue::{Batch, Taping};

use crate::backlog::{Backlog, Waiting};
use crate::graph::{Graph, Mind};
use crate::host::{Change, Host, Rows};
use crate::jobs::Changes;
#[cfg(feature = "record")]
use crate::recording::Aside;

/// A command that ends an agent's pass: its tasks are aborted, cooldowns start, and every `finally` runs.
///
/// Queue it as `commands.entity(agent).queue(abort::<guard::Brain>)`.
pub fn abort<B: Graph>(mut agent: EntityWorldMut<'_>) {
    let (Some(&brain), Some(&blackboard)) = (agent.get::<B>(), agent.get::<B::Blackboard>()) else { return };
    let (id, mut changes) = (agent.id(), Vec::new());
    let mut ending = Ending {
        brain,
        blackboard,
        #[cfg(feature = "record")]
        tracks: Aside::take(&mut agent),
    };
    let end = agent.get_resource::<Aborter<B>>().map_or(end::<B, ()> as _, |aborter| aborter.0);
    agent.world_scope(|world| {
        end(world, id, &mut ending, &mut changes);
        for (_, change) in changes {
            if let Change::Once(call, ticket) = change {
                world.get_resource_or_init::<Backlog<B>>().push(id, Waiting { call, ticket, is_once: true });
            }
        }
    });
    #[cfg(feature = "record")]
    ending.tracks.put_back(&mut agent);
    agent.insert((ending.brain, ending.blackboard));
    if !agent.is_despawned() {
        Backlog::<B>::dismiss_all(&mut agent, |_| false);
    }
}

pub(crate) struct Ending<B: Graph> {
    brain: B,
    blackboard: B::Blackboard,
    #[cfg(feature = "record")]
    tracks: Aside,
}

impl<B: Graph> Ending<B> {
    fn end<S>(&mut self, host: &mut Host<'_, B, S>)
    where
        B: Mind<S>,
    {
        #[cfg(feature = "record")]
        if let Some(track) = self.tracks.track::<B>() {
            let taping = Taping { track, batch: &mut Batch::default() };
            return self.brain.abort_taped(taping, &mut self.blackboard, host);
        }
        self.brain.abort_pass(&mut self.blackboard, host);
    }
}

/// [`end`] with the senses of the graph's plugin, which a `finally` may ask.
#[derive(Resource)]
pub(crate) struct Aborter<B: Graph>(pub fn(&mut World, Entity, &mut Ending<B>, &mut Changes<B>));

/// Kept from one abort to the next.
#[derive(Resource)]
struct Access<P: ReadOnlySystemParam + 'static>(SystemState<(&'static Entities, P)>);

pub(crate) fn end<B, P>(world: &mut World, agent: Entity, ending: &mut Ending<B>, changes: &mut Changes<B>)
where
    B: Graph + for<'w, 's> Mind<P::Item<'w, 's>>,
    P: ReadOnlySystemParam + 'static,
{
    let mut access = world.remove_resource::<Access<P>>().unwrap_or_else(|| Access(SystemState::new(world)));
    if let Some(sensed) = world.get::<B::Sensed>(agent) {
        let (agents, sensed, visiting) = (&[agent], Rows::Table(std::slice::from_ref(sensed)), Default::default());
        match access.0.get(world) {
            Ok((entities, senses)) => {
                ending.end(&mut Host { agents, sensed, entities, changes, senses: &senses, visiting })
            }
            // The pass must end all the same, so `Sensed` answers.
            Err(_) => {
                let entities = world.entities();
                ending.end(&mut Host { agents, sensed, entities, changes, senses: &(), visiting });
            }
        }
    }
    world.insert_resource(access);
}
