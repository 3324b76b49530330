//! Tests as goals.

use crate::{MINE, edited, shown, tune};

const HEAD: &str = "graph g blackboard { a: float, b: float } task t task u task v root -> c\n";

/// The edits that make every test pass. The last fails at first.
#[track_caller]
fn mended(text: &str) -> Vec<String> {
    let outcome = tune(text, &[]);
    assert_eq!(outcome.tests.last(), Some(&[false, true]), "{}", text.lines().last().unwrap());
    assert!(tune(&edited(text, &outcome.edits), &[]).tests.iter().all(|passes| *passes == [true; 2]));
    shown(&outcome.edits)
}

#[test]
fn one_number_moves_just_far_enough() {
    let choice = "choice c { evaluator x(weight: 0.4) {} -> t evaluator y { a: rising } -> u }";
    let edits = mended(&format!("{HEAD}{choice} test \"\" {{ set(a: 0.555) tick expect running t }}"));
    assert!(["c.x.weight = 0.56", "c.x.weight = 0.57", "c.x.weight = 0.6"].contains(&&*edits.concat()), "{edits:?}");
}

#[test]
fn a_flat_curve_a_threshold_a_rank_and_a_draw_are_no_obstacle() {
    for (options, evaluators, expected) in [
        ("", "evaluator x { a: step(at: 0.8) } -> t", "x"),
        ("", "evaluator x { a: smoothstep(from: 0.7, to: 0.9) } -> t evaluator y { b: rising } -> u", "x"),
        ("", "evaluator x { a: keys { 0: 0, 0.5: 0 cubic(leave: 0), 1: 1 } } -> t evaluator y { b: rising } -> u", "x"),
        ("threshold: 0.3", "evaluator x(weight: 2) { a: rising } -> t", "none"),
        ("threshold: 0.3", "evaluator x { a: power(3) } -> t", "x"),
        ("", "evaluator x(rank: 1) { a: step(0.1) } -> t evaluator y {} -> u", "y"),
        ("pick: first", "evaluator x { a: linear(1, -0.1) } -> t evaluator y {} -> u", "y"),
        // The first draw is 0.88.
        ("pick: weighted", "evaluator x(weight: 2) {} -> t evaluator y(weight: 1) {} -> u", "x"),
    ] {
        mended(&format!(
            "{HEAD}choice c({options}) {{ {evaluators} }} test \"\" {{ set(a: 0.4, b: 0.2) tick expect picked c.{expected} }}"
        ));
    }
}

#[test]
fn two_choices_in_a_row_change_for_one_expectation() {
    let outer = "choice c { evaluator x(weight: 0.5) {} -> t evaluator y(weight: 0.4) {} -> d }";
    let inner = "choice d { evaluator p { a: power(1.5) } -> u evaluator q { b: rising } -> set(b: 7) -> v }";
    let edits = mended(&format!("{HEAD}{outer}{inner} test \"\" {{ set(a: 0.5, b: 0.3) tick expect b == 7 }}"));
    assert_eq!(edits.len(), 2, "{edits:?}");
}

#[test]
fn a_passing_test_outweighs_a_failing_one() {
    let choice = "choice c { evaluator x(weight: 0.4) {} -> t evaluator y { a: rising } -> u }";
    let tests = "test \"p\" { set(a: 0.5) tick expect running u } test \"q\" { set(a: 0.6) tick expect running t }";
    let outcome = tune(&format!("{HEAD}{choice}{tests}"), &[]);
    assert_eq!((outcome.edits, outcome.tests), (vec![], vec![[true; 2], [false; 2]]));
}

#[test]
fn new_wishes_for_the_mine_keep_its_tests() {
    for wish in [
        "set(role: partner, methane: 4.5, courage: 1) tick expect picked routine.dig set(fatigue: 0.65) tick(6, dt: 1s) expect picked routine.take_break",
        "set(alarm: true, fire_distance: 20, fire_size: 7) tick finish success tick finish success tick expect running spray",
        "set(smoke: 0.03) tick expect running put_on_mask",
        "set(alarm: true, exits: [{ id: 0, distance: 60, exit_danger: 0.5 }, { id: 1, distance: 220 }]) tick expect way_out == 0",
    ] {
        let edits = mended(&format!("{MINE} test \"wish\" {{ {wish} }}"));
        assert!(edits.len() <= 2, "{wish}: {edits:?}");
    }
}
