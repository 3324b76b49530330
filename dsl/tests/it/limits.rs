//! Large and deep input: what is within the limits parses, and the rest is refused without harm.

use usgraph_dsl::limits::{MAX_BYTES, MAX_DEPTH, MAX_ERRORS, MAX_NESTING, MAX_TOKENS};
use usgraph_dsl::syntax::ItemKind;
use usgraph_dsl::{ErrorKind, format, parse};

fn errors(text: &str) -> Vec<ErrorKind> {
    parse(text).errors.iter().map(|error| error.kind).collect()
}

fn nested([before, after]: [&str; 2], times: usize) -> String {
    format!("let a = {}1{}", before.repeat(times), after.repeat(times))
}

#[test]
fn nesting_stops_at_its_limit() {
    for shape in
        [["(", ")"], ["f(a: ", ")"], ["if ", " { 1 } else { 1 }"], ["match ", " {}"], ["if keys { ", " } else { 1 }"]]
    {
        assert!(format(&nested(shape, MAX_NESTING)).is_ok(), "{shape:?}");
        assert_eq!(errors(&nested(shape, MAX_NESTING + 1)), [ErrorKind::Limit], "{shape:?}");
        // Were any part parsed twice at each level, this would never end.
        assert_eq!(errors(&nested([shape[0], ""], MAX_NESTING)), [ErrorKind::Syntax]);
    }
    assert_eq!(errors(&nested(["if keys {} + ", ""], 5000)), [ErrorKind::Limit]);
}

#[test]
fn runs_without_brackets_count_as_depth() {
    for shape in [["1 + ", ""], ["-", ""], ["", " .x"], ["if a { 1 } else ", ""]] {
        let text = |times| nested(shape, times).replace("else 1", "else { 1 }");
        assert!(format(&text(MAX_DEPTH - 1)).is_ok(), "{shape:?}");
        assert_eq!(errors(&text(MAX_DEPTH)), [ErrorKind::Limit], "{shape:?}");
        assert_eq!(errors(&text(10_000)), [ErrorKind::Limit], "{shape:?}");
    }
}

#[test]
fn a_chain_may_have_50_000_steps() {
    let parsed = parse(&format!("root{}", " -> a".repeat(50_000)));
    assert!(matches!(&parsed.file.items[0].kind, ItemKind::Root(chain) if chain.steps.len() == 50_000));
}

#[test]
fn comments_nest_without_limit() {
    assert_eq!(errors(&format!("{}{}", "/*".repeat(100_000), "*/".repeat(100_000))), []);
}

#[test]
fn size_is_limited() {
    assert_eq!(errors(&" ".repeat(MAX_BYTES + 1)), [ErrorKind::Limit]);
    assert_eq!(errors(&",".repeat(MAX_TOKENS + 1)), [ErrorKind::Limit]);
    assert_eq!(errors(&"task 1\n".repeat(1000)).len(), MAX_ERRORS);
}
