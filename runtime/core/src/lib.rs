//! What generated code runs on: no standard library, no allocator, and nothing of the compiler.
//!
//! Games name the `usgraph` crate, which re-exports the types here. The modules serve generated code and the
//! interpreter alone, and change with them.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod brain;
mod entity;
mod name;
mod rotator;
#[cfg(feature = "alloc")]
mod schedule;
mod score;
mod step;
mod vec3;

#[doc(hidden)]
pub mod crowd;
#[doc(hidden)]
pub mod lanes;
#[doc(hidden)]
pub mod math;
#[doc(hidden)]
pub mod pick;
#[doc(hidden)]
pub mod random;
#[cfg(feature = "record")]
pub mod record;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod save;
#[doc(hidden)]
pub mod time;

pub use brain::{Choice, GraphBrain, TickWith};
pub use entity::Entity;
pub use name::Name;
pub use rotator::Rotator;
#[cfg(feature = "alloc")]
pub use schedule::Schedule;
pub use score::{Pair, Score};
pub use step::{Status, Step, Ticket};
pub use vec3::Vec3;
