//! Any bytes through the trace reader. Each record that it reads can be written and read again.
#![no_main]

use usgraph_live::trace::{Reader, Record};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Reader::new(bytes).into_iter().flatten() {
        match record {
            Ok(record) => {
                let line = serde_json::to_string(&record).expect("a record can be written");
                serde_json::from_str::<Record>(&line).expect("a written record can be read");
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});
