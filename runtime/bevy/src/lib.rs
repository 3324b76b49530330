#![doc = include_str!("../README.md")]

mod abort;
mod backlog;
#[cfg(feature = "clustering")]
mod deaths;
mod events;
mod graph;
mod host;
#[cfg(feature = "immunity")]
mod immune;
mod jobs;
mod pace;
mod plugin;
#[cfg(feature = "record")]
mod recording;
mod reflect;
mod senses;
mod task;
mod think;
pub mod types;

pub use abort::abort;
#[cfg(feature = "clustering")]
pub use deaths::{DeadlyAreas, DeadlyAreasPlugin, Died};
pub use events::Sent;
#[cfg(feature = "immunity")]
pub use immune::{ImmuneCharacter, ImmuneNetwork, ImmunityPlugin};
pub use pace::TickEvery;
pub use plugin::{AiSystems, GraphPlugin};
#[cfg(feature = "record")]
pub use recording::{Recorded, Recording};
pub use senses::Agent;
pub use task::{Aborted, Running};
#[cfg(feature = "reload")]
pub use usgraph::Reloader;
#[cfg(feature = "clustering")]
pub use usgraph::clustering;
#[cfg(feature = "immunity")]
pub use usgraph::immunity;
#[cfg(feature = "record")]
pub use usgraph::record;
#[cfg(feature = "trace")]
pub use usgraph::trace;
pub use usgraph::{Choice, GraphBrain, Pair, Score, Status, Step, Ticket};
#[cfg(feature = "serde")]
pub use usgraph::{LoadError, Restart, Save};

/// Compiles a graph to a module of the graph's name, with Bevy's `Entity` and `Vec3`.
///
/// It takes a path from the folder of the crate's `Cargo.toml`, or the graph's text. The module holds `Plugin`, the
/// components `Brain`, `Blackboard` and `Sensed`, in `tasks` and `events` a type for each, and `lazy::Senses`.
#[macro_export]
macro_rules! usgraph {
    ($($graph:tt)*) => {
        $crate::__generated::generate_bevy! { ($crate::__generated) $($graph)* }
    };
}

/// What generated code names: usgraph's own, with Bevy's types in place of its. It is no part of the stable interface.
#[doc(hidden)]
pub mod __generated {
    pub use bevy_ecs::entity::Entity;
    pub use bevy_math::Vec3;
    pub use usgraph::__generated::*;

    #[inline]
    pub fn entity_to_word(entity: Option<Entity>) -> u64 {
        usgraph::Entity::to_word(entity.map(|entity| usgraph::Entity::new(entity.to_bits())))
    }

    #[inline]
    pub fn entity_from_word(word: u64) -> Option<Entity> {
        Entity::try_from_bits(usgraph::Entity::from_word(word)?.id())
    }

    pub mod bevy {
        pub use std::vec::Vec;

        pub use bevy_app::App;
        pub use bevy_ecs as ecs;

        #[cfg(not(feature = "record"))]
        pub use usgraph::__drop_items as taped_mind;

        #[cfg(feature = "record")]
        pub use crate::__taped_mind as taped_mind;
        pub use crate::events::{GraphEvent, Sent, add_event, sent};
        pub use crate::graph::{Graph, Mind, brain_removed};
        pub use crate::host::Host;
        pub use crate::plugin::GraphPlugin;
        pub use crate::senses::Agent;
        pub use crate::task::{Aborted, Ticketing, dismiss, is_current, report_aborted, show};
        pub use crate::{__implement as implement, __reflect as reflect};

        #[cfg(feature = "reflect")]
        pub mod reflection {
            pub use bevy_ecs::reflect::ReflectComponent;
            pub use bevy_reflect;
            pub use bevy_reflect::std_traits::ReflectDefault;

            pub use crate::reflect::remote;
        }
    }
}

#[cfg(all(doctest, feature = "clustering", feature = "immunity", feature = "record"))]
#[doc = include_str!("../../../docs/bevy.md")]
#[doc = include_str!("../../../docs/big-brain.md")]
struct Manual;
