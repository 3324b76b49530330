//! The index of definitions, references and curves.

use usgraph_compiler::index::DefinitionKind;

use crate::diagnostics::checked;

const GRAPH: &str = "graph guard
    /// How it feels.
    blackboard { mood: enum { calm, alert }, /** Of 100. */ health: float(0, 100), courage: float = 0.25 }
    let worried = mood == alert && hurt > 0.5
    factor hurt = 1 - normalize(health)
    curve brave = linear(offset: courage)
    targets threats { distance: float }
    task walk(speed: float = 1)
    root -> watch
    choice watch {
        evaluator go(each: threats) { when worried, threats.distance: brave, hurt: falling } -> walk(speed: 2) -> set(mood: alert)
    }
    test \"goes\" { expect picked watch.go }";

fn uses(text: &str, name: &str) -> usize {
    let checked = checked(text);
    let named = checked.index.references.iter().filter(|it| checked.index.definitions[it.definition].name == name);
    named.inspect(|it| assert_eq!(&text[it.span.start..it.span.end], name)).count()
}

#[test]
fn every_use_of_a_name_is_found_once() {
    for name in
        ["mood", "calm", "alert", "health", "worried", "hurt", "brave", "threats", "distance", "speed", "watch", "go"]
    {
        let written = GRAPH.split(|c: char| !c.is_alphabetic()).filter(|word| *word == name).count();
        assert_eq!(uses(GRAPH, name), written - 1, "{name}");
    }
}

#[test]
fn errors_leave_the_rest_of_the_index() {
    let faulty = GRAPH.replace("root -> watch", "root -> -> let cold = 1 + true");
    assert!(checked(&faulty).has_errors());
    assert_eq!([uses(&faulty, "alert"), uses(&faulty, "brave")], [2, 1]);
}

#[test]
fn definitions_have_their_types_and_parents() {
    let index = checked(GRAPH).index;
    let find = |name: &str| index.definitions.iter().find(|definition| definition.name == name).unwrap();
    assert_eq!(
        ["health", "worried", "walk"].map(|name| &*find(name).type_text),
        ["float(0, 100)", "bool", "(speed: float = 1)"]
    );
    let parents = ["alert", "distance", "speed", "go"].map(|name| &*index.definitions[find(name).parent.unwrap()].name);
    assert_eq!(parents, ["mood", "threats", "walk", "watch"]);
    let at = index.at(find("hurt").name_span.file, GRAPH.find("hurt").unwrap() + 2).unwrap();
    assert_eq!((index.definitions[at].kind, &*index.definitions[at].name), (DefinitionKind::Factor, "hurt"));
}

#[test]
fn curves_are_plotted_with_keys_at_their_defaults() {
    let index = checked(GRAPH).index;
    let samples: Vec<[f32; 2]> = index.curves.iter().map(|curve| [0.5, 1.0].map(index.sampler(curve))).collect();
    assert_eq!(samples, [[0.75, 1.0], [0.75, 1.0], [0.5, 0.0]]);
}
