//! The trials that the back ends share, each with the interpreter's log.

use std::sync::LazyLock;

use usgraph_tests::log::Line;
use usgraph_tests::{Trial, cases, random};

/// Graphs in one build.
const SIZE: usize = 50;

static CASES: LazyLock<Vec<(Trial, Vec<Line>)>> = LazyLock::new(|| cases::all().into_iter().map(logged).collect());

fn logged(trial: Trial) -> (Trial, Vec<Line>) {
    let log = trial.expected_with_slots();
    (trial, log)
}

/// Visits the cases and `usual` random graphs; or, if `USGRAPH_SEEDS` is set, the random graphs that it names.
pub fn each(usual: u64, mut visit: impl FnMut(&[(Trial, Vec<Line>)])) {
    let seeds: Vec<u64> = random::seeds(usual).collect();
    let chosen = random::chosen_seeds().is_some();
    for (number, seeds) in seeds.chunks(SIZE).enumerate() {
        let cases = if number == 0 && !chosen { CASES.as_slice() } else { &[] };
        visit(&cases.iter().cloned().chain(seeds.iter().map(|&seed| logged(random::trial(seed)))).collect::<Vec<_>>());
        println!("the graphs of seeds {}..={} agree", seeds[0], seeds[seeds.len() - 1]);
    }
}
