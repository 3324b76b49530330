//! The numbers that tune a network, and their limits.

use serde::{Deserialize, Serialize};

use crate::Error;

pub(crate) const MAX_NEIGHBOURS: usize = 64;

/// The numbers that tune a network. Start from [`Settings::default`] and change fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The highest value of a trait; the lowest is 0. Default 100.
    pub trait_max: u8,
    /// The points shared among a new character's traits. Default 300.
    pub points: u32,
    /// The distance between traits at which affinity is one half. Nearer characters interact. Default 140.
    pub scale: f32,
    /// How far one trait moves in each generation. Default 1.
    pub drift: u8,
    /// How many of the nearest characters pull one towards their own classes, up to 64. Default 5.
    pub influencers: u32,
    /// The strength of that pull, from 0 to 1. Default 0.05.
    pub influence: f32,
    /// The clones made of each character in a generation, from 1 to 1,000. Default 20.
    pub clones: u32,
    /// The lowest mutation rate as a share of the highest, from 0 to 1. Default 0.25.
    pub mutation_floor: f32,
    /// How far a clone's trait can move at a mutation rate of 1. Default 10.
    pub step: f32,
    /// How many of the nearest characters are listed and labelled, up to 64. Default 10.
    pub neighbours: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            trait_max: 100,
            points: 300,
            scale: 140.0,
            drift: 1,
            influencers: 5,
            influence: 0.05,
            clones: 20,
            mutation_floor: 0.25,
            step: 10.0,
            neighbours: 10,
        }
    }
}

impl Settings {
    pub(crate) fn check(&self, traits: usize) -> Result<(), Error> {
        let limits = [
            ("trait_max", f32::from(self.trait_max), 1.0, 255.0),
            ("points", self.points as f32, 0.0, f32::from(self.trait_max) * traits as f32),
            ("scale", self.scale, 0.001, 1e6),
            ("drift", f32::from(self.drift), 0.0, f32::from(self.trait_max)),
            ("influencers", self.influencers as f32, 0.0, MAX_NEIGHBOURS as f32),
            ("influence", self.influence, 0.0, 1.0),
            ("clones", self.clones as f32, 1.0, 1000.0),
            ("mutation_floor", self.mutation_floor, 0.0, 1.0),
            ("step", self.step, 0.0, 1e6),
            ("neighbours", self.neighbours as f32, 0.0, MAX_NEIGHBOURS as f32),
        ];
        match limits.into_iter().find(|&(_, value, low, high)| !(low..=high).contains(&value)) {
            Some((name, value, low, high)) => {
                Err(Error::BadModel(format!("the setting `{name}` is {value}, but must be from {low} to {high}")))
            }
            None => Ok(()),
        }
    }

    /// The affinity of two sets of traits whose squared distance is given.
    #[inline(always)]
    pub(crate) fn affinity(&self, squared: f32) -> f32 {
        self.scale / (self.scale + squared.sqrt())
    }

    /// Whether that affinity is above one half, decided before the square root can round it.
    pub(crate) fn interacts(&self, squared: f32) -> bool {
        squared < self.scale * self.scale
    }
}
