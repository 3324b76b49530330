//! A generation written straight from the manual, in `f64` and with every clone stored, beside the real one.

use proptest::prelude::*;
use usgraph_immunity::{Model, Network, Settings};

use crate::{cases, scattered};

fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (*state ^ (*state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

fn draws(key: u64) -> impl Iterator<Item = u32> {
    (0_u32..).map(move |index| {
        let x = (key as u32).wrapping_add(index.wrapping_mul(0x9E37_79B9));
        let x = (x ^ (x >> 16)).wrapping_mul(0x21F0_AAAD) ^ (key >> 32) as u32;
        (x ^ (x >> 15)).wrapping_mul(0x735A_2D97)
    })
}

fn check(weights: &[f32], antigens: &[Vec<u8>], people: &[Vec<u8>], settings: Settings, mut seed: u64) {
    let name = |index: usize| format!("n{index}");
    let traits = weights.iter().enumerate().map(|(index, &weight)| (name(index), weight));
    let classes = antigens.iter().enumerate().map(|(index, antigen)| (name(index), antigen.clone()));
    let mut network = Network::new(Model::new(traits, classes, settings).unwrap(), seed);
    for (traits, id) in people.iter().zip(0..) {
        network.spawn_with(id, scattered(id), traits).unwrap();
    }

    let real = |values: &[u8]| values.iter().map(|&value| f64::from(value)).collect::<Vec<_>>();
    let affinity = |a: &[f64], b: &[f64], weighted: bool| {
        let term = |t: usize| (a[t] - b[t]).powi(2) * if weighted { f64::from(weights[t]) } else { 1.0 };
        1.0 / (1.0 + (0..a.len()).map(term).sum::<f64>().sqrt() / f64::from(settings.scale))
    };
    let antigens: Vec<_> = antigens.iter().map(|antigen| real(antigen)).collect();
    let mut people: Vec<_> = people.iter().map(|traits| real(traits)).collect();
    let base = split_mix(&mut seed);
    let mut streams: Vec<u64> = (0..people.len() as u64).map(|id| split_mix(&mut (base ^ id))).collect();

    for _ in 0..3 {
        let before: Vec<usize> = network.characters().map(|character| character.class()).collect();
        network.generation();
        let mut draws: Vec<_> = streams.iter_mut().map(|stream| draws(split_mix(stream))).collect();
        for (traits, draws) in people.iter_mut().zip(&mut draws) {
            let which = (u64::from(draws.next().unwrap()) * traits.len() as u64) >> 32;
            let sign = if draws.next().unwrap() < 1 << 31 { 1.0 } else { -1.0 };
            traits[which as usize] = (traits[which as usize] + sign * f64::from(settings.drift)).clamp(0.0, 100.0);
        }
        for (id, (traits, draws)) in people.iter().zip(&mut draws).enumerate() {
            let mut others: Vec<usize> = (0..people.len()).filter(|&other| other != id).collect();
            others.sort_by_key(|&other| {
                let (a, b) = (scattered(id as u64), scattered(other as u64));
                ((a[0] - b[0]).abs() + (a[1] - b[1]).abs()).to_bits()
            });
            let mut bonus = vec![0.0; antigens.len()];
            for &other in others.iter().take(settings.influencers as usize) {
                let share = f64::from(settings.influence) / f64::from(settings.influencers);
                bonus[before[other]] += share * affinity(traits, &people[other], true);
            }
            let highest = 1.0 - antigens.iter().map(|antigen| affinity(traits, antigen, false)).fold(0.0, f64::max);
            let lowest = f64::from(settings.mutation_floor) * highest;
            let mut scored = Vec::new();
            for _ in 0..settings.clones {
                let rate = lowest + (highest - lowest) * f64::from(draws.next().unwrap()) / 2f64.powi(32);
                let mut noise = || f64::from(draws.next().unwrap() as i32) / 2f64.powi(31) * f64::from(settings.step);
                let clone: Vec<f64> = traits.iter().map(|value| (value + rate * noise()).clamp(0.0, 100.0)).collect();
                for (class, antigen) in antigens.iter().enumerate() {
                    scored.push((affinity(&clone, antigen, false), class, clone.clone()));
                }
            }
            let best = scored.iter().map(|(affinity, class, _)| affinity + bonus[*class]).fold(0.0, f64::max);

            let character = network.character(id as u64).unwrap();
            let memory = character.memory().unwrap();
            assert_eq!(real(character.traits()), *traits);
            // Rounding to 32 bits may swap two pairs that all but tie, so either counts.
            let is_a_winner = scored.iter().any(|(affinity, class, clone)| {
                affinity + bonus[*class] > best - 1e-6
                    && *class == character.class()
                    && (affinity - f64::from(memory.affinity)).abs() < 1e-6
                    && clone.iter().zip(memory.traits).all(|(a, b)| (a - f64::from(*b)).abs() < 1e-4)
            });
            assert!(is_a_winner, "{character:?} {memory:?}");
            assert_eq!(character.neighbours().count(), others.len().min(settings.neighbours as usize));
            for (neighbour, &other) in character.neighbours().zip(&others) {
                assert_eq!(neighbour.id, other as u64);
                assert!((f64::from(neighbour.affinity) - affinity(traits, &people[other], true)).abs() < 1e-6);
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_generation_matches_the_plain_version(
        (weights, antigens, people) in (1_usize..=32).prop_flat_map(|width| {
            let rows = |count| prop::collection::vec(prop::collection::vec(0_u8..=100, width), count);
            (prop::collection::vec(0.0_f32..5.0, width), rows(1..9), rows(1..70))
        }),
        (influencers, neighbours, clones, drift) in (0_u32..12, 0_u32..14, 1_u32..24, 0_u8..4),
        (influence, floor, step) in (0.0_f32..1.0, 0.0_f32..1.0, 0.0_f32..100.0),
        seed: u64,
    ) {
        let mut settings = Settings::default();
        (settings.influencers, settings.neighbours, settings.clones) = (influencers, neighbours, clones);
        (settings.influence, settings.mutation_floor, settings.step) = (influence, floor, step);
        (settings.points, settings.drift) = (50, drift);
        check(&weights, &antigens, &people, settings, seed);
    }
}
