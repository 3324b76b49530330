//! Examples of one graph's picks, given to another whose numbers are all wrong.

use usgraph_compiler::expr::Word;
use usgraph_compiler::interface::{Type, Variable};
use usgraph_compiler::lower::lower;
use usgraph_compiler::play::explain::Explainer;
use usgraph_compiler::play::script::{Place, World};
use usgraph_runtime::{Entity, random::draw};
use usgraph_tune::{Edit, Example, Selection, Tuner, Unmet, Wanted};

use crate::{MINE, checked, edited, shown, tune};

const VILLAGER: &str = include_str!("villager.usl");

/// What a choice picks for inputs that are even over their ranges. A list gets up to two records.
fn picks(text: &str, choice: &str, count: usize, mut seed: u64, fixed: &[(&str, bool)]) -> Vec<Example> {
    let checked = checked(text);
    let program = lower(checked.graph.as_ref().unwrap(), &checked.sources);
    let (interface, choice) =
        (program.interface.clone(), program.choices.ids().find(|&id| program.choices[id].name == choice).unwrap());
    let mut explainer = Explainer::new(program);
    let mut example = || {
        let mut world = World::new(&interface);
        let mut set = |name: &str, value: Word| world.set(Place::find(&interface, name).unwrap(), value);
        let any = |variable: &Variable, share: f32| match variable.ty {
            Type::Float => variable.range.map_or(share, |[lo, hi]| lo + share * (hi - lo)).into(),
            Type::Bool => (share < 0.5).into(),
            Type::Enum(id) => ((share * interface.enums[id].variants.len() as f32) as i32).into(),
            _ => Word(0),
        };
        interface.keys.iter().for_each(|key| set(&key.name, any(key, draw(&mut seed))));
        for (id, list) in interface.lists.entries() {
            for record in 0..(3.0 * draw(&mut seed)) as u64 {
                let path = |name: &str| format!("{}.{record}.{name}", list.name);
                set(&path("id"), Some(Entity::new(record)).into());
                list.fields.iter().for_each(|field| set(&path(&field.name), any(field, draw(&mut seed))));
                let factors = interface.factors.iter().filter(|factor| factor.of == Some(id));
                factors.for_each(|factor| set(&path(&factor.name), draw(&mut seed).into()));
            }
        }
        fixed.iter().for_each(|&(name, value)| set(name, value.into()));
        let route = explainer.route(&world, choice);
        let evaluator = explainer.winner(&world, &route).unwrap().map(|(evaluator, _)| evaluator);
        Example { world, events: Vec::new(), choice, wanted: Wanted { evaluator, record: None } }
    };
    (0..count).map(|_| example()).collect()
}

/// Every number under these names is off: a place on a curve by 0.1 to 0.25, and any other by a factor of 1.3 to 2.
/// No curve is turned over, so where a `smoothstep` has both ends, they move together.
fn spoilt(text: &str, only: &[&str], mut seed: u64) -> String {
    let selection = Selection { only: only.iter().map(|name| (*name).into()).collect(), ..Selection::default() };
    let numbers = usgraph_tune::numbers(&checked(text), &selection).unwrap();
    let mut shift_of_from = None;
    let spoil = |number: &usgraph_tune::Number| {
        let (value, [lo, hi], size) = (number.value(), number.ends(), draw(&mut seed));
        let by_factor = [value * (1.3 + 0.7 * size), value / (1.3 + 0.7 * size)];
        let mut ways = if lo >= 0.0 && hi <= 1.0 && !number.name.ends_with("width") {
            [1.0, -1.0].map(|sign| value + sign * (0.1 + 0.15 * size))
        } else {
            by_factor
        };
        ways.rotate_left(usize::from(draw(&mut seed) < 0.5));
        let shifted = shift_of_from.take().map(|shift: f32| value + shift);
        let new = shifted.into_iter().chain(ways).find(|new| (lo..=hi).contains(new)).unwrap();
        shift_of_from = number.name.ends_with(".from").then_some(new - value);
        Edit { name: String::new(), span: number.span, old: String::new(), new: format!("{new:.2}") }
    };
    edited(text, &numbers.iter().filter(|number| number.fixed.is_none()).map(spoil).collect::<Vec<_>>())
}

