//! A program as bytes, which the macro puts into a game so that the game needs no compiler to interpret it.
//!
//! They are never stored: only the release that wrote them reads them, so they carry no version.

use serde::{Deserialize, Deserializer};

use crate::program::{Keyword, Program};

impl Program {
    /// The same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a program's tables know their lengths")
    }

    /// Its expressions are as [`crate::expr::Exprs::snapshot`] gives them.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        postcard::from_bytes(bytes).expect("this release wrote the bytes")
    }
}

pub(crate) fn keyword<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Keyword, D::Error> {
    Ok(if String::deserialize(deserializer)? == "when" { "when" } else { "while" })
}
