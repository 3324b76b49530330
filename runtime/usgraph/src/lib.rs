//! Utility AI from text files. [`usgraph!`] compiles a `.usl` graph to a state machine that never allocates.
//!
//! ```
//! use usgraph::{Status, Step};
//!
//! usgraph::usgraph! {
//!     graph miner
//!     blackboard { methane: float(0, 5) }
//!     task drill
//!     task flee
//!     root -> shift
//!     choice shift(rethink: 250ms) {
//!         evaluator escape { normalize(methane): logistic(mid: 0.4) } -> flee
//!         evaluator work(weight: 0.4) {} -> drill
//!     }
//! }
//!
//! struct World;
//! impl miner::Tasks for World {
//!     fn drill(&mut self, _: &mut Step<miner::Blackboard>) -> Status { Status::Running }
//!     fn flee(&mut self, _: &mut Step<miner::Blackboard>) -> Status { Status::Running }
//! }
//!
//! # fn main() {
//! let mut brain = miner::Brain::new(0);
//! let mut blackboard = miner::Blackboard { methane: 3.0 };
//! brain.tick(&mut blackboard, &mut World, 0.1);
//! assert_eq!(brain.running(), Some(miner::Task::Flee));
//! # }
//! ```
#![no_std]

#[cfg(feature = "rayon")]
mod parallel;

#[cfg(feature = "clustering")]
#[doc(inline)]
pub use usgraph_clustering as clustering;
#[cfg(feature = "immunity")]
#[doc(inline)]
pub use usgraph_immunity as immunity;
#[cfg(feature = "reload")]
pub use usgraph_live::Reloader;
#[cfg(feature = "trace")]
pub use usgraph_live::trace;
#[cfg(feature = "std")]
pub use usgraph_runtime::Schedule;
#[cfg(feature = "record")]
#[doc(inline)]
pub use usgraph_runtime::record;
#[cfg(feature = "serde")]
pub use usgraph_runtime::save::{LoadError, Restart, Save};
pub use usgraph_runtime::{
    Choice, Entity, GraphBrain, Name, Pair, Rotator, Score, Status, Step, TickWith, Ticket, Vec3,
};

/// Compiles a graph to a module of the graph's name.
///
/// It takes a path from the folder of the crate's `Cargo.toml`, as in `usgraph!("ai/miner.usl")`, or the graph's text.
/// Editing the file, or a library that it uses, rebuilds the crate. Errors in it fail the build, and warnings show as
/// uses of a deprecated function.
///
/// `usgraph!(family people: "ai/adult.usl", "ai/child.usl")` makes one module of several graphs, which share their types.
///
/// The module holds `Brain`, `Blackboard`, the traits `Tasks` and `Senses`, and `tick_all`. `cargo doc` on your
/// crate shows them, with the graph's own doc comments.
#[macro_export]
macro_rules! usgraph {
    ($($graph:tt)*) => {
        $crate::__generated::generate! { ($crate::__generated) $($graph)* }
    };
}

/// What generated code names. It is no part of the stable interface.
#[doc(hidden)]
pub mod __generated {
    #[cfg(feature = "serde")]
    pub use serde;
    #[cfg(any(feature = "reload", feature = "trace"))]
    pub use usgraph_live::glue as live;
    pub use usgraph_macros::{generate, generate_bevy, reloadable};
    pub use usgraph_runtime::*;

    #[cfg(not(feature = "rayon"))]
    pub use crate::__drop_items as with_rayon;
    #[cfg(not(feature = "record"))]
    pub use crate::__drop_items as with_record;
    #[cfg(not(feature = "serde"))]
    pub use crate::__drop_items as with_serde;
    #[cfg(feature = "record")]
    pub use crate::__keep_items as with_record;
    #[cfg(feature = "serde")]
    pub use crate::__keep_items as with_serde;
    #[cfg(feature = "rayon")]
    pub use crate::{__keep_items as with_rayon, parallel::in_parts};

    #[inline(always)]
    pub fn entity_to_word(entity: Option<Entity>) -> u64 {
        Entity::to_word(entity)
    }

    #[inline(always)]
    pub fn entity_from_word(word: u64) -> Option<Entity> {
        Entity::from_word(word)
    }
}

/// With `__drop_items`, this lets code that was generated ahead of the build follow the build's features.
#[doc(hidden)]
#[macro_export]
macro_rules! __keep_items {
    ($($items:tt)*) => { $($items)* };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __drop_items {
    ($($items:tt)*) => {};
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/families.md")]
struct Manual;

#[cfg(all(doctest, feature = "record", feature = "reload", feature = "serde", feature = "trace"))]
#[doc = include_str!("../../../docs/saving.md")]
#[doc = include_str!("../../../docs/recording.md")]
#[doc = include_str!("../../../docs/reload.md")]
#[doc = include_str!("../../../docs/tracing.md")]
struct FeaturesManual;
