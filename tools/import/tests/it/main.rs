//! Curve import, through the crate's public interface.

mod forms;
mod shape;
