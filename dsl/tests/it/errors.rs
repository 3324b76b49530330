//! What the parser says about mistakes that people make.

use std::fmt::Write;
use usgraph_dsl::syntax::ItemKind;
use usgraph_dsl::{parse, parse_expression};

const MISTAKES: &[&str] = &[
    "grahp miner",
    "graph",
    "graph my-miner",
    "use common",
    "use \"ai\\common.usl\"",
    "use “common.usl”",
    "use \"common.usl",
    "task a /* note",
    "task a;",
    "# note",
    "task root",
    "task walk(to vec3)",
    "task walk(a: int b: int)",
    "blackboard { test: bool }",
    "blackboard { a = 1 }",
    "blackboard { a: }",
    "blackboard { a: float",
    "factor a = ",
    "factor a = .5",
    "factor a = 0.5f",
    "factor a = 1e99",
    "factor a = 0x",
    "factor a = 0 < b < 1",
    "factor a = b and c",
    "factor a = b = c",
    "factor a = b ^ 2",
    "factor a = if b { 1 }",
    "factor a = match b { c: 1 }",
    "factor a(threats)",
    "curve a = keys { 0: 0 smooth, 1: 1 }",
    "curve a = logistic(mid = 0.5)",
    "root = a",
    "root → a",
    "root -> a ->",
    "root -> a b",
    "root -> do try a",
    "root -> wait(2 s)",
    "root -> wait(2sec)",
    "sequence a -> b",
    "evaluator a {} -> b",
    "choice c { a {} -> b }",
    "choice c { evaluator a -> b }",
    "choice c { evaluator a { health } -> b }",
    "choice c { evaluator a { ammo > 0 } -> b }",
    "choice c { evaluator a { 1 - health: rising } -> b }",
    "choice c { evaluator a { health / 2: rising } -> b }",
    "root -> if a { b } else c",
    "root -> all { a b }",
    "root -> loop {}",
    "override choice c {}",
    "extend c {}",
    "extend choice c { play }",
    "test drills {}",
    "test \"a\" { tock }",
    "test \"a\" { finish }",
    "test \"a\" { expect picked shift }",
];

#[test]
fn mistakes_are_explained() {
    let mut report = String::new();
    for text in MISTAKES {
        let errors = parse(text).errors;
        let [error] = &errors[..] else { panic!("{text}: {errors:?}") };
        let before = " ".repeat(text[..error.span.start].chars().count());
        let under = "^".repeat(text[error.span.range()].chars().count().max(1));
        writeln!(report, "{text}\n{before}{under} {}", error.message).unwrap();
        writeln!(report, "{}", error.hint.as_ref().map_or(String::new(), |hint| format!("help: {hint}\n"))).unwrap();
    }
    insta::assert_snapshot!(report);
}

#[test]
fn one_run_reports_each_broken_declaration_and_keeps_the_rest() {
    let parsed = parse("factor a = (1 +\ntask ok\nchoice c {\n evaluator e { x: } -> ok\ncurve k = 1 $\nroot -> c");
    assert_eq!(parsed.errors.len(), 3);
    let broken = |kind: &ItemKind| match kind {
        ItemKind::Broken { keyword, name } => format!("{keyword} {}", name.as_ref().unwrap().text),
        _ => "whole".to_owned(),
    };
    let items: Vec<_> = parsed.file.items.iter().map(|item| broken(&item.kind)).collect();
    assert_eq!(items, ["factor a", "whole", "choice c", "curve k", "whole"]);
}

#[test]
fn a_lone_expression_must_be_all_of_the_text() {
    assert_eq!(parse_expression("a b").unwrap_err().message, "expected an operator or the end, found `b`");
    assert_eq!(parse_expression("").unwrap_err().message, "expected a value before the end of the text");
}
