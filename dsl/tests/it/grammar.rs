//! What valid text parses to.

use usgraph_dsl::syntax::{Body, ClauseKind, Expr, ExprKind, Item, ItemKind, StatementKind};
use usgraph_dsl::{RESERVED, is_name, parse, parse_expression};

pub const EVERYTHING: &str = include_str!("everything.usl");

fn items(text: &str) -> Vec<Item> {
    let parsed = parse(text);
    assert_eq!(parsed.errors, [], "{text}");
    parsed.file.items
}

fn value(text: &str) -> ExprKind {
    parse_expression(text).unwrap().kind
}

/// The expression with a pair of brackets around each operation.
fn grouped(text: &str) -> String {
    fn show(expr: &Expr, text: &str) -> String {
        match &expr.kind {
            ExprKind::Binary { left, right, .. } => {
                format!("[{}{}{}]", show(left, text), &text[left.span.end..right.span.start], show(right, text))
            }
            ExprKind::Unary { value, .. } => {
                format!("[{}{}]", &text[expr.span.start..value.span.start], show(value, text))
            }
            _ => text[expr.span.range()].to_owned(),
        }
    }
    show(&parse_expression(text).unwrap(), text)
}

/// The text of each statement in the last declaration, which is a test.
fn statements(text: &str) -> Vec<&str> {
    let Some(ItemKind::Test { statements, .. }) = items(text).pop().map(|item| item.kind) else { panic!("{text}") };
    statements.iter().map(|statement| &text[statement.span.range()]).collect()
}

#[test]
fn every_form_parses() {
    let items = items(EVERYTHING);
    assert_eq!(items.len(), 25);
    let ItemKind::Choice(choice) = &items[15].kind else { panic!() };
    assert_eq!(items[15].doc, "What to do next.");
    let attack = &choice.evaluators[0];
    assert!(matches!(attack.clauses[1].kind, ClauseKind::While(_)));
    assert_eq!(&EVERYTHING[attack.finally.as_ref().unwrap().span.range()], "set(mood: calm)");
    assert_eq!(&EVERYTHING[attack.chain.as_ref().unwrap().span.range()], "set(mood: angry) -> walk(to: exit)");
    let ItemKind::Sequence { body: Body { chain, .. }, .. } = &items[14].kind else { panic!() };
    let arrows: Vec<_> = chain.steps.iter().map(|step| &EVERYTHING[step.arrow.range()]).collect();
    assert_eq!(arrows, ["=", "->", "->"]);
    assert_eq!(&EVERYTHING[chain.steps[1].otherwise.as_ref().unwrap().span().range()], "idle");
    let ItemKind::Test { statements, .. } = &items[16].kind else { panic!() };
    assert!(matches!(statements[8].kind, StatementKind::ExpectPicked { evaluator: None, .. }));
}

#[test]
fn precedence_is_rusts() {
    assert_eq!(grouped("a - b - c * d % e"), "[[a - b] - [[c * d] % e]]");
    assert_eq!(grouped("a || b && !c == -d.x + 1"), "[a || [b && [[!c] == [[-d.x] + 1]]]]");
    assert_eq!(grouped("--a<-b"), "[[-[-a]]<[-b]]");
}

#[test]
fn numbers_are_rusts() {
    for (text, int) in [("1_000", 1000), ("0xFF", 255), ("0b1_01", 5), ("0o17", 15), ("7i32", 7), ("0x1e", 30)] {
        assert_eq!(value(text), ExprKind::Int(int));
    }
    for (text, float) in [("1e-3", 1e-3), ("1.", 1.0), ("2.5E+2", 250.0), ("1_0.0_1", 10.01), ("3f32", 3.0)] {
        assert_eq!(value(text), ExprKind::Float(float));
    }
    for (text, seconds) in [("250ms", 0.25), ("1.5s", 1.5), ("2min", 120.0), ("1e3ms", 1.0)] {
        assert_eq!(value(text), ExprKind::Duration(seconds));
    }
}

#[test]
fn strings_names_and_comments_are_rusts() {
    let text =
        "use \"a\\\"\\u{e9}\\x41\\\n   b\" /* a /* nested */ task */ use r#\"c\\\"d\"# task r#if task cafe\u{301}";
    let said: Vec<_> = items(text)
        .into_iter()
        .map(|item| match item.kind {
            ItemKind::Use(path) => path.value,
            ItemKind::Task { name, .. } => name.text,
            _ => panic!(),
        })
        .collect();
    assert_eq!(said, ["a\"éAb", "c\\\"d", "if", "caf\u{e9}"]);
    assert_eq!(items("//// rule\r\n/// one\r\n// aside\r\n///  two\r\ntask a")[0].doc, "one\n two");
}

