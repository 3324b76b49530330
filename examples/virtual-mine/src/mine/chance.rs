//! Luck that depends only on the seed, the time and the place, so that the graph and the script meet the same drill.

#[derive(Clone, Copy)]
pub enum Chance {
    Setting,
    Courage,
    Fatigue,
    Gassiness,
    Outburst,
    Breakdown,
    Spread,
    Spark,
    Patrol,
}

#[derive(Clone, Copy)]
pub struct Luck {
    pub seed: u64,
    pub second: u32,
}

impl Luck {
    /// From 0 up to 1. `subject` is a cell, a face or a bot.
    pub fn roll(self, chance: Chance, subject: usize) -> f32 {
        let mix = |value| fastrand::Rng::with_seed(value).u64(..);
        let event = u64::from(self.second) << 32 | (chance as u64) << 16 | subject as u64;
        (mix(mix(mix(self.seed) ^ event)) >> 40) as f32 / (1 << 24) as f32
    }

    pub fn below(self, limit: usize, chance: Chance, subject: usize) -> usize {
        (self.roll(chance, subject) * limit as f32) as usize
    }
}
