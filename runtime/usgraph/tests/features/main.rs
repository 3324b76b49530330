//! Saving, recording, reloading and tracing, as a game uses them.

mod ahead;
mod arms;
mod game;
mod idle;
mod names;
mod recording;
mod reloading;
mod saving;
mod stored;
mod tracing;
