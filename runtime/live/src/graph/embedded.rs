//! What generated code keeps of its graph under `trace` and `reload`.
#![allow(missing_docs, reason = "hidden")]

#[derive(Debug)]
pub struct Embedded {
    pub name: &'static str,
    /// The graph's own comes first.
    pub files: &'static [File],
    /// As `Program::to_bytes` gives it.
    pub program: &'static [u8],
    /// What the first file's name is relative to.
    pub base: &'static str,
    /// How many slots a brain can hold.
    pub room: usize,
    pub watched: bool,
}

#[derive(Debug)]
pub struct File {
    pub name: &'static str,
    /// None for a graph that is written inside the macro, and where nothing is watched.
    pub path: Option<&'static str>,
    /// Empty where nothing is watched.
    pub text: &'static str,
}
