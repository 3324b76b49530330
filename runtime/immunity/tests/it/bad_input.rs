//! Bad input is an error that changes nothing.

use usgraph_immunity::{Error, Model, Settings};

use crate::crowd;

#[test]
fn refused_calls_change_nothing() {
    let mut network = crowd(Model::space(), 20);
    network.generation();
    let before = network.save();
    let errors = [
        network.spawn(3, [0.0, 0.0]).err(),
        network.spawn(99, [f32::NAN, 0.0]).err(),
        network.spawn_with(99, [0.0, 0.0], &[1, 2]).err(),
        network.set_traits(3, &[0, 101, 0, 0, 0, 0, 0, 0, 0]).err(),
        network.set_position(3, [0.0, 1e30]).err(),
        network.respawn(3, [f32::INFINITY, 0.0]).err(),
    ];
    assert_eq!(
        errors.map(|error| error.unwrap().to_string()),
        [
            "a character already has the id 3",
            "the position (NaN, 0.0) is not two numbers within 1e18 of 0",
            "2 traits were given, but the model has 9",
            "`greed` is 101, but must be from 0 to 100",
            "the position (0.0, 1e30) is not two numbers within 1e18 of 0",
            "the position (inf, 0.0) is not two numbers within 1e18 of 0",
        ]
    );
    let unknown = [
        network.remove(99).err(),
        network.respawn(99, [0.0, 0.0]).err(),
        network.set_position(99, [0.0, 0.0]).err(),
        network.set_traits(99, &[0; 9]).err(),
        network.affinity(0, 99).err(),
    ];
    assert!(unknown.iter().all(|error| *error == Some(Error::UnknownId(99))));
    assert!(network.save() == before);
}

#[test]
fn each_setting_is_held_to_its_range() {
    let refused = |name: &str, change: fn(&mut Settings)| {
        let mut settings = Settings::default();
        change(&mut settings);
        let message = Model::space().with_settings(settings).unwrap_err().to_string();
        assert!(message.contains(&format!("`{name}`")), "{message}");
    };
    refused("trait_max", |it| it.trait_max = 0);
    refused("robber", |it| it.trait_max = 50);
    refused("points", |it| it.points = 901);
    refused("scale", |it| it.scale = 0.0);
    refused("drift", |it| it.drift = 101);
    refused("influencers", |it| it.influencers = 65);
    refused("influence", |it| it.influence = f32::NAN);
    refused("clones", |it| it.clones = 0);
    refused("mutation_floor", |it| it.mutation_floor = 1.5);
    refused("step", |it| it.step = f32::INFINITY);
    refused("neighbours", |it| it.neighbours = u32::MAX);
}

#[test]
fn a_faulty_model_is_named() {
    let message = |traits: &[(&str, f32)], antigen: &[u8]| {
        let mut settings = Settings::default();
        settings.points = 0;
        Model::new(traits.iter().copied(), [("only", antigen)], settings).unwrap_err().to_string()
    };
    assert_eq!(message(&[], &[]), "a model needs 1 to 32 traits, but this has 0");
    assert_eq!(message(&[("a", 1.0), ("a", 1.0)], &[0, 0]), "two traits are called `a`");
    assert_eq!(message(&[(" ", 1.0)], &[0]), "one of the traits has no name");
    assert_eq!(message(&[("a", -1.0)], &[0]), "the weight of `a` is -1, but must be from 0 to 1e6");
    assert_eq!(message(&[("a", 1.0)], &[0, 0]), "in the class `only`, 2 traits were given, but the model has 1");
}
