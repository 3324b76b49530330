//! The spatial index against brute force.

use proptest::prelude::*;
use usgraph_immunity::{Model, Network};

use crate::{cases, space_with};

fn check(model: Model, positions: &[[f32; 2]]) {
    let wanted = model.settings().neighbours as usize;
    // Ids neither follow the order of spawning nor fit in 32 bits.
    let people: Vec<_> = (0_u64..).map(|n| n.wrapping_mul(0x9E37_79B9_7F4A_7C15)).zip(positions).collect();
    let mut network = Network::new(model, 0);
    for &(id, &position) in &people {
        network.spawn(id, position).unwrap();
    }
    network.refresh_neighbours();
    for &(id, [x, y]) in &people {
        let others = people.iter().filter(|other| other.0 != id);
        let mut expected: Vec<_> =
            others.map(|&(id, at)| (((x - at[0]).abs() + (y - at[1]).abs()).to_bits(), id)).collect();
        expected.sort_unstable();
        expected.truncate(wanted);
        let found: Vec<_> =
            network.character(id).unwrap().neighbours().map(|it| (it.distance.to_bits(), it.id)).collect();
        assert_eq!(found, expected);
    }
}

fn layouts() -> impl Strategy<Value = Vec<[f32; 2]>> {
    let of = |point: BoxedStrategy<[f32; 2]>| prop::collection::vec(point, 0..150);
    let extreme = prop::sample::select(vec![0.0, -0.0, 1e-45, -1e-40, 1.0, 16_777_216.0, 1e18, -1e18]);
    prop_oneof![
        of([-1e3_f32..1e3, -1e3_f32..1e3].boxed()),
        of([-3..3, -3..3].prop_map(|cell| cell.map(|n| n as f32)).boxed()),
        of((0..40).prop_map(|y| [5.0, y as f32]).boxed()),
        of((0.0_f32..6.3).prop_map(|angle| [angle.cos(), angle.sin()]).boxed()),
        of((0..3, 0.0_f32..1.0, 0.0_f32..1.0).prop_map(|(spot, x, y)| [spot as f32 * 1e7 + x, y]).boxed()),
        of([extreme.clone(), extreme].boxed()),
    ]
}

proptest! {
    #![proptest_config(cases(90))]

    #[test]
    fn lists_equal_brute_force(positions in layouts(), wanted in prop_oneof![Just(10), 0_u32..=64]) {
        check(space_with(|settings| settings.neighbours = wanted), &positions);
    }
}

#[test]
fn distance_is_manhattan() {
    let mut network = Network::new(Model::space(), 0);
    for (id, position) in [(0, [0.0, 0.0]), (1, [3.0, 3.0]), (2, [5.0, 0.0])] {
        network.spawn(id, position).unwrap();
    }
    network.refresh_neighbours();
    let list: Vec<_> = network.character(0).unwrap().neighbours().map(|it| (it.id, it.distance)).collect();
    assert_eq!(list, [(2, 5.0), (1, 6.0)]);
}

#[test]
fn on_one_spot_everyone_lists_the_lowest_ids() {
    let mut network = Network::new(Model::space(), 0);
    for id in (0..5000).rev() {
        network.spawn(id, [2.0, 2.0]).unwrap();
    }
    network.refresh_neighbours();
    for character in network.characters() {
        assert!(character.neighbours().map(|it| it.id).eq((0..).filter(|&id| id != character.id()).take(10)));
    }
}
