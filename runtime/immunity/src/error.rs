//! What can be refused.

use std::fmt;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// No character has this id.
    UnknownId(u64),
    /// A character already has this id.
    DuplicateId(u64),
    /// A coordinate is NaN, or further than 1e18 from zero.
    BadPosition([f32; 2]),
    /// The traits are too few, too many or out of range.
    BadTraits(String),
    /// The model, or the file that describes it, is faulty.
    BadModel(String),
    /// The network already holds [`Network::MAX_CHARACTERS`](crate::Network::MAX_CHARACTERS).
    Full,
    /// The bytes are not a save, or have changed since they were written.
    DamagedSave(&'static str),
    /// The save has a format version that this release does not know.
    SaveVersion(u32),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownId(id) => write!(f, "no character has the id {id}"),
            Self::DuplicateId(id) => write!(f, "a character already has the id {id}"),
            Self::BadPosition([x, y]) => write!(f, "the position ({x:?}, {y:?}) is not two numbers within 1e18 of 0"),
            Self::BadTraits(cause) | Self::BadModel(cause) => f.write_str(cause),
            Self::Full => write!(f, "a network holds at most {} characters", crate::Network::MAX_CHARACTERS),
            Self::DamagedSave(cause) => write!(f, "the immunity save is damaged: {cause}"),
            Self::SaveVersion(version) => {
                write!(f, "the immunity save has format version {version}, which this release cannot read")
            }
        }
    }
}

impl std::error::Error for Error {}
