//! An immune network (baiNET) that says who a game character is.
//!
//! Each character has traits that drift, a class chosen by how near those traits are to each class's own, and a
//! list of its nearest neighbours, labelled *interact* or *avoid*. It is a noisy classifier: it does not learn from
//! what happens in the game.
//!
//! ```
//! use usgraph_immunity::{Model, Network};
//!
//! let mut network = Network::new(Model::space(), 7);
//! for id in 0..100 {
//!     network.spawn(id, [id as f32 * 10.0, 0.0])?;
//! }
//! network.generation();
//!
//! let character = network.character(42)?;
//! println!("42 is a {}", character.class_name());
//! assert_eq!(character.neighbours().next().map(|nearest| nearest.id), Some(41));
//! # Ok::<(), usgraph_immunity::Error>(())
//! ```

mod character;
mod cloning;
mod error;
#[cfg(feature = "toml")]
mod file;
mod generation;
mod model;
mod nearest;
mod network;
mod population;
mod random;
mod save;
mod settings;
mod survey;
mod tree;

#[cfg(all(doctest, feature = "toml"))]
#[doc = include_str!("../../../docs/immunity.md")]
struct Manual;

pub use character::{Character, Memory, Neighbour};
pub use error::Error;
pub use model::Model;
pub use network::Network;
pub use settings::Settings;
