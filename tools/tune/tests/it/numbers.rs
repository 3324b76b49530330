//! Which literals may move, and their names.

use usgraph_compiler::check::{MemoryLoader, check};
use usgraph_tune::{Selection, Tuner};

const GRAPH: &str = "graph g use \"lib.usl\"
blackboard { ammo: int(0, 30), role: enum { scout, medic } }
let caution = 0.4
let speed = 2
task walk(speed: float)
root -> c
choice c(threshold: 0.1, rethink: 1s) {
    evaluator a(weight: match role { scout => 0, medic => 0.7 }) {
        when ammo > 3
        normalize(ammo, 0, 20): if ammo > 9 { 1 - logistic(caution, 12) } else { linear(slope: -0.5, offset: speed) }
    } -> walk(speed)
    evaluator b(weight: 2) { // Pinned: by design
        (ammo / 30): 0.1 + 0.9 * min(shared, 3e38)
        (ammo / 20): keys { 0: 0, 1: -1 cubic(arrive: 2) }
    } -> wait(2s)
}";

fn movable(only: &[&str], pinned: &[&str]) -> Result<Vec<String>, String> {
    let checked = check("g.usl", GRAPH, &mut MemoryLoader::default().with("lib.usl", "curve shared = power(3)"));
    let [only, pinned] = [only, pinned].map(|names| names.iter().map(|name| (*name).to_owned()).collect());
    let selection = Selection { only, pinned };
    Tuner::new(&checked, &selection)?;
    let numbers = usgraph_tune::numbers(&checked, &selection)?.into_iter().filter(|number| number.fixed.is_none());
    Ok(numbers.map(|number| format!("{} {}", number.name, number.value())).collect())
}

#[test]
fn only_matters_of_degree_move() {
    let expected = [
        "caution 0.4",
        "c.a.weight.medic 0.7",
        "c.a.ammo.steepness 12",
        "c.a.ammo.slope -0.5",
        "c.b.ammo 0.1",
        "c.b.ammo.2 0.9",
        "c.b.ammo.key1 0",
        "c.b.ammo.key2 -1",
    ];
    assert_eq!(movable(&[], &[]).unwrap(), expected);
}

#[test]
fn a_name_stands_for_all_under_it() {
    assert_eq!(movable(&["c.a", "shared"], &["c.a.ammo"]).unwrap(), ["c.a.weight.medic 0.7", "shared.exponent 3"]);
    assert_eq!(movable(&["c.b.weight"], &[]).unwrap(), [""; 0]);
    assert_eq!(
        movable(&[], &["c.a.wieght"]).unwrap_err(),
        "no number is called `c.a.wieght`; did you mean `c.a.weight`?"
    );
}
