//! The plugin in headless apps.

mod behaviour;
mod detail;
mod family;
mod game;
mod lazy;
#[cfg(all(feature = "reload", feature = "serde", feature = "trace"))]
mod live;
#[cfg(all(feature = "record", feature = "reload"))]
mod recording;
#[cfg(feature = "reflect")]
mod reflection;
#[cfg(all(feature = "clustering", feature = "immunity"))]
mod resources;
mod tasks;
