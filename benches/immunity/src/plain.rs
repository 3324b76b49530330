//! A generation as a game programmer would write it: scalar, with fixed-size arrays and kiddo's k-d tree.
//!
//! It makes the same random draws as the library, so that the two can be checked against each other.

use std::num::NonZero;

use kiddo::{ImmutableKdTree, Manhattan};

const WEIGHTS: [f32; 9] = [4.0, 1.0, 1.5, 4.0, 1.5, 1.5, 1.0, 1.5, 1.0];
const DOMINANT: [[usize; 3]; 6] = [[0, 1, 3], [0, 2, 8], [2, 4, 5], [1, 2, 6], [1, 4, 7], [5, 6, 8]];

#[derive(Default)]
pub struct Character {
    pub traits: [f32; 9],
    pub class: usize,
    stream: u64,
    key: u64,
    memory: ([f32; 9], f32),
    neighbours: [(u32, f32, bool); 10],
}

impl Character {
    pub fn new(mut seed: u64, id: u64, traits: &[u8], class: usize) -> Self {
        let stream = split_mix(&mut (split_mix(&mut seed) ^ id));
        Self { traits: std::array::from_fn(|index| traits[index].into()), class, stream, ..Self::default() }
    }
}

fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (*state ^ (*state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

fn draw(key: u64, index: u32) -> u32 {
    let x = (key as u32).wrapping_add(index.wrapping_mul(0x9E37_79B9));
    let x = (x ^ (x >> 16)).wrapping_mul(0x21F0_AAAD) ^ (key >> 32) as u32;
    (x ^ (x >> 15)).wrapping_mul(0x735A_2D97)
}

fn affinity(a: &[f32; 9], b: &[f32; 9], weights: &[f32; 9]) -> f32 {
    let squared: f32 = (0..9).map(|t| weights[t] * (a[t] - b[t]) * (a[t] - b[t])).sum();
    140.0 / (140.0 + squared.sqrt())
}

pub fn generation(characters: &mut [Character], positions: &[[f32; 2]]) {
    let antigens = DOMINANT.map(|dominant| std::array::from_fn(|t| if dominant.contains(&t) { 100.0 } else { 0.0 }));
    let classes: Vec<usize> = characters.iter().map(|character| character.class).collect();
    for character in characters.iter_mut() {
        character.key = split_mix(&mut character.stream);
        let value = &mut character.traits[((u64::from(draw(character.key, 0)) * 9) >> 32) as usize];
        *value = (*value + if draw(character.key, 1) < 1 << 31 { 1.0 } else { -1.0 }).clamp(0.0, 100.0);
    }
    let tree = ImmutableKdTree::<f32, 2>::new_from_slice(positions).expect("the positions are finite");
    for (id, position) in positions.iter().enumerate() {
        let Character { traits, key, .. } = characters[id];
        // One query serves both the five that influence and the ten that are labelled.
        let nearest = tree.query(position).nearest_n::<Manhattan<f32>>(NonZero::new(11).unwrap()).execute();
        let mut bonus = [0.0; 6];
        for (nth, other) in nearest.iter().filter(|other| other.item as usize != id).take(10).enumerate() {
            let pair = affinity(&traits, &characters[other.item as usize].traits, &WEIGHTS);
            characters[id].neighbours[nth] = (other.item, other.distance, pair > 0.5);
            if nth < 5 {
                bonus[classes[other.item as usize]] += 0.01 * pair;
            }
        }
        let highest = 1.0 - antigens.iter().map(|antigen| affinity(&traits, antigen, &[1.0; 9])).fold(0.0, f32::max);
        let mut best = -1.0;
        for first in (2..).step_by(10).take(20) {
            let reach = highest * (0.25 + 0.75 * (draw(key, first) >> 8) as f32 / 16_777_216.0) * 10.0;
            let noise = |t: usize| (draw(key, first + 1 + t as u32) as i32 >> 8) as f32 / 8_388_608.0;
            let clone = std::array::from_fn(|t| (traits[t] + reach * noise(t)).clamp(0.0, 100.0));
            for (class, antigen) in antigens.iter().enumerate() {
                let fit = affinity(&clone, antigen, &[1.0; 9]);
                if fit + bonus[class] > best {
                    best = fit + bonus[class];
                    (characters[id].class, characters[id].memory) = (class, (clone, fit));
                }
            }
        }
    }
}
