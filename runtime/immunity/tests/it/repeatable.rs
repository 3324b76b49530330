//! Threads, frames and the order of spawning change nothing, and a warm network allocates nothing.

use usgraph_immunity::{Model, Network};

use crate::{crowd, scattered, seen};

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let run = |threads| {
        let mut network = crowd(Model::space(), 2500);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| network.generation());
        network.save()
    };
    let mut in_small_pieces = crowd(Model::space(), 2500);
    while !in_small_pieces.advance_generation(100) {}
    assert!(run(1) == in_small_pieces.save() && run(5) == in_small_pieces.save());
}

#[test]
fn a_generation_spread_over_frames_is_the_one_at_its_first_frame() {
    for budget in [1, 7, 64] {
        let disturb = |network: &mut Network| {
            network.remove(3).unwrap();
            network.spawn(1000, [1.0, 1.0]).unwrap();
            network.respawn(5, [2.0, 2.0]).unwrap();
            network.set_position(8, [-50.0, 0.0]).unwrap();
        };
        let mut whole = crowd(Model::space(), 200);
        let mut spread = whole.clone();
        whole.generation();
        disturb(&mut whole);

        let before = seen(&spread);
        assert!(!spread.advance_generation(budget) && spread.generation_under_way());
        assert_eq!(seen(&spread), before);
        disturb(&mut spread);
        spread.refresh_neighbours();
        let mut frames = 2;
        while !spread.advance_generation(budget) {
            frames += 1;
        }
        assert!((190 / budget..=260 / budget + 1).contains(&frames), "{frames} frames of {budget}");
        assert_eq!(seen(&spread), seen(&whole));
        whole.generation();
        spread.generation();
        assert_eq!(seen(&spread), seen(&whole));
    }
}

#[test]
fn traits_given_during_a_generation_are_kept() {
    let mut network = crowd(Model::space(), 100);
    network.advance_generation(1);
    network.set_traits(4, &[0, 0, 0, 0, 0, 100, 100, 0, 100]).unwrap();
    network.generation();
    let character = network.character(4).unwrap();
    assert_eq!((character.traits(), character.class_name()), (&[0, 0, 0, 0, 0, 100, 100, 0, 100][..], "engineer"));
}

#[test]
fn the_seed_matters_and_the_order_of_spawning_does_not() {
    let run = |seed, ids: &mut dyn Iterator<Item = u64>| {
        let mut network = Network::new(Model::space(), seed);
        ids.for_each(|id| _ = network.spawn(id, scattered(id)).unwrap());
        network.generation();
        seen(&network)
    };
    assert_eq!(run(1, &mut (0..50)), run(1, &mut (0..50).rev()));
    assert_ne!(run(1, &mut (0..50)), run(2, &mut (0..50)));
}

#[test]
fn an_empty_network_finishes_at_once() {
    let mut network = Network::new(Model::space(), 0);
    network.refresh_neighbours();
    assert!(network.advance_generation(0));
    assert_eq!(network.generations(), 1);
}

#[test]
fn a_warm_network_allocates_nothing() {
    let mut network = crowd(Model::space(), 300);
    let mut minute = |round: u64| {
        network.remove(round).unwrap();
        network.spawn(1000 + round, scattered(round)).unwrap();
        network.respawn(100, [0.0, 0.0]).unwrap();
        network.set_position(101, [round as f32, 0.0]).unwrap();
        while !network.advance_generation(50) {}
        network.refresh_neighbours();
        assert_eq!(network.characters().flat_map(|it| it.neighbours()).count(), 3000);
    };
    (0..2).for_each(&mut minute);
    assert_eq!(allocation_counter::measure(|| (2..6).for_each(&mut minute)).count_total, 0);
}
