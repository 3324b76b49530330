//! Tests of the public interface.

mod bad_input;
mod files;
mod neighbours;
mod operators;
mod reference;
mod repeatable;
mod saves;

use usgraph_immunity::{Model, Network, Settings};

/// The `index`-th of a fixed series of scattered positions.
fn scattered(index: u64) -> [f32; 2] {
    [0x9E37_79B9_7F4A_7C15_u64, 0xC2B2_AE3D_27D4_EB4F]
        .map(|step| ((index * index + 1).wrapping_mul(step) >> 50) as f32 / 4.0)
}

fn crowd(model: Model, count: u64) -> Network {
    let mut network = Network::new(model, 11);
    for id in 0..count {
        network.spawn(id, scattered(id)).unwrap();
    }
    network
}

fn space_with(change: impl FnOnce(&mut Settings)) -> Model {
    let mut settings = Settings::default();
    change(&mut settings);
    Model::space().with_settings(settings).unwrap()
}

/// All that a game can see of each character, in id order.
fn seen(network: &Network) -> Vec<String> {
    let mut characters: Vec<_> = network.characters().collect();
    characters.sort_by_key(|character| character.id());
    characters.iter().map(|it| format!("{it:?} {:?} {:?}", it.memory(), it.neighbours().collect::<Vec<_>>())).collect()
}

/// Seeded, so that a failure repeats.
fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
