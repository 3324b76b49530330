//! Huge graphs are checked on a small stack, and those past a limit are refused.

use usgraph_compiler::check::{Checked, MemoryLoader, check};
use usgraph_compiler::diagnostic::{Code, Style};
use usgraph_compiler::lower::lower;
use usgraph_compiler::play::script::Session;
use usgraph_runtime::Status;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

/// On a stack of 2 MiB, which is what a thread gets unless it asks for more.
fn checked_with(body: &str, loader: &mut MemoryLoader) -> Checked {
    let text = format!("graph huge\nblackboard {{ f: float }}\n{body}");
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(2 << 20);
        thread.spawn_scoped(scope, || check("huge.usl", &text, loader)).unwrap().join().unwrap()
    })
}

fn checked(body: &str) -> Checked {
    checked_with(body, &mut MemoryLoader::default())
}

/// The key after one pass.
fn result(body: &str) -> f32 {
    let checked = checked(body);
    let graph = checked.graph.as_ref().unwrap_or_else(|| panic!("{}", checked.render(Style::Short)));
    let mut session = Session::new(lower(graph, &checked.sources), 0);
    assert_eq!(session.tick(0.1).status, Status::Success);
    session.world.keys.iter().next().unwrap()[0].float()
}

fn assert_refused(checked: &Checked, words: &str) {
    let text = checked.render(Style::Short);
    assert!(
        checked.diagnostics.len() == 1 && checked.diagnostics[0].code == Code::Limit && text.contains(words),
        "{text}"
    );
}

#[test]
fn long_chains_of_declarations() {
    const N: usize = 10_000;
    let lets = lines(N, |at| format!("let v{at} = v{} + 1", at + 1));
    assert_eq!(result(&format!("{lets} let v{N} = f root -> set(f: v0)")), 10_000.0);
    let curves = lines(N, |at| format!("curve c{at} = 1 - c{}", at + 1));
    let choice = "root -> pick choice pick { evaluator go { f: c0 } -> set(f: 1) }";
    assert_eq!(result(&format!("{curves} curve c{N} = falling {choice}")), 1.0);
    let sequences = lines(N, |at| format!("sequence s{at} = do s{}", at + 1));
    assert_eq!(result(&format!("{sequences} sequence s{N} = set(f: 2) root -> s0")), 2.0);
    let choices = lines(N, |at| format!("choice c{at} {{}} -> c{}", at + 1));
    assert_eq!(result(&format!("{choices} sequence c{N} = set(f: 3) root -> c0")), 3.0);
}

#[test]
fn a_chain_of_50_000_steps() {
    assert_eq!(result(&format!("task t root {} -> set(f: 1)", "-> t ".repeat(50_000))), 1.0);
}

#[test]
fn the_deepest_expressions() {
    assert_eq!(result(&format!("root -> set(f: f{})", " + 1".repeat(198))), 198.0);
    assert_eq!(result(&format!("root -> set(f: {} {{ 7 }})", "if f > 1 { 1 } else ".repeat(190))), 7.0);
    assert_eq!(result(&format!("root -> set(f: {}-4{})", "abs(-".repeat(62), ")".repeat(62))), 4.0);
}

#[test]
fn values_that_double_stay_small() {
    let lets = lines(60, |at| format!("let v{at} = v{0} + v{0}", at + 1));
    assert_eq!(result(&format!("{lets} let v60 = f + 1 root -> set(f: v0)")), 2f32.powi(60));
    let curves = lines(60, |at| format!("curve c{at} = c{0} * 0.5 + c{0} * c{0}", at + 1));
    let checked =
        checked(&format!("{curves} curve c60 = x root -> pick choice pick {{ evaluator go {{ f: c0 }} -> set() }}"));
    assert!(checked.graph.unwrap().exprs.size() < 1000);
}

#[test]
fn steps_that_double_are_refused_but_branches_are_not() {
    let doubling = lines(70, |at| format!("sequence s{at} = do s{0} -> do s{0}", at + 1));
    assert_refused(&checked(&format!("{doubling} sequence s70 = set(f: 1) root -> s0")), "steps in one tick");
    let ladder = lines(60, |at| format!("choice c{at} {{ evaluator a {{ f: rising }} -> c{0} }} -> c{0}", at + 1));
    assert_eq!(result(&format!("{ladder} sequence c60 = set(f: 1) root -> c0")), 1.0);
}

