//! Any text through curve import. Whatever it prints must pass the checks.
#![no_main]

use usgraph_compiler::check::{MemoryLoader, check};
use usgraph_import::{Mode, Options, Row, from_table, from_text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mode = [Mode::Linear, Mode::Constant, Mode::Cubic][text.len() % 3];
    let options = Options { name: String::new(), mode, normalize: text.len() % 2 == 1 };
    let row = |(index, line): (usize, &str)| Row::new(index + 1, line.split(',').map(str::to_owned).collect());
    let table = || from_table(&text.lines().enumerate().map(row).collect::<Vec<_>>(), &options);
    if let Ok(imported) = from_text(text, &options).unwrap_or_else(table) {
        let checked = check("imported.usl", &imported.text, &mut MemoryLoader::default());
        assert!(!checked.has_errors(), "{}\n{:?}", imported.text, checked.diagnostics);
    }
});
