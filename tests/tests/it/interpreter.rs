//! The interpreter does what the cases say, allocates nothing, and picks the same when it skips work.

use usgraph_compiler::interpret::Detail;
use usgraph_tests::{random, reference};

use crate::batches;

#[test]
fn skipping_work_changes_no_pick_and_no_tick_allocates() {
    batches::each(30, |trials| {
        for (trial, expected) in trials {
            let skipping = reference::play(&trial.program, &trial.script, Detail::Picks, &mut |tick| {
                assert_eq!(allocation_counter::measure(tick).count_total, 0, "a tick allocates in {}", trial.name);
            });
            trial.assert_log("the interpreter that skips work", expected, &skipping);
        }
    });
}

#[test]
fn random_graphs_are_valid_and_survive_the_formatter() {
    for seed in random::seeds(150) {
        let before = random::unscripted(seed);
        let [text, library] = random::graph(seed).map(|text| usgraph_dsl::format(&text).expect("a valid text"));
        let after = random::from_texts(seed, &text, &library);
        let operations = |trial: &usgraph_tests::Trial| {
            let exprs = &trial.program.exprs;
            exprs.ids().map(|id| exprs.op(id)).collect::<Vec<_>>()
        };
        assert!(operations(&before) == operations(&after), "formatting changes {}", before.name);
    }
}
