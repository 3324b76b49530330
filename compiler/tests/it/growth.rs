//! Small texts that could make a compiler or a tick do a great deal.

use usgraph_compiler::diagnostic::Code;
use usgraph_compiler::lower::lower;
use usgraph_compiler::play::script::Session;
use usgraph_runtime::Status;

use crate::diagnostics::checked;

/// `first`, and then `line` for each level from 1, with `#` for its number and `@` for the one below.
fn levels(first: &str, line: &str, count: usize) -> String {
    let line = |level: usize| line.replace('#', &level.to_string()).replace('@', &(level - 1).to_string()) + "\n";
    format!("graph g blackboard {{ k: float = 0.5 }} task t {first}\n{}", (1..=count).map(line).collect::<String>())
}

fn first_tick(text: &str) -> Status {
    let checked = checked(text);
    Session::new(lower(checked.graph.as_ref().unwrap(), &checked.sources), 0).tick(0.1).status
}

#[track_caller]
fn assert_past_a_limit(text: &str, words: &str) {
    let error = checked(text).diagnostics.remove(0);
    assert!(error.code == Code::Limit && error.message.contains(words), "{}", error.message);
}

#[test]
fn one_scoring_peeks_at_a_choice_once() {
    let twice = "choice c# { evaluator a { when eligible(c@) } -> t evaluator b(weight: best(c@)) { k: rising } -> t }";
    assert_eq!(
        first_tick(&levels("root -> c60 choice c0 { evaluator a { k: rising } -> t }", twice, 60)),
        Status::Success
    );
}

#[test]
fn peeks_that_double_or_go_on_are_refused() {
    let both = "{ evaluator e { when eligible(a@) && eligible(b@) } -> t }";
    let first = "root -> a60 choice a0 {} choice b0 {}";
    assert_past_a_limit(&levels(first, &format!("choice a# {both} choice b# {both}"), 60), "steps in one tick");
    let line = "choice a# { evaluator e { when eligible(a@) } -> t }";
    assert_past_a_limit(&levels("root -> a5000 choice a0 {}", line, 5000), "inside one another");
}

#[test]
fn functions_and_sums_that_multiply_are_refused() {
    let first = "root -> t let f0(v: float) = v * k";
    assert_past_a_limit(&levels(first, "let f#(v: float) = f@(v + 1) * f@(v * 3)", 60), "operations");
    let first = "root -> t targets l { v: float } let s0 = k";
    assert_past_a_limit(&levels(first, "let s# = sum_of(l, l.v * s@)", 5000), "inside one another");
}

#[test]
fn a_loop_counts_two_rounds_a_tick_however_deep_it_lies() {
    assert_eq!(first_tick(&levels("root -> s100 sequence s0 = t", "sequence s# = loop { s@ }", 100)), Status::Running);
    // 18 levels run 786,430 steps, which fits once but not twice.
    let doubling = |root: &str| levels(&format!("root -> {root} sequence s0 = t"), "sequence s# = do s@ -> do s@", 18);
    assert!(!checked(&doubling("s18")).has_errors());
    assert_past_a_limit(&doubling("loop { s18 }"), "steps in one tick");
}

#[test]
fn arms_that_multiply_are_refused() {
    let line = "sequence s# = if k > 0 { all { s@, wait(1s) } } else { all { wait(1s), s@ } }";
    assert_eq!(first_tick(&levels("root -> s6 sequence s0 = t", line, 6)), Status::Running);
    assert_past_a_limit(&levels("root -> s60 sequence s0 = t", line, 60), "arms");
}
