//! The style, shown as text before and after.

use crate::grammar::EVERYTHING;
use crate::invariants::assert_invariants;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use usgraph_dsl::token::{TokenKind, tokens};
use usgraph_dsl::{format, parse};

#[track_caller]
fn becomes(before: &str, after: &str) {
    let formatted = format(before).unwrap();
    assert!(formatted == after, "it became:\n{formatted}");
    assert_invariants(before);
}

fn words() -> Vec<&'static str> {
    let code = tokens(EVERYTHING).filter(|token| token.kind != TokenKind::Comment);
    code.map(|token| &EVERYTHING[token.span.range()]).collect()
}

#[test]
fn the_sample_is_in_the_style() {
    becomes(EVERYTHING, EVERYTHING);
}

#[test]
fn line_ends_and_spaces_do_not_sway_the_result() {
    assert_eq!(format(&words().join(" ")), format(&words().join("\t\n")));
}

#[test]
fn spaces_commas_and_empty_lines() {
    becomes("", "");
    becomes(
        "\n\ngraph g blackboard{\n\na:float( 0,1, ),\n\n\n\nb:enum{x y}=x,\n\n}task t ( )\n\n\nlet c=- a*( 1+a )",
        "graph g\n\nblackboard {\n    a: float(0, 1)\n\n    b: enum { x, y } = x\n}\n\ntask t()\n\nlet c = -a * (1 + a)\n",
    );
}

#[test]
fn what_is_too_long_breaks_at_the_outermost_level() {
    let [a, b] = ["a".repeat(45), "b".repeat(45)];
    becomes(&format!("root -> {a}(1) -> {b} -> c"), &format!("root -> {a}(1)\n    -> {b}\n    -> c\n"));
    becomes(&format!("let x = {a} * 2 + {b}"), &format!("let x = {a} * 2\n    + {b}\n"));
    becomes(&format!("let x = max({a}, {b})"), &format!("let x = max(\n    {a},\n    {b},\n)\n"));
    becomes(
        &format!("let x = if c {{ {a} }} else {{ {b} }}"),
        &format!("let x = if c {{\n    {a}\n}} else {{\n    {b}\n}}\n"),
    );
    becomes(
        &format!("choice c {{ evaluator e {{ {a}: rising }} -> {b} }}"),
        &format!("choice c {{\n    evaluator e {{\n        {a}: rising\n    }} -> {b}\n}}\n"),
    );
}

#[test]
fn comments_stay_with_what_they_describe() {
    becomes(
        "blackboard { // keys\na: float, // first\nlonger: int // second\n\n// about c\nc: bool\n// last\n}\n// end",
        "blackboard {    // keys\n    a: float    // first\n    longer: int // second\n\n    // about c\n    c: bool\n    // last\n}\n// end\n",
    );
    becomes("let a = f(/* x */1 /* one */,2/* two */)", "let a = f(/* x */ 1 /* one */, 2 /* two */)\n");
    becomes("root -> a // why\n-> b", "root -> a // why\n    -> b\n");
    becomes("root // why\n-> a", "root // why\n    -> a\n");
}

#[test]
fn a_comma_that_carries_meaning_stays() {
    becomes(
        "task tick test \"\" { expect running, tick, }",
        "task tick\n\ntest \"\" {\n    expect running,\n    tick\n}\n",
    );
}

#[test]
fn windows_line_ends_stay() {
    let windows = EVERYTHING.replace('\n', "\r\n");
    becomes(&windows, &windows);
}

#[test]
fn text_with_an_error_is_not_formatted() {
    assert_eq!(format("task  a(").unwrap_err(), parse("task  a(").errors);
}

const FILLERS: &[&str] = &[
    "\n",
    "\n\n",
    " // c\n",
    "\n// c\n",
    "\n\n/// d\n\n",
    " /* c */ ",
    " /* c */\n",
    "\n/* c */ ",
    " /* c\n*/ ",
    " /*a*/ /*b*/ // c\n",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn comments_may_stand_anywhere(fillers in prop::collection::vec((0..words().len(), prop::sample::select(FILLERS)), 0..120)) {
        let mut words: Vec<_> = words().iter().map(|word| format!("{word} ")).collect();
        for (place, filler) in fillers {
            words[place].push_str(filler);
        }
        let text = words.concat();
        prop_assert_eq!(parse(&text).errors, []);
        assert_invariants(&text);
    }

    #[test]
    fn a_wrong_token_spoils_at_most_two_declarations(place in 0..words().len(), word in prop::sample::select(words())) {
        let token = tokens(EVERYTHING).filter(|token| token.kind != TokenKind::Comment).nth(place).unwrap();
        let mut text = EVERYTHING.to_owned();
        text.replace_range(token.span.range(), &format!(" {word} "));
        prop_assert!(parse(&text).errors.len() <= 2);
        assert_invariants(&text);
    }
}
