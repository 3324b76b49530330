//! Worked examples and statistics of spawning, affinity and the generation.

use usgraph_immunity::{Model, Network, Settings};

use crate::{crowd, space_with};

const A: [u8; 9] = [80, 70, 10, 60, 10, 20, 20, 20, 10];
const B: [u8; 9] = [60, 60, 20, 50, 20, 20, 30, 20, 20];
const C: [u8; 9] = [10, 20, 70, 10, 60, 80, 20, 20, 10];
const TIED: [u8; 9] = [50, 50, 50, 50, 0, 0, 50, 0, 50];

fn of(model: Model, people: &[[u8; 9]]) -> Network {
    let mut network = Network::new(model, 0);
    for (traits, id) in people.iter().zip(0..) {
        network.spawn_with(id, [id as f32, 0.0], traits).unwrap();
    }
    network
}

#[track_caller]
fn close(actual: f32, expected: f64) {
    assert!((f64::from(actual) - expected).abs() < 1e-6, "{actual} is not {expected}");
}

#[test]
fn a_new_character_takes_the_nearest_class_and_the_first_on_a_tie() {
    let network = of(Model::space(), &[A, B, C, TIED]);
    let expected = [("robber", 0.678516), ("robber", 0.601539), ("worker", 0.678516), ("robber", 0.533385)];
    for (character, (class, affinity)) in network.characters().zip(expected) {
        assert_eq!(character.class_name(), class);
        close(character.class_affinities().fold(0.0, f32::max), affinity);
    }
    let a = network.character(0).unwrap();
    for (affinity, squared) in a.class_affinities().zip([4400_f64, 26400.0, 38400.0, 26400.0, 26400.0, 36400.0]) {
        close(affinity, 1.0 / (1.0 + squared.sqrt() / 140.0));
    }
    assert_eq!((a.factor("greed"), a.factor("charm"), a.memory()), (Some(0.7), None, None));
}

#[test]
fn pairs_interact_only_above_one_half() {
    let mut calm = A;
    calm[0] -= 70;
    let mut network = of(Model::space(), &[A, B, C, calm]);
    for (a, b, expected) in [(0, 1, 0.733022), (0, 2, 0.393274), (1, 2, 0.448026), (0, 3, 0.5)] {
        close(network.affinity(a, b).unwrap(), expected);
    }
    network.refresh_neighbours();
    let labels: Vec<_> = network.character(0).unwrap().neighbours().map(|it| (it.id, it.class, it.interact)).collect();
    assert_eq!(labels, [(1, 0, true), (2, 2, false), (3, 0, false)]);
    close(of(space_with(|settings| settings.scale = 1.0), &[A, B]).affinity(0, 1).unwrap(), 0.019234);
}

#[test]
fn a_neighbour_settles_a_tie_between_classes() {
    let scout = [0, 100, 100, 0, 0, 0, 100, 0, 0];
    for (influence, class) in [(0.0, "robber"), (0.05, "scout")] {
        let model = space_with(|settings| (settings.influence, settings.drift, settings.step) = (influence, 0, 0.0));
        let mut network = of(model, &[TIED, scout]);
        network.generation();
        let character = network.character(0).unwrap();
        assert_eq!(character.class_name(), class);
        close(character.memory().unwrap().affinity, 0.533385);
    }
}

#[test]
fn spawning_gives_varied_characters_of_every_class() {
    let network = crowd(Model::space(), 10_000);
    let (mut squares, mut classes) = (0.0, [0.0; 6]);
    for character in network.characters() {
        assert_eq!(character.traits().iter().map(|&value| u32::from(value)).sum::<u32>(), 300);
        assert!(character.traits().iter().all(|&value| value <= 100));
        squares += character.traits().iter().map(|&value| (f64::from(value) - 300.0 / 9.0).powi(2)).sum::<f64>();
        classes[character.class()] += 0.01;
    }
    // The expected figures are from an independent Python version of the same rule.
    assert!(((squares / 90_000.0).sqrt() - 25.4).abs() < 0.3);
    for (percent, expected) in classes.into_iter().zip([19.0_f64, 15.8, 15.7, 13.0, 18.1, 18.5]) {
        assert!((percent - expected).abs() < 1.6, "{classes:?}");
    }
}

#[test]
fn spawning_shares_any_number_of_points_that_fits() {
    for (width, points) in [(1, 0), (1, 40), (1, 100), (9, 0), (9, 890), (9, 900), (32, 1600), (32, 1700)] {
        let mut settings = Settings::default();
        settings.points = points;
        let traits = (0..width).map(|index| (format!("t{index}"), 1.0));
        for character in crowd(Model::new(traits, [("only", vec![0; width])], settings).unwrap(), 5).characters() {
            assert_eq!(character.traits().iter().map(|&value| u32::from(value)).sum::<u32>(), points);
            assert!(character.traits().iter().all(|&value| value <= 100));
        }
    }
}

#[test]
fn an_hour_changes_classes_as_often_as_an_independent_version_found() {
    let mut network = crowd(Model::space(), 600);
    let mut changes = [0_u32; 600];
    for _ in 0..60 {
        let before: Vec<_> = network.characters().map(|character| character.class()).collect();
        network.generation();
        for ((count, before), character) in changes.iter_mut().zip(before).zip(network.characters()) {
            *count += u32::from(before != character.class());
        }
    }
    let per_hour = f64::from(changes.iter().sum::<u32>()) / 600.0;
    let ever = changes.iter().filter(|&&count| count > 0).count() as f64 / 600.0;
    let interacting = network.characters().flat_map(|it| it.neighbours()).filter(|it| it.interact).count() as f64;
    // Each margin is about three standard errors for 600 characters.
    assert!((per_hour - 1.95).abs() < 0.8, "{per_hour}");
    assert!((ever - 0.19).abs() < 0.06, "{ever}");
    assert!((interacting / 6000.0 - 0.46).abs() < 0.06, "{interacting}");
}

#[test]
fn respawning_makes_a_stranger() {
    let mut network = of(Model::space(), &[A, B, C]);
    network.generation();
    let old = network.character(1).unwrap().traits().to_vec();
    let reborn = network.respawn(1, [9.0, 9.0]).unwrap();
    assert_ne!(reborn.traits(), old);
    assert_eq!((reborn.position(), reborn.memory(), reborn.neighbours().count()), ([9.0, 9.0], None, 0));
    assert_eq!(network.character(0).unwrap().neighbours().map(|it| it.id).collect::<Vec<_>>(), [2]);
    network.remove(2).unwrap();
    assert_eq!(network.character(0).unwrap().neighbours().count(), 0);
}
