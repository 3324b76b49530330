//! The header-only C++ runtime as text, for the compiler to write beside generated code.
#![no_std]

macro_rules! headers {
    ($($path:literal),*) => { &[$(($path, include_str!(concat!("../include/", $path)))),*] };
}

/// Each header's include path and text.
pub const HEADERS: &[(&str, &str)] = headers![
    "usgraph/exact.hpp",
    "usgraph/game.hpp",
    "usgraph/math.hpp",
    "usgraph/pick.hpp",
    "usgraph/random.hpp",
    "usgraph/time.hpp",
    "usgraph/types.hpp"
];
