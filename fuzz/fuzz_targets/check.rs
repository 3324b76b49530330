//! Any text through the parser and the checks. A graph that passes is also compiled, and run for a few ticks.
#![no_main]

use usgraph_compiler::check::{MemoryLoader, check};
use usgraph_compiler::diagnostic::Style;
use usgraph_compiler::play::script::Session;
use usgraph_compiler::{cpp, layout, lower, rust};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut loader =
        MemoryLoader::default().with("common.usl", "blackboard { ammo: int(0, 30) } sequence hide = wait(1s)");
    let checked = check("graph.usl", text, &mut loader);
    assert_eq!(checked.render(Style::Plain).is_empty(), checked.diagnostics.is_empty());
    for curve in &checked.index.curves {
        let value = checked.index.sampler(curve)(0.3);
        assert!(value.is_nan() || (0.0..=1.0).contains(&value));
    }
    if let Some(graph) = &checked.graph {
        let program = lower::lower(graph, &checked.sources);
        std::hint::black_box((rust::file(&program, None), cpp::files(&program), layout::layout(&program)));
        let mut session = Session::new(program, 0);
        for _ in 0..4 {
            session.tick(0.4);
        }
    }
});
