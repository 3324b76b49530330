//! Records a game as one self-contained web page, and draws its plots.
//!
//! Each frame, say what there is to see. Positions are `[x, y, z]` with `y` down the page; `z` picks the floor.
//!
//! ```
//! use example_replay::{Colour, Icon, Replay, Shape};
//!
//! let mut replay = Replay::new("A short shift", [40.0, 20.0], 0.5);
//! replay.scenery(Shape::path([[2.0, 10.0, 0.0], [38.0, 10.0, 0.0]], 3.0).colour(Colour::FLOOR));
//! let gas = replay.field("Methane", Colour::GREEN, [Shape::path([[20.0, 10.0, 0.0], [38.0, 10.0, 0.0]], 3.0)]);
//! let miner = replay.kind("Miner", Colour::YELLOW, Icon::Dot, 0.8);
//!
//! for step in 0..20 {
//!     let mut frame = replay.frame();
//!     frame.field(gas, [step as f32 / 20.0]);
//!     frame.counter("Underground", 1.0);
//!     let mut character = frame.character(7, miner, [30.0 - step as f32, 10.0, 0.0]);
//!     character.doing("walk");
//!     character.gauge("Health", 80.0, 100.0);
//! }
//! assert!(replay.to_html().starts_with("<!doctype html>"));
//! ```

mod colour;
mod estimate;
mod frame;
mod mind;
mod output;
mod page;
mod plot;
mod replay;
mod shape;

pub use colour::Colour;
pub use estimate::Estimate;
pub use frame::Frame;
pub use mind::{Character, Score};
pub use output::{write_file, write_with};
pub use plot::Plot;
pub use replay::{Field, Icon, Kind, Replay};
pub use shape::Shape;
