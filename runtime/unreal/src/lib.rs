//! The Unreal Engine plugin as text, for `usl unreal install` to put into a project.
#![no_std]

/// Each file's path inside the plugin's folder, and its text.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
