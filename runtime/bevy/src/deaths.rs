//! Feeds deaths to the clustering of deadly areas.

use std::ops::{Deref, DerefMut};

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::Time;
use usgraph::clustering::{Clustering, Death};

/// Keeps [`DeadlyAreas`] up to date in `PostUpdate`.
#[derive(Debug)]
pub struct DeadlyAreasPlugin {
    clustering: Clustering,
}

impl DeadlyAreasPlugin {
    /// Starts from this clustering, which may be new or loaded.
    #[must_use]
    pub fn new(clustering: Clustering) -> Self {
        Self { clustering }
    }
}

/// Where characters have died. It counts as changed only when a death was added or has expired.
///
/// Its clock is the clustering's own, which each frame moves on. So to load a game, assign to it.
#[derive(Resource, Debug)]
pub struct DeadlyAreas {
    clustering: Clustering,
}

/// Write this message when a character dies.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Died {
    victim: Vec3,
    killer: Option<[Vec3; 2]>,
}

impl Died {
    /// Where the character fell.
    #[must_use]
    pub fn at(position: Vec3) -> Self {
        Self { victim: position, killer: None }
    }

    /// Adds where the killer stood, and which way it faced.
    #[must_use]
    pub fn by(self, position: Vec3, facing: Vec3) -> Self {
        Self { killer: Some([position, facing]), ..self }
    }
}

impl Deref for DeadlyAreas {
    type Target = Clustering;

    fn deref(&self) -> &Clustering {
        &self.clustering
    }
}

impl DerefMut for DeadlyAreas {
    fn deref_mut(&mut self) -> &mut Clustering {
        &mut self.clustering
    }
}

impl Plugin for DeadlyAreasPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(DeadlyAreas { clustering: self.clustering.clone() });
        app.add_message::<Died>().add_systems(PostUpdate, record);
    }
}

fn record(mut resource: ResMut<'_, DeadlyAreas>, mut deaths: MessageReader<'_, '_, Died>, time: Res<'_, Time>) {
    let areas = resource.bypass_change_detection();
    let now = areas.time().unwrap_or(0.0) + time.delta_secs_f64();
    let mut changed = areas.expire(now).is_ok_and(|changes| !changes.removed().is_empty());
    for died in deaths.read() {
        let death = Death::at(now).victim(died.victim.to_array());
        let death = died.killer.map_or(death, |[at, facing]| death.instigator(at.to_array(), facing.to_array()));
        changed |= areas.report(death).inspect_err(|error| log::warn!("a death was not recorded: {error}")).is_ok();
    }
    if changed {
        resource.set_changed();
    }
}
