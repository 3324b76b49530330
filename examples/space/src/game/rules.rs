//! The game's numbers. A tick is a second.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub const SPEED: f32 = 10.0;
/// How near a ship must be to mine, trade, dock or shoot.
pub const REACH: f32 = 20.0;
pub const SAFE_RADIUS: f32 = 30.0;
pub const RADAR_TICKS: u32 = 10;
pub const MINUTE: u32 = 60;
pub const DRILL_TICKS: u32 = 10;
pub const UPGRADE_TICKS: u32 = 10;
pub const TRADE_TICKS: u32 = 5;
pub const FULL_HULL: u32 = 100;
pub const MAX_LEVEL: u32 = 5;
pub const SHOT_ENERGY: f32 = 2.0;
pub const ORE_PER_METAL: u32 = 5;
pub const ENERGY_PRICE: f32 = 0.1;
pub const HULL_PRICE: f32 = 0.1;
/// A ship that leaves an exchange point with less energy is replaced.
pub const LEAST_REFUEL: f32 = 50.0;
/// What a trader pays, as a share of an exchange point's price.
pub const TRADE_SHARE: f32 = 0.8;

/// What a hold carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Good {
    Ore,
    Metal,
    Crystal,
}

impl Good {
    /// From the cheapest to the dearest.
    pub const ALL: [Self; 3] = [Self::Ore, Self::Metal, Self::Crystal];

    pub fn price(self) -> u32 {
        [1, 10, 30][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["ore", "metal", "crystal"][self as usize]
    }
}

/// A part of a ship, with a level from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Module {
    Engine,
    Battery,
    Cannon,
    Radar,
    Drill,
    Smelter,
    OreHold,
    MetalHold,
    CrystalHold,
    Repair,
}

impl Module {
    pub const ALL: [Self; 10] = [
        Self::Engine,
        Self::Battery,
        Self::Cannon,
        Self::Radar,
        Self::Drill,
        Self::Smelter,
        Self::OreHold,
        Self::MetalHold,
        Self::CrystalHold,
        Self::Repair,
    ];

    pub fn name(self) -> &'static str {
        let names = [
            "engine",
            "battery",
            "cannon",
            "radar",
            "drill",
            "smelter",
            "ore hold",
            "metal hold",
            "crystal hold",
            "repair",
        ];
        names[self as usize]
    }

    /// What the module gives at a level: an energy cost, a capacity, a damage, a range or a yield.
    pub fn effect(self, level: u32) -> f32 {
        let level = level as f32;
        match self {
            Self::Engine | Self::Repair => 1.1 - 0.1 * level,
            Self::Battery => 200.0 + 200.0 * level,
            Self::Cannon => 15.0 * level,
            Self::Radar => 100.0 + 100.0 * level,
            Self::Drill | Self::MetalHold => 10.0 * level,
            Self::Smelter => 11.0 - level,
            Self::OreHold => 50.0 * level,
            Self::CrystalHold => 5.0 * level,
        }
    }
}

/// The size and richness of a map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::Args)]
pub struct Setup {
    /// Ships flown by graphs, up to 2,000
    #[arg(long, default_value_t = Self::USUAL.ships)]
    pub ships: u32,
    /// The side of the square map, from 400 to 20,000
    #[arg(long, default_value_t = Self::USUAL.side)]
    pub side: u32,
    /// Mines on the map at once, up to 500
    #[arg(long, default_value_t = Self::USUAL.mines)]
    pub mines: u32,
    /// Ore in a new mine
    #[arg(long, default_value_t = Self::USUAL.ore)]
    pub ore: u32,
    /// The chance of a crystal in a mining cycle, for each level of the radar
    #[arg(long, default_value_t = Self::USUAL.crystal_chance)]
    pub crystal_chance: f32,
}

impl Setup {
    pub const USUAL: Self = Self { ships: 300, side: 3000, mines: 60, ore: 1000, crystal_chance: 0.1 };

    pub fn check(&self) -> Result<(), String> {
        let limits: [(&str, f32, RangeInclusive<f32>); 5] = [
            ("ships", self.ships as f32, 0.0..=2000.0),
            ("side", self.side as f32, 400.0..=20_000.0),
            ("mines", self.mines as f32, 0.0..=500.0),
            ("ore", self.ore as f32, 1.0..=1e6),
            ("crystal-chance", self.crystal_chance, 0.0..=1.0),
        ];
        match limits.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((name, value, range)) => {
                Err(format!("--{name} is {value}, but must be from {} to {}", range.start(), range.end()))
            }
            None => Ok(()),
        }
    }

    pub fn exchanges(&self) -> [[f32; 2]; 4] {
        [[1.0, 1.0], [3.0, 1.0], [1.0, 3.0], [3.0, 3.0]].map(|quarters| quarters.map(|n| n * self.side as f32 / 4.0))
    }

    pub fn nearest_exchange(&self, position: [f32; 2]) -> [f32; 2] {
        let side = self.side as f32;
        position.map(|at| if at <= side / 2.0 { side / 4.0 } else { 3.0 * side / 4.0 })
    }

    pub fn is_safe(&self, position: [f32; 2]) -> bool {
        distance(position, self.nearest_exchange(position)) <= SAFE_RADIUS
    }
}

/// Not `hypot`, whose last bit differs between platforms.
pub fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    let [x, y] = [a[0] - b[0], a[1] - b[1]];
    (x * x + y * y).sqrt()
}
