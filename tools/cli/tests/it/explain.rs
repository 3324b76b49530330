//! `usl explain`.

use crate::folder::{Folder, Output};

fn explain(options: &str, evaluators: &str, arguments: &str) -> Output {
    let declarations = "blackboard { p: float, on: bool, home: vec3 } targets foes { near: float } task t";
    let graph = format!("graph g {declarations} root -> c choice c({options}) {{ {evaluators} }}");
    Folder::with(&[("g.usl", &graph)]).usl(&format!("explain g.usl {arguments}"))
}

#[test]
fn the_first_line_says_why_the_winner_won() {
    let two =
        |a: &str, b: &str| format!("evaluator a({a}) {{ p: rising }} -> t evaluator b({b}) {{ p: falling }} -> t");
    for (options, evaluators, p, reason) in [
        ("", two("", ""), "0.25", "b wins with 0.75, ahead of a with 0.25"),
        ("", two("", ""), "0.5", "a ties with b at 0.5, and comes first"),
        ("", two("", ""), "1", "a wins with 1: nothing else is eligible"),
        ("", two("rank: 1", ""), "0.25", "a wins with 0.25: its rank 1 is above the rank 0 of b"),
        ("pick: first", two("", ""), "0.25", "a wins as the first candidate, whatever its score"),
        ("pick: weighted", two("", "weight: 3"), "0.5", "it draws at random, and b is likeliest, at 75%"),
        ("pick: weighted, top: 0.5", two("", "weight: 3"), "0.5", "it draws at random, and b is likeliest, at 100%"),
        ("", two("", ""), "NaN", "nothing is eligible and there is no fallback, so it fails"),
    ] {
        let text = explain(options, &evaluators, &format!("--set p={p}")).success();
        assert_eq!(text.lines().next().unwrap(), format!("choice c: {reason}"));
    }
}

#[test]
fn it_says_why_an_evaluator_is_not_eligible() {
    for (evaluator, arguments, cause) in [
        ("{ when on }", "", "`when on` is false"),
        ("{ while on }", "", "`while on` is false"),
        ("{ p: rising }", "", "`p: rising` is 0"),
        ("{ p: rising }", "--set p=nan", "`p: rising` is NaN"),
        ("{ p: rising }", "--set p=0.2", "0.2 is not above the threshold of 0.3"),
        ("(weight: p) {}", "", "its weight is 0"),
        ("(each: foes) {}", "", "`foes` is empty"),
    ] {
        let text = explain("threshold: 0.3", &format!("evaluator a {evaluator} -> t"), arguments).success();
        assert!(text.starts_with("choice c (threshold 0.3): nothing is eligible"), "{text}");
        assert!(text.contains(&format!("a: not eligible ({cause})")), "{text}");
    }
}

#[test]
fn vectors_and_records_can_be_set() {
    let evaluator = "evaluator a(each: foes, weight: length(home)) { foes.near: power } -> t";
    let text = explain("", evaluator, "--set home=0,3,4 --set foes.0.id=9 --set foes.0.near=0.5").success();
    assert!(text.contains("> a[9]: 1.25 (weight 5)") && text.contains("0.5 -> 0.25"), "{text}");
    assert!(text.ends_with("The first tick: root -> c.a -> t (running)\n"), "{text}");
    for (arguments, message) in [
        ("--set foes.0.near=1", "a record needs an id"),
        ("--set home=1,2", "three numbers"),
        ("--set on=maybe", "`true` or `false`"),
        ("--set hom.x=1", "did you mean `home`?"),
        ("--set p", "KEY=VALUE"),
        ("--choice d", "no choice `d`"),
    ] {
        assert!(explain("", evaluator, arguments).failure(2).contains(message), "{arguments}");
    }
}

#[test]
fn a_record_may_be_emptied_in_any_letter_case() {
    let graph = "graph g targets foes { near: float } root -> c choice c { evaluator e(each: foes) {} -> wait(1s) }";
    let report = Folder::with(&[("g.usl", graph)]).usl("explain g.usl --set foes.0.near=1 --set Foes.0.ID=none");
    assert!(report.success().contains("nothing is eligible"));
}

#[test]
fn an_inner_choice_sees_what_was_written_on_the_way_to_it() {
    let graph = "graph g blackboard { foe_at: float, fear: float, noise: float } targets foes { at: float } task go
        root -> set(fear: noise) -> top
        choice top {
            evaluator fight(each: foes, into: { foe_at: at }) {} -> combat
            evaluator rest(weight: 0.5) {} -> go -> wait(2s) -> set(foe_at: 7) -> camp
            evaluator never { when noise > 5 } -> cellar
        }
        choice combat { evaluator melee { when foe_at < 2 } -> go evaluator hide { when foe_at >= 2 } -> go }
        choice camp { evaluator sleep(weight: foe_at) {} -> go }
        choice cellar { evaluator cower { fear: rising } -> go }";
    let text = Folder::with(&[("g.usl", graph)])
        .usl("explain g.usl --set foes.0.id=1 --set foes.0.at=20 --set noise=0.25")
        .success();
    for line in [
        "choice combat: hide wins",
        "choice camp: sleep wins with 7",
        "choice cellar: cower wins with 0.25",
        "top.fight -> combat.hide",
    ] {
        assert!(text.contains(line), "{line} is not in {text}");
    }
}

#[test]
fn the_first_tick_goes_the_likeliest_way() {
    for (a, b, way) in [(1.0, 1.01, "c.b"), (1.01, 1.0, "c.a")] {
        let evaluators = format!("evaluator a(weight: {a}) {{}} -> t evaluator b(weight: {b}) {{}} -> t");
        assert!(explain("pick: weighted", &evaluators, "").success().ends_with(&format!("{way} -> t (running)\n")));
    }
}

#[test]
fn arms_stand_beside_each_other_in_the_first_tick() {
    let folder = Folder::with(&[("g.usl", "graph g task walk task call root -> all { walk, wait(0s) -> call }")]);
    let text = folder.usl("explain g.usl").success();
    assert!(text.ends_with("root -> walk, and beside it wait -> call (running)\n"), "{text}");
}

#[test]
fn an_event_can_be_sent() {
    let graph = "graph g event noise { loudness: float } root -> c choice c { evaluator e(on: noise) { noise.loudness: rising } -> wait(1s) }";
    let folder = Folder::with(&[("g.usl", graph)]);
    assert!(folder.usl("explain g.usl --set noise.0.loudness=0.8").success().contains("wins with 0.8"));
    assert!(folder.usl("explain g.usl --set noise.0.loudness=loud").failure(2).contains("expected a number"));
}
