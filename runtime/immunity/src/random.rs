//! Each character's own random stream, and the traits that it is born with.

use serde::{Deserialize, Serialize};

use crate::Settings;
use crate::model::MAX_TRAITS;

/// A SplitMix64 generator.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stream(u64);

/// One generation's draws for one character. Any of them can be computed without the ones before it, in 32-bit
/// vector lanes, so a losing clone is never stored: the winner is simply drawn again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Draws {
    pub low: u32,
    pub high: u32,
}

impl Stream {
    pub fn new(seed: u64, id: u64) -> Self {
        Self(Self(Self(seed).next() ^ id).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }

    #[inline(always)]
    pub fn draws(&mut self) -> Draws {
        let key = self.next();
        Draws { low: key as u32, high: (key >> 32) as u32 }
    }

    /// Shares the points among the traits so that every way of sharing them is equally likely.
    pub fn share_points(&mut self, settings: &Settings, traits: &mut [u8]) {
        // Sharing out what is lacking is the same draw, and is rejected less often when the traits are mostly full.
        let (max, count) = (u32::from(settings.trait_max), traits.len());
        let lacking = max * count as u32 - settings.points;
        let mut shares = [0; MAX_TRAITS];
        let shares = &mut shares[..count];
        for _ in 0..200 {
            self.cut(settings.points.min(lacking), shares);
            if shares.iter().all(|&share| share <= max) {
                break;
            }
        }
        // With many traits about half full, hardly any draw fits. Spilling the excess keeps spawning quick.
        let mut excess = 0;
        let first = below(self.next() as u32, count as u32) as usize;
        for index in (first..first + 2 * count).map(|index| index % count) {
            let offered = shares[index] + excess;
            shares[index] = offered.min(max);
            excess = offered - shares[index];
        }
        for (value, &share) in traits.iter_mut().zip(&*shares) {
            *value = if lacking < settings.points { max - share } else { share } as u8;
        }
    }

    /// Lays the points in a row with a divider between each two shares, and picks the dividers' places.
    fn cut(&mut self, points: u32, shares: &mut [u32]) {
        let dividers = shares.len() - 1;
        let places = points + dividers as u32;
        let mut drawn = 0;
        while drawn < dividers {
            shares[drawn] = below(self.next() as u32, places);
            drawn += usize::from(!shares[..drawn].contains(&shares[drawn]));
        }
        shares[dividers] = places;
        shares.sort_unstable();
        for index in (1..=dividers).rev() {
            shares[index] -= shares[index - 1] + 1;
        }
    }
}

impl Draws {
    #[inline(always)]
    pub fn bits(self, index: u32) -> u32 {
        let x = self.low.wrapping_add(index.wrapping_mul(0x9E37_79B9));
        let x = (x ^ (x >> 16)).wrapping_mul(0x21F0_AAAD) ^ self.high;
        (x ^ (x >> 15)).wrapping_mul(0x735A_2D97)
    }

    /// Uniform in [0, 1).
    #[inline(always)]
    pub fn unit(self, index: u32) -> f32 {
        (self.bits(index) >> 8) as i32 as f32 * (1.0 / 16_777_216.0)
    }

    /// Uniform in [-1, 1).
    #[inline(always)]
    pub fn signed(self, index: u32) -> f32 {
        (self.bits(index) as i32 >> 8) as f32 * (1.0 / 8_388_608.0)
    }

    /// Moves one trait up or down, using draws 0 and 1.
    pub fn drift(self, settings: &Settings, traits: &mut [u8]) {
        let value = &mut traits[below(self.bits(0), traits.len() as u32) as usize];
        let sign = 1 - 2 * (self.bits(1) >> 31) as i32;
        *value = (i32::from(*value) + sign * i32::from(settings.drift)).clamp(0, settings.trait_max.into()) as u8;
    }
}

fn below(bits: u32, limit: u32) -> u32 {
    ((u64::from(bits) * u64::from(limit)) >> 32) as u32
}
