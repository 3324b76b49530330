//! What `extend`, `override` and `remove` leave of a library.

use usgraph_compiler::check::{MemoryLoader, check};
use usgraph_compiler::diagnostic::Style;
use usgraph_compiler::graph::{Action, Duration, Graph};

const BASE: &str = "let pace = 1.0 sequence nap = wait(pace) factor seen
    choice live { evaluator a { seen: rising } -> nap evaluator b { seen: falling } -> nap }";

fn graph(text: &str, libraries: &[(&str, &str)]) -> Graph {
    let mut loader = libraries.iter().fold(MemoryLoader::default().with("base.usl", BASE), |loader, (name, text)| {
        loader.with(name, format!("use \"base.usl\" {text}"))
    });
    let checked = check("g.usl", &format!("graph g {text} root -> live"), &mut loader);
    assert!(!checked.has_errors(), "{}", checked.render(Style::Plain));
    checked.graph.unwrap()
}

fn nap_micros(graph: &Graph) -> u64 {
    let Action::Wait(Duration::Fixed(micros)) = graph.sequences.iter().next().unwrap().chain.steps[0].action else {
        panic!()
    };
    micros
}

#[test]
fn additions_follow_the_order_of_use_and_an_override_keeps_its_place() {
    let text = r#"extend choice live { evaluator own {} -> nap  override evaluator a(rank: 3) {} -> nap  remove gone }
        use "second.usl" use "first.usl""#;
    let libraries = [
        ("first.usl", "extend choice live { evaluator late {} -> nap }"),
        ("second.usl", "extend choice live { evaluator early {} -> nap evaluator gone {} -> nap }"),
    ];
    let graph = graph(text, &libraries);
    let found: Vec<_> = graph.evaluators.iter().map(|it| (it.name.as_str(), it.rank)).collect();
    assert_eq!(found, [("a", 3), ("b", 0), ("early", 0), ("late", 0), ("own", 0)]);
}

#[test]
fn the_override_of_the_file_that_uses_the_others_wins_everywhere() {
    let libraries = [
        ("two.usl", "override let pace = 2"),
        ("three.usl", "override let pace = 3 use \"two.usl\""),
        ("four.usl", "override let pace = 4"),
    ];
    for (text, seconds) in [
        (r#"use "two.usl" use "three.usl""#, 3),
        (r#"use "three.usl" use "two.usl""#, 3),
        (r#"override let pace = 5 use "three.usl" use "four.usl""#, 5),
        (r#"use "four.usl" override sequence nap = wait(2 * pace)"#, 8),
    ] {
        assert_eq!(nap_micros(&graph(text, &libraries)), seconds * 1_000_000, "{text}");
    }
}

#[test]
fn a_formula_can_stand_in_for_a_factor_of_the_game() {
    let graph = graph(r#"use "base.usl" override factor seen = 0.25"#, &[]);
    let scores: Vec<_> = graph.evaluators.iter().map(|it| graph.exprs.constant(it.raw).unwrap().float()).collect();
    assert_eq!((scores, graph.interface.factors.len()), (vec![0.25, 0.75], 1));
}
