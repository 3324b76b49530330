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
    "usgraph/detail/family.hpp",
    "usgraph/detail/game.hpp",
    "usgraph/detail/lanes.hpp",
    "usgraph/detail/math.hpp",
    "usgraph/detail/pick.hpp",
    "usgraph/detail/random.hpp",
    "usgraph/detail/time.hpp",
    "usgraph/detail/vector.hpp",
    "usgraph/schedule.hpp",
    "usgraph/types.hpp"
];

/// What only a game that records includes. These use the heap.
pub const RECORD_HEADERS: &[(&str, &str)] = headers![
    "usgraph/detail/record_format.hpp",
    "usgraph/detail/record_tape.hpp",
    "usgraph/recorder.hpp",
    "usgraph/stream.hpp"
];

/// What only a `GRAPH.save.hpp` includes. These use the heap.
pub const SAVE_HEADERS: &[(&str, &str)] = headers![
    "usgraph/detail/decimal.hpp",
    "usgraph/detail/json_read.hpp",
    "usgraph/detail/json_write.hpp",
    "usgraph/detail/save_agent.hpp",
    "usgraph/detail/save_brain.hpp",
    "usgraph/detail/save_checksum.hpp",
    "usgraph/detail/save_keys.hpp",
    "usgraph/detail/save_layout.hpp",
    "usgraph/detail/save_load.hpp",
    "usgraph/detail/save_mark.hpp",
    "usgraph/detail/save_place.hpp",
    "usgraph/detail/save_scalar.hpp",
    "usgraph/detail/save_store.hpp",
    "usgraph/loaded.hpp"
];

/// What only a game that reloads includes. These use the heap, and the headers for saves and recordings.
pub const RELOAD_HEADERS: &[(&str, &str)] = headers![
    "usgraph/detail/reload_agent.hpp",
    "usgraph/detail/reload_bytes.hpp",
    "usgraph/detail/reload_code.hpp",
    "usgraph/detail/reload_host.hpp",
    "usgraph/detail/reload_layout.hpp",
    "usgraph/detail/reload_pool.hpp",
    "usgraph/detail/reload_read.hpp",
    "usgraph/detail/reload_run.hpp",
    "usgraph/detail/reload_tape.hpp",
    "usgraph/reloader.hpp"
];