#[test]
fn only_reserved_words_are_refused_as_names() {
    for word in RESERVED.iter().chain(&["_", "1a", "a b", ""]) {
        assert!(!is_name(word) && !parse(&format!("task {word}")).errors.is_empty(), "{word}");
    }
    for word in ["keys", "tick", "set", "running", "self", "iffy", "do_it", "_a", "größe", "of", "r", "cubic"] {
        assert!(is_name(word));
        items(&format!(
            "task {word} let a = if {word} {{ -1 }} else {{ match {word} {{ {word} => {word} }} }}
             choice c {{ evaluator e {{ when {word} {word}: {word} {word}.x: {word} }} -> {word} }}"
        ));
    }
}

#[test]
fn commas_in_braces_are_optional() {
    let ExprKind::Keys(keys) = value("keys { -2: 1  -1: 2 cubic 0: -3 constant +1: 0 }") else { panic!() };
    let keys: Vec<_> = keys.iter().map(|key| (key.time.value, key.value.value, key.mode.is_some())).collect();
    assert_eq!(keys, [(-2.0, 1.0, false), (-1.0, 2.0, true), (0.0, -3.0, true), (1.0, 0.0, false)]);
    let ItemKind::Choice(choice) = &items("choice c { evaluator e { a: rising b: falling f(b): 1 } }")[0].kind else {
        panic!()
    };
    assert_eq!(choice.evaluators[0].clauses.len(), 3);
}

#[test]
fn an_input_in_parentheses_needs_no_comma_before_it() {
    let clauses = ["when on", "(a / 2): rising", "(v - w).x: power(3)", "(b): 1 - bell", "f(c): step()"];
    let text = format!("choice c {{ evaluator e {{ {} }} }}", clauses.join(" "));
    let ItemKind::Choice(choice) = &items(&text)[0].kind else { panic!() };
    let found: Vec<_> = choice.evaluators[0].clauses.iter().map(|clause| &text[clause.span.range()]).collect();
    assert_eq!(found, clauses);

    let without_curve = "choice c { evaluator e { a: normalize(b, 0, 9): rising } }";
    assert_eq!(parse(without_curve).errors[0].span.start, without_curve.rfind(':').unwrap());
}

#[test]
fn words_of_tests_are_still_names() {
    assert_eq!(statements("test \"\" { expect running drill tick }"), ["expect running drill", "tick"]);
    assert_eq!(statements("let running = true test \"\" { expect running tick }"), ["expect running", "tick"]);
    assert_eq!(statements("task tick test \"\" { expect running\ntick tick }"), ["expect running\ntick", "tick"]);
    assert_eq!(
        statements("test \"\" { expect running tick\nexpect running\ntick }"),
        ["expect running tick", "expect running", "tick"]
    );
    assert_eq!(
        statements("test \"\" { expect running set expect running set(a: 1) }"),
        ["expect running set", "expect running", "set(a: 1)"]
    );
    assert_eq!(statements("test \"\" { expect picked tick.a expect picked tick expect status tick }").len(), 5);
}

#[test]
fn a_word_that_can_open_a_declaration_is_still_a_name() {
    fn cuts(text: &str) -> Vec<&str> {
        items(text).iter().map(|item| &text[item.span.range()]).collect()
    }
    for declarations in [
        &["root -> override", "let a = extend", "choice event {} -> do event", "task extend"][..],
        &["task event", "event event", "event override", "let a = 1", "override let override = event"],
        &["graph extend", "extend choice remove { evaluator a {} -> remove remove remove }"],
    ] {
        assert_eq!(cuts(&declarations.join("\n")), declarations);
        assert_eq!(cuts(&declarations.join(" ")), declarations);
    }
}

#[test]
fn newer_statements_leave_older_ones_as_they_were() {
    for expected in [
        &["expect !running", "tick"][..],
        &["expect running send", "tick(2)"],
        &["expect running", "send noise", "send tick"],
        &["expect running", "tick(3)", "finish success", "finish success failure"],
    ] {
        assert_eq!(statements(&format!("test \"\" {{ {} }}", expected.join(" "))), expected);
    }
}

#[test]
fn the_generated_parser_is_of_this_grammar() {
    let copy = include_str!("../../src/usl.pest.rs").lines().filter_map(|line| line.strip_prefix("//|"));
    let advice = "the parser is stale: cargo run --manifest-path dsl/generate/Cargo.toml";
    assert!(copy.eq(include_str!("../../src/usl.pest").lines()), "{advice}");
}
