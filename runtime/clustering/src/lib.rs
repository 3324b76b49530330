//! Finds the areas of a level where characters die, as they die, and turns them into path costs.
//!
//! Each death is an [`Entry`]. A [`Clustering`] keeps every entry in exactly one [`Cluster`]: a sphere of
//! fixed radius about the mean of its members. Results depend on the order of operations and on nothing else.
//!
//! ```
//! use usgraph_clustering::{Clustering, Entry, Kind, Settings};
//!
//! let mut deaths = Clustering::new(Settings::default().radius(175.0))?;
//! deaths.insert(Entry::victim([-20.0, 0.0, 0.0]), 1.0)?;
//! deaths.insert(Entry::victim([20.0, 0.0, 0.0]), 2.5)?;
//!
//! assert_eq!(deaths.danger(Kind::Victim, [0.0, 100.0, 0.0])?, 0.25);
//! assert_eq!(deaths.segment_cost([-500.0, 0.0, 0.0], [500.0, 0.0, 0.0])?, 650.0 + 350.0 * 300.0);
//! # Ok::<(), usgraph_clustering::Error>(())
//! ```
//!
//! A point is anything that converts into three `f32` or `f64`: an array, or a vector of glam, nalgebra or mint.

mod changes;
mod cluster;
mod clustering;
mod entry;
mod error;
mod geometry;
mod grid;
mod heap;
mod layer;
mod mediator;
mod members;
mod nesting;
mod query;
mod save;
mod settings;
mod settle;
mod store;

pub use changes::Changes;
pub use cluster::{Cluster, ClusterId};
pub use clustering::Clustering;
pub use entry::{Entry, EntryId, Kind};
pub use error::Error;
pub use mediator::{Death, Mediator, Navigation, Volume};
pub use settings::Settings;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/clustering.md")]
struct Manual;