/// The percentage of unseen inputs on which the spoilt graph agrees with the teacher, before and after.
fn learns(teacher: &str, choice: &str, only: &[&str], fixed: &[(&str, bool)], seed: u64) -> [f32; 2] {
    let (pupil, examples) = (spoilt(teacher, only, seed), picks(teacher, choice, 600, seed + 100, fixed));
    let start = std::time::Instant::now();
    let outcome = tune(&pupil, &examples);
    let (time, unseen) = (start.elapsed(), picks(teacher, choice, 2000, 7, fixed));
    assert!(outcome.tests.iter().all(|[before, after]| after >= before));
    let agreement = [&pupil, &edited(&pupil, &outcome.edits)].map(|text| {
        let found = picks(text, choice, unseen.len(), 7, fixed);
        100.0 * found.iter().zip(&unseen).filter(|(a, b)| a.wanted == b.wanted).count() as f32 / unseen.len() as f32
    });
    println!(
        "{choice}, seed {seed}: {agreement:?}% of unseen inputs, {:?} of the examples, {} moved, {time:.2?}",
        outcome.agreeing,
        outcome.edits.len()
    );
    agreement
}

fn learns_the_villager(seed: u64) -> [f32; 2] {
    learns(VILLAGER, "day", &[], &[], seed)
}

/// With the alarm raised and nobody being carried, since otherwise ranks decide.
fn learns_the_emergency(seed: u64) -> [f32; 2] {
    learns(MINE, "emergency", &["emergency", "weary", "fit", "beatable"], &[("alarm", true), ("carrying", false)], seed)
}

#[test]
fn thirty_wrong_numbers_are_put_right() {
    assert_eq!(usgraph_tune::numbers(&checked(VILLAGER), &Selection::default()).unwrap().len(), 30);
    let [before, after] = learns_the_villager(0);
    assert!(before < 75.0 && after >= 95.0, "{before} {after}");
}

#[test]
fn so_is_the_mines_emergency() {
    let [before, after] = learns_the_emergency(0);
    assert!(before < 90.0 && after >= 95.0, "{before} {after}");
}

#[test]
#[ignore = "prints the figures of docs/benchmarks.md"]
fn figures() {
    for learn in [learns_the_villager, learns_the_emergency] {
        assert!((0..10).map(learn).all(|[before, after]| after > before));
    }
}

#[test]
fn a_graph_that_agrees_is_left_alone() {
    let outcome = tune(VILLAGER, &picks(VILLAGER, "day", 100, 1, &[]));
    assert_eq!((outcome.edits, outcome.agreeing, outcome.held_out), (vec![], [100, 100], Some((20, [20, 20]))));
}

#[test]
fn one_wrong_number_is_found_and_the_same_seed_finds_the_same() {
    let (pupil, examples) = (VILLAGER.replace("weight: 0.7", "weight: 0.4"), picks(VILLAGER, "day", 300, 1, &[]));
    let outcome = tune(&pupil, &examples);
    assert_eq!((shown(&outcome.edits), outcome.agreeing[1]), (vec!["day.play.weight = 0.7".into()], 300));
    assert_eq!(tune(&pupil, &examples).edits, outcome.edits);
}

#[test]
fn a_few_wrong_examples_are_named_and_do_not_spoil_the_rest() {
    let mut examples = picks(VILLAGER, "day", 300, 1, &[]);
    for at in (0..300).step_by(20) {
        let evaluator = examples[at].wanted.evaluator.as_mut().unwrap();
        evaluator.0 = (evaluator.0 + 3) % 6;
    }
    let outcome = tune(&spoilt(VILLAGER, &[], 1), &examples);
    let (wrong, right): (Vec<&(usize, Wanted, Unmet)>, Vec<_>) = outcome.unmet.iter().partition(|it| it.0 % 20 == 0);
    assert!(wrong.len() >= 12 && right.len() <= 6, "{wrong:?} {right:?}");
}

#[test]
fn each_suggestion_makes_the_pick_and_counts_the_others_that_it_changes() {
    let (graph, examples) = (checked(VILLAGER), picks(VILLAGER, "day", 50, 2, &[]));
    let mut tuner = Tuner::new(&graph, &Selection::default()).unwrap();
    let moments: Vec<_> = examples.iter().map(|it| tuner.moment(&[Word(0); 8], &it.world, it.choice)).collect();
    assert!(tuner.suggest(&moments[0], examples[0].wanted).is_empty());
    for wanted in examples[1..10].iter().map(|it| it.wanted).filter(|it| *it != examples[0].wanted) {
        let suggestions = tuner.suggest(&moments[0], wanted);
        assert!(!suggestions.is_empty());
        for suggestion in suggestions {
            let after = picks(&edited(VILLAGER, &suggestion.edits), "day", 50, 2, &[]);
            assert_eq!(after[0].wanted, wanted, "{:?}", suggestion.edits);
            for ((old, new), moment) in examples.iter().zip(&after).zip(&moments) {
                assert_eq!(suggestion.changes(moment), old.wanted != new.wanted);
            }
        }
    }
}
