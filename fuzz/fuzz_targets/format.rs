//! Any bytes through the decoder, the parser and the formatter.
#![no_main]

#[path = "../../dsl/tests/it/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = usgraph_dsl::decode(bytes) {
        invariants::assert_invariants(&text);
    }
});
