//! The value of an `entity` key.

use core::{fmt, num::NonZeroU64};

/// The game's handle to something in its world. A graph only stores and compares it; `none` is `None`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(NonZeroU64);

impl Entity {
    /// The handle with this number. `u64::MAX` is reserved, and stands for the number below it.
    #[inline]
    #[must_use]
    pub const fn new(id: u64) -> Self {
        Self(NonZeroU64::MIN.saturating_add(id))
    }

    /// The number that the handle was made from.
    #[inline]
    #[must_use]
    pub const fn id(self) -> u64 {
        self.0.get() - 1
    }

    /// An optional handle as one word: 0 for none, and otherwise its number plus 1.
    #[doc(hidden)]
    #[inline]
    pub const fn to_word(entity: Option<Self>) -> u64 {
        match entity {
            Some(entity) => entity.0.get(),
            None => 0,
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn from_word(word: u64) -> Option<Self> {
        NonZeroU64::new(word).map(Self)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entity({})", self.id())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Entity {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.id())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Entity {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::new)
    }
}
