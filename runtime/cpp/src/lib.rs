//! The header-only C++ runtime as text, for the compiler to write beside generated code.
#![no_std]

macro_rules! headers {
    ($($path:literal),*) => { &[$(($path, include_str!(concat!("../include/", $path)))),*] };
}

/// Each header's include path and text.
pub const HEADERS: &[(&str, &str)] = headers![
    "usgraph/detail/array.hpp",
    "usgraph/detail/crowd.hpp",
    "usgraph/detail/exact.hpp",
    "usgraph/detail/game.hpp",
    "usgraph/detail/lanes.hpp",
    "usgraph/detail/math.hpp",
    "usgraph/detail/pick.hpp",
    "usgraph/detail/random.hpp",
    "usgraph/detail/time.hpp",
    "usgraph/detail/vector.hpp",
    "usgraph/types.hpp"
];

/// What only a game that records includes. These use the heap.
pub const RECORD_HEADERS: &[(&str, &str)] = headers![
    "usgraph/detail/record_format.hpp",
    "usgraph/detail/record_tape.hpp",
    "usgraph/recorder.hpp",
    "usgraph/stream.hpp"
];
