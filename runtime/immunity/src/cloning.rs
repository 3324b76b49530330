//! Presentation, cloning, mutation and suppression for a block of characters, one to each vector lane.
//!
//! Every loop over lanes is independent and in source order, so any vector width gives the same bits.

use fearless_simd::{f32x16, prelude::*};

use crate::model::{Definition, MAX_CLASSES, MAX_TRAITS};
use crate::random::Draws;
use crate::survey::{Link, Snapshot, list_length};
use crate::tree::Point;

/// Characters in a block: enough to keep several vector sums in flight.
pub(crate) const BLOCK: usize = 32;

type Lanes<T = f32> = [T; BLOCK];

/// What suppression leaves of a character's clones.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Winner {
    pub class: u8,
    pub affinity: f32,
}

struct Block<'a> {
    model: &'a Definition,
    traits: [Lanes; MAX_TRAITS],
    low: Lanes<u32>,
    high: Lanes<u32>,
    /// One less the best class affinity: the worse a character fits, the further its clones stray.
    highest_rate: Lanes,
}

/// Finds each point's winning clone, and writes its class to `winners` and its traits to `memories`.
#[inline(always)]
pub(crate) fn select<S: Simd>(
    simd: S,
    model: &Definition,
    snapshot: &Snapshot,
    points: &[Point],
    links: &[Link],
    winners: &mut [Winner],
    memories: &mut [f32],
) {
    let (settings, width) = (&model.settings, model.traits.len());
    let block = Block::present(model, snapshot, points);
    let pull = pull(model, snapshot, points.len(), links);

    // Affinity falls with distance, so only the clone nearest to an antigen can win with it.
    let mut nearest = [[f32::INFINITY; BLOCK]; MAX_CLASSES];
    let mut nearest_clone = [[0.0; BLOCK]; MAX_CLASSES];
    let mut mutant = [[0.0; BLOCK]; MAX_TRAITS];
    for clone in 0..settings.clones {
        block.mutate(&[clone; BLOCK], &mut mutant[..width]);
        for ((antigen, nearest), nearest_clone) in model.antigens.iter().zip(&mut nearest).zip(&mut nearest_clone) {
            let squared = squared_distance(&mutant, antigen);
            // Left to the compiler, these become masked stores, which are slow on some processors.
            let held = nearest.as_chunks_mut().0.iter_mut().zip(nearest_clone.as_chunks_mut().0);
            for ((nearest, nearest_clone), squared) in held.zip(squared.as_chunks().0) {
                let vector = |lanes: &[f32; 16]| f32x16::simd_from(simd, *lanes);
                let nearer = vector(squared).simd_lt(vector(nearest));
                *nearest_clone = nearer.select(f32x16::splat(simd, clone as f32), vector(nearest_clone)).into();
                *nearest = vector(squared).min(vector(nearest)).into();
            }
        }
    }

    let share = settings.influence / settings.influencers.max(1) as f32;
    let (mut best, mut best_affinity) = ([-1.0; BLOCK], [0.0; BLOCK]);
    let (mut best_clone, mut best_class) = ([0; BLOCK], [0; BLOCK]);
    for class in 0..model.antigens.len().min(MAX_CLASSES) {
        for lane in 0..BLOCK {
            let (affinity, clone) = (settings.affinity(nearest[class][lane]), nearest_clone[class][lane] as u32);
            let score = affinity + share * pull[class][lane];
            let wins = (score > best[lane]) | ((score == best[lane]) & (clone < best_clone[lane]));
            best[lane] = if wins { score } else { best[lane] };
            best_affinity[lane] = if wins { affinity } else { best_affinity[lane] };
            best_clone[lane] = if wins { clone } else { best_clone[lane] };
            best_class[lane] = if wins { class as u32 } else { best_class[lane] };
        }
    }

    block.mutate(&best_clone, &mut mutant[..width]);
    for (lane, (winner, memory)) in (0..BLOCK).zip(winners.iter_mut().zip(memories.chunks_mut(width))) {
        *winner = Winner { class: best_class[lane] as u8, affinity: best_affinity[lane] };
        for (value, lanes) in memory.iter_mut().zip(&mutant) {
            *value = lanes[lane];
        }
    }
}

