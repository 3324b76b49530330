//! The macro and the generated interface, as a game uses them.
#![forbid(unsafe_code)]

mod asking;
mod crowds;
mod family;
mod interface;
mod outside;
#[cfg(feature = "rayon")]
mod parallel;
mod slices;
