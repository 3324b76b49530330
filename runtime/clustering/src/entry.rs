//! One recorded position: where a character fell, or where its killer stood.

use std::fmt;

use crate::geometry::point;

/// What an entry marks. Each kind is clustered on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// Where a character fell. Only these clusters raise path costs.
    Victim,
    /// Where the killer stood.
    Instigator,
}

/// Names an entry. Ids count up from 0 across both kinds and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EntryId(pub u64);

impl fmt::Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One recorded position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// What the position marks.
    pub kind: Kind,
    /// Where it was.
    pub position: [f64; 3],
    /// Which way the character faced, at any length; zero if unknown. It never affects membership.
    pub direction: [f64; 3],
}

impl Entry {
    /// An entry with no direction.
    pub fn new<S: Into<f64>>(kind: Kind, position: impl Into<[S; 3]>) -> Self {
        Self { kind, position: point(position), direction: [0.0; 3] }
    }

    /// Where a character fell.
    pub fn victim<S: Into<f64>>(position: impl Into<[S; 3]>) -> Self {
        Self::new(Kind::Victim, position)
    }

    /// Where a killer stood.
    pub fn instigator<S: Into<f64>>(position: impl Into<[S; 3]>) -> Self {
        Self::new(Kind::Instigator, position)
    }

    /// Adds the way that the character faced.
    #[must_use]
    pub fn facing<S: Into<f64>>(self, direction: impl Into<[S; 3]>) -> Self {
        Self { direction: point(direction), ..self }
    }
}