/// For each class, the summed pair affinity of the influencers that have it.
#[inline(always)]
fn pull(model: &Definition, snapshot: &Snapshot, count: usize, links: &[Link]) -> [Lanes; MAX_CLASSES] {
    let length = list_length(model, snapshot.ids.len());
    let mut pull = [[0.0; BLOCK]; MAX_CLASSES];
    for nth in 0..length.min(model.settings.influencers as usize) {
        let mut affinities = [0.0; BLOCK];
        for lane in 0..count {
            affinities[lane] = links[lane * length + nth].squared;
        }
        for value in &mut affinities {
            *value = model.settings.affinity(*value);
        }
        for lane in 0..count {
            let class = snapshot.classes[links[lane * length + nth].row as usize];
            pull[usize::from(class)][lane] += affinities[lane];
        }
    }
    pull
}

impl<'a> Block<'a> {
    #[inline(always)]
    fn present(model: &'a Definition, snapshot: &Snapshot, points: &[Point]) -> Self {
        let traits = [[0.0; BLOCK]; MAX_TRAITS];
        let mut block = Self { model, traits, low: [0; BLOCK], high: [0; BLOCK], highest_rate: [0.0; BLOCK] };
        for (lane, point) in (0..BLOCK).zip(points) {
            for (lanes, &value) in block.traits.iter_mut().zip(snapshot.traits(point.row, model.traits.len())) {
                lanes[lane] = f32::from(value);
            }
            let mut stream = snapshot.streams[point.row as usize];
            Draws { low: block.low[lane], high: block.high[lane] } = stream.draws();
        }
        let mut nearest = [f32::INFINITY; BLOCK];
        for antigen in &model.antigens {
            for (nearest, squared) in nearest.iter_mut().zip(squared_distance(&block.traits, antigen)) {
                *nearest = if squared < *nearest { squared } else { *nearest };
            }
        }
        for (rate, squared) in block.highest_rate.iter_mut().zip(nearest) {
            *rate = 1.0 - model.settings.affinity(squared);
        }
        block
    }

    /// Makes the clone of the given number in each lane.
    #[inline(always)]
    fn mutate(&self, clones: &Lanes<u32>, mutant: &mut [Lanes]) {
        let settings = &self.model.settings;
        let (floor, max) = (settings.mutation_floor, f32::from(settings.trait_max));
        let (mut first_draw, mut reach) = ([0; BLOCK], [0.0; BLOCK]);
        for lane in 0..BLOCK {
            // Drift took draws 0 and 1. A clone takes one for its rate, then one for each trait.
            first_draw[lane] = 2 + clones[lane] * (mutant.len() as u32 + 1);
            let unit = Draws { low: self.low[lane], high: self.high[lane] }.unit(first_draw[lane]);
            reach[lane] = self.highest_rate[lane] * (floor + (1.0 - floor) * unit) * settings.step;
        }
        for (offset, (mutant, original)) in (1..).zip(mutant.iter_mut().zip(&self.traits)) {
            for lane in 0..BLOCK {
                let signed = Draws { low: self.low[lane], high: self.high[lane] }.signed(first_draw[lane] + offset);
                let value = original[lane] + reach[lane] * signed;
                let value = if value > 0.0 { value } else { 0.0 };
                mutant[lane] = if value < max { value } else { max };
            }
        }
    }
}

#[inline(always)]
fn squared_distance(traits: &[Lanes], antigen: &[u8]) -> Lanes {
    let mut sums = [0.0; BLOCK];
    for (values, &target) in traits.iter().zip(antigen) {
        for lane in 0..BLOCK {
            let difference = values[lane] - f32::from(target);
            sums[lane] += difference * difference;
        }
    }
    sums
}
