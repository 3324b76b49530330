//! A cluster as a game sees it.

use std::fmt;

use crate::Kind;

/// Names a cluster. Ids count up from 0 across both kinds and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClusterId(pub u64);

impl fmt::Display for ClusterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A sphere that holds entries of one kind, as it was when asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cluster {
    /// Its id, which it keeps as it moves and grows.
    pub id: ClusterId,
    /// The kind of its members.
    pub kind: Kind,
    /// The mean of its members' positions.
    pub centre: [f64; 3],
    /// The normalised sum of its members' unit directions; zero if they have none, or if they cancel.
    pub direction: [f64; 3],
    /// How many members it has: at least 1.
    pub count: usize,
}
