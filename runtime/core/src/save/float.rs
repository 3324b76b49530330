//! A float that survives text formats, which mostly have no NaN or infinity.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// In a text format it is a number, `"NaN"`, `"inf"` or `"-inf"`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Float(pub f32);

/// The one magnitude whose shortest decimal, read as an `f64` and then narrowed, becomes its neighbour.
const DOUBLY_ROUNDED: u32 = 0x15ae_43fd;

impl PartialEq for Float {
    /// The same bits, where all NaNs count as one.
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits() || (self.0.is_nan() && other.0.is_nan())
    }
}

impl Float {
    /// The value that is written as this word.
    #[doc(hidden)]
    pub fn named(word: &str) -> Option<Self> {
        let named = [("NaN", f32::NAN), ("inf", f32::INFINITY), ("-inf", f32::NEG_INFINITY)];
        named.into_iter().find(|(name, _)| *name == word).map(|(_, value)| Self(value))
    }
}

impl Serialize for Float {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            value if !serializer.is_human_readable() => serializer.serialize_f32(value),
            value if !value.is_finite() => serializer.collect_str(&value),
            value if value.abs().to_bits() == DOUBLY_ROUNDED => serializer.serialize_f64(value.into()),
            value => serializer.serialize_f32(value),
        }
    }
}

impl<'de> Deserialize<'de> for Float {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Reader)
        } else {
            f32::deserialize(deserializer).map(Self)
        }
    }
}

struct Reader;

impl Visitor<'_> for Reader {
    type Value = Float;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, \"NaN\", \"inf\" or \"-inf\"")
    }

    fn visit_f64<E>(self, value: f64) -> Result<Float, E> {
        Ok(Float(value as f32))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Float, E> {
        Ok(Float(value as f32))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Float, E> {
        Ok(Float(value as f32))
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Float, E> {
        Float::named(word).ok_or_else(|| E::invalid_value(Unexpected::Str(word), &self))
    }
}