#[test]
fn a_large_curve_on_many_inputs_is_refused() {
    let keys = lines(4000, |at| format!("{}: 0.{} cubic", at as f32 / 4000.0, at % 7));
    let pairs = lines(100, |at| format!("abs({at}e-3): wavy"));
    let body =
        format!("curve wavy = keys {{ {keys} }} root -> pick choice pick {{ evaluator go {{ {pairs} }} -> set() }}");
    assert_refused(&checked(&body), "operations");
}

#[test]
fn values_that_would_be_generated_too_often_are_refused() {
    let lets = lines(3000, |at| format!("let v{} = v{at} + 1", at + 1));
    let steps = lines(3000, |at| format!("-> set(f: v{at})"));
    assert_refused(&checked(&format!("let v0 = f {lets} root {steps}")), "generated code");
    assert!(!checked(&format!("let v0 = f {lets} root -> set() sequence _spare = set() {steps}")).has_errors());
}

#[test]
fn nodes_steps_and_tokens_count_across_libraries() {
    let refused = |own: String, library: String, words: &str| {
        let mut loader = MemoryLoader::default().with("more.usl", library).with("last.usl", "task last");
        let checked = checked_with(&format!("use \"more.usl\" use \"last.usl\" task t root -> t {own}"), &mut loader);
        assert_refused(&checked, words);
        assert_eq!(checked.sources[checked.diagnostics[0].span().file].name, "more.usl");
    };
    refused("choice c {}".into(), "sequence s = t ".repeat(100_000), "100000 sequences, choices and evaluators");
    refused(String::new(), format!("sequence s = t {}", "-> t ".repeat(249_999)), "250000 steps");
    refused("/**/".repeat(600_000), "/**/".repeat(400_000), "1000000 words and symbols");
    assert!(!checked(&format!("root -> set() {}", "/**/".repeat(999_900))).has_errors());
}

#[test]
fn lists_have_limits() {
    let names = |count| lines(count, |at| format!("n{at}"));
    assert!(!checked(&format!("enum kind {{ {} }} root -> set()", names(254))).has_errors());
    assert_refused(&checked(&format!("enum kind {{ {} }} let a = n254 root -> set()", names(255))), "variants");
    let params = lines(65, |at| format!("n{at}: int = 0,"));
    assert_refused(&checked(&format!("task t({params}) root -> t(n64: 1)")), "parameters");
    let keys = lines(4097, |at| format!("{at}: 0"));
    assert_refused(&checked(&format!("curve c = keys {{ {keys} }} root -> set()")), "keys");
    assert_refused(&checked("root -> set() test \"long\" { tick(6000000) tick(6000000) tick }"), "ticks");
}

#[test]
fn libraries_have_limits() {
    let library = |at: usize| format!("use \"{0}.usl\" use \"./{0}.usl\"", at + 1);
    let chain = |last: usize| {
        (0..last).fold(MemoryLoader::default().with(&format!("{last}.usl"), ""), |loader, at| {
            loader.with(&format!("{at}.usl"), if at < 31 { library(at) } else { format!("use \"{}.usl\"", at + 1) })
        })
    };
    assert!(!checked_with("use \"0.usl\" root -> set()", &mut chain(31)).has_errors());
    assert_refused(&checked_with("use \"0.usl\" root -> set()", &mut chain(32)), "deeper");
    let mut many = (0..1001).fold(MemoryLoader::default(), |loader, at| loader.with(&format!("{at}.usl"), ""));
    assert_refused(
        &checked_with(&(lines(1001, |at| format!("use \"{at}.usl\"")) + "root -> set()"), &mut many),
        "libraries",
    );
}

#[test]
fn only_so_many_diagnostics_are_shown() {
    let errors = checked(&(lines(5000, |at| format!("let value{at} = valeu{at}")) + "root -> set()")).diagnostics;
    assert_eq!((errors.len(), errors[100].code), (101, Code::Limit));
    let warnings = checked(&(lines(5000, |at| format!("task t{at}")) + "root -> set()"));
    assert_eq!((warnings.diagnostics[100].code, warnings.graph.is_some()), (Code::MoreWarnings, true));
    let ring =
        checked(&(lines(5000, |at| format!("sequence s{at} = s{}", (at + 1) % 5000)) + "root -> s0")).diagnostics;
    assert_eq!((ring.len(), ring[0].labels.len()), (1, 50));
}
