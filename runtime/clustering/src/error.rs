//! Why a call was refused.

use std::fmt;

use crate::EntryId;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A setting or a query's distance is out of its range.
    #[non_exhaustive]
    OutOfRange {
        /// What was given.
        name: &'static str,
        /// Its value.
        value: f64,
        /// What it must be.
        expected: &'static str,
    },
    /// A position is not finite, or is more than a million radii from the origin on some axis.
    #[non_exhaustive]
    BadPosition {
        /// The position given.
        position: [f64; 3],
        /// The greatest size of a coordinate.
        limit: f64,
    },
    /// A direction is not finite.
    BadDirection([f64; 3]),
    /// A time is not finite, or is before one given earlier.
    #[non_exhaustive]
    BadTime {
        /// The time given.
        time: f64,
        /// The latest time given before it.
        latest: Option<f64>,
    },
    /// No entry has this id: it never did, or the entry has gone.
    UnknownEntry(EntryId),
    /// The bytes are not a whole, undamaged save. The text says what is wrong.
    DamagedSave(&'static str),
    /// The save has this version of the format, which this release cannot read.
    SaveVersion(u32),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { name, value, expected } => write!(f, "{name} is {value:?}, but must be {expected}"),
            Self::BadPosition { position, limit } => write!(
                f,
                "the position {position:?} is out of range: each coordinate must be a number within ±{limit:?}, a million radii"
            ),
            Self::BadDirection(direction) => write!(f, "the direction {direction:?} is not finite"),
            Self::BadTime { time, latest: Some(latest) } if time.is_finite() => {
                write!(f, "time went backwards, from {latest:?} to {time:?}")
            }
            Self::BadTime { time, .. } => write!(f, "the time {time:?} is not finite"),
            Self::UnknownEntry(id) => write!(f, "there is no entry {id}"),
            Self::DamagedSave(cause) => write!(f, "the clustering save is damaged: {cause}"),
            Self::SaveVersion(version) => {
                write!(f, "the clustering save has format version {version}, which this release cannot read")
            }
        }
    }
}

impl std::error::Error for Error {}
