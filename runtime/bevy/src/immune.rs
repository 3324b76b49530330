//! The immune network as a resource, with a character for each entity that has [`ImmuneCharacter`].

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Time, Timer, TimerMode};
use usgraph::immunity::{Character, Network};

/// Keeps [`ImmuneNetwork`] in step with the world in `PostUpdate`, and runs its generations.
#[derive(Debug)]
pub struct ImmunityPlugin {
    network: Network,
    period: Duration,
    budget: usize,
}

impl ImmunityPlugin {
    /// Starts a generation of `network` once each `period`.
    #[must_use]
    pub fn new(network: Network, period: Duration) -> Self {
        Self { network, period, budget: usize::MAX }
    }

    /// Spreads a generation over frames, with at most this many characters in each.
    #[must_use]
    pub fn characters_per_frame(self, characters: usize) -> Self {
        Self { budget: characters.max(1), ..self }
    }
}

/// The network. A character's id is its entity's `to_bits`, so `Entity::from_bits` gives a neighbour's entity.
#[derive(Resource, Debug)]
pub struct ImmuneNetwork {
    network: Network,
    timer: Timer,
    budget: usize,
}

/// Makes its entity a character of the network, for as long as it has this.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
#[non_exhaustive]
pub struct ImmuneCharacter {
    /// Where it is, for finding neighbours. Keep it up to date.
    pub position: Vec2,
}

impl ImmuneCharacter {
    /// A character that starts at this position.
    #[must_use]
    pub fn at(position: Vec2) -> Self {
        Self { position }
    }
}

impl ImmuneNetwork {
    /// An entity's traits, class and neighbours, from the end of the frame in which it gained [`ImmuneCharacter`].
    #[must_use]
    pub fn of(&self, entity: Entity) -> Option<Character<'_>> {
        self.network.character(entity.to_bits()).ok()
    }
}

impl Deref for ImmuneNetwork {
    type Target = Network;

    fn deref(&self) -> &Network {
        &self.network
    }
}

impl DerefMut for ImmuneNetwork {
    fn deref_mut(&mut self) -> &mut Network {
        &mut self.network
    }
}

impl Plugin for ImmunityPlugin {
    fn build(&self, app: &mut App) {
        let timer = Timer::new(self.period, TimerMode::Repeating);
        app.insert_resource(ImmuneNetwork { network: self.network.clone(), timer, budget: self.budget });
        app.add_systems(PostUpdate, update);
        #[cfg(feature = "reflect")]
        app.register_type::<ImmuneCharacter>();
    }
}

fn update(
    mut immunity: ResMut<'_, ImmuneNetwork>,
    moved: Query<'_, '_, (Entity, &ImmuneCharacter), Changed<ImmuneCharacter>>,
    mut removed: RemovedComponents<'_, '_, ImmuneCharacter>,
    time: Res<'_, Time>,
) {
    let ImmuneNetwork { network, timer, budget } = &mut *immunity;
    // An entity that came and went within a frame was never there.
    removed.read().for_each(|entity| drop(network.remove(entity.to_bits())));
    for (entity, immune) in &moved {
        let (id, position) = (entity.to_bits(), immune.position.to_array());
        let known = network.character(id).is_ok();
        if let Err(error) =
            if known { network.set_position(id, position) } else { network.spawn(id, position).map(drop) }
        {
            log::warn!("{entity} was not placed in the immune network: {error}");
        }
    }
    if timer.tick(time.delta()).just_finished() || network.generation_under_way() {
        network.advance_generation(*budget);
    }
}
