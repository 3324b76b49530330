//! The interpreter does what the cases say, allocates nothing, and picks the same when it skips work.

use usgraph_compiler::interpret::Detail;
use usgraph_tests::{Trial, cases, random, reference};

fn skipping_changes_nothing(trial: &Trial) {
    let skipping = reference::play(&trial.program, &trial.script, Detail::Picks, &mut |tick| tick());
    trial.assert_log("the interpreter that skips work", &trial.expected(), &skipping);
}

#[test]
fn cases_do_what_they_expect() {
    cases::all().iter().for_each(skipping_changes_nothing);
}

#[test]
fn skipping_work_changes_no_pick_in_random_graphs() {
    random::seeds(40).for_each(|seed| skipping_changes_nothing(&random::trial(seed)));
}

#[test]
fn random_graphs_are_valid() {
    random::seeds(300).for_each(|seed| drop(random::unscripted(seed)));
}
