//! Saving, reloading and tracing, as a game uses them.

mod game;
mod idle;
mod reloading;
mod saving;
mod stored;
mod tracing;
