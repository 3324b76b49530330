//! A graph's events, sent as Bevy's own are.

use bevy_app::App;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_ecs::world::DeferredWorld;

use crate::graph::Graph;
use crate::pace::Pace;
use crate::plugin::{AiSystems, Ticking};

/// An event of a graph on its way to one agent. `event.to(agent)` makes it.
///
/// Trigger it, and the brain has it at once. Write it as a message, and it is triggered before the next tick.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sent<E: Send + Sync + 'static> {
    /// An entity without the graph's brain ignores it.
    #[event_target]
    pub agent: Entity,
    /// A type of the graph's module `events`.
    pub event: E,
}

/// A type of a graph's module `events`.
pub trait GraphEvent: Copy + Send + Sync + 'static {
    /// Whose it is.
    type Brain: Graph;

    /// Makes the brain's own call.
    fn send(self, brain: &mut Self::Brain);
}

/// For generated code, since the type may gain fields.
pub fn sent<E: GraphEvent>(agent: Entity, event: E) -> Sent<E> {
    Sent { agent, event }
}

/// Makes both ways of sending work.
pub fn add_event<E: GraphEvent>(app: &mut App, schedule: InternedScheduleLabel) {
    app.add_message::<Sent<E>>().add_observer(|sent: On<'_, '_, Sent<E>>, mut world: DeferredWorld<'_>| {
        if let Some(mut brain) = world.get_mut::<E::Brain>(sent.agent) {
            sent.event.send(brain.bypass_change_detection());
            Pace::<E::Brain>::wake(world.get_mut(sent.agent));
        }
    });
    let post =
        |world: &mut World, mut cursor: Local<'_, MessageCursor<Sent<E>>>, mut unread: Local<'_, Vec<Sent<E>>>| {
            unread.extend(cursor.read(world.resource()).copied());
            unread.drain(..).for_each(|sent| world.trigger(sent));
        };
    app.add_systems(schedule, post.in_set(AiSystems::Think).before(Ticking).ambiguous_with(AiSystems::Think));
}
