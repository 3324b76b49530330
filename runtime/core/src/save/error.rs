//! What loading a save can report.

use alloc::{string::String, vec::Vec};
use core::fmt;

/// Why a save was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// It is in a version of the format that this release does not know.
    Version(u32),
    /// It belongs to another graph.
    OtherGraph {
        /// The graph that it was saved from.
        saved: String,
        /// The graph that was to load it.
        wanted: String,
    },
    /// Its contents do not match its checksum.
    Damaged,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(version) => {
                write!(f, "the save has format version {version}, which this usgraph does not know")
            }
            Self::OtherGraph { saved, wanted } => write!(f, "the save is of the graph `{saved}`, not of `{wanted}`"),
            Self::Damaged => f.write_str("the save is damaged: its contents do not match its checksum"),
        }
    }
}

impl core::error::Error for LoadError {}

/// The graph no longer has the place where a brain was saved, so the brain starts a new pass at its next tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Restart {
    /// The step that was running, such as `shift.flee/walk#0` for the first `walk` of that evaluator.
    pub step: String,
    /// The branches that held it, outermost first. Their `finally` has not run.
    pub branches: Vec<String>,
}

impl fmt::Display for Restart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the graph no longer has the step `{}` where it was running, so the pass restarts", self.step)
    }
}
