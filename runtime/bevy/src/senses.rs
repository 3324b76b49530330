//! Answering a brain's questions from the world, only as it asks them.

use bevy_ecs::entity::Entity;

use crate::graph::Graph;

/// Whom a graph's `lazy::Senses` is asked about.
#[non_exhaustive]
pub struct Agent<'a, B: Graph> {
    /// The agent.
    pub entity: Entity,
    /// As the scoring reads it.
    pub blackboard: &'a B::Blackboard,
    /// What the game's systems have filled in.
    pub sensed: &'a B::Sensed,
}
