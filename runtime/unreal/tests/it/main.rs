//! Compiles and runs the plugin and generated components against the stand-in for the engine's headers.

mod builds;
mod editor;
mod header_tool;
mod project;
mod proof;
mod world;
