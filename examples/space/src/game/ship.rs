//! A ship's state, and what it can intend.

use serde::{Deserialize, Serialize};

use super::rules::{FULL_HULL, Good, MAX_LEVEL, Module, ORE_PER_METAL, SPEED, Setup, TRADE_SHARE, distance};
use super::stint::Stint;
use crate::pilot::Role;

/// Where a ship is flying. Ships and mines are named by their index in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    Point([f32; 2]),
    Exchange,
    Mine(usize),
    Ship(usize),
    AwayFrom(usize),
}

/// What a ship means to do in this tick. Graphs and the player both act only through these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    Fly(Goal),
    Dock,
    Fire(usize),
    Start(Work),
}

/// Work that holds a ship still, and cannot be interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Work {
    Drill(usize),
    Upgrade(Module),
    Buy(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub work: Work,
    pub ticks_left: u32,
}

/// All that a ship means to do in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    pub intent: Option<Intent>,
    pub repair: bool,
    pub smelt: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    /// Never reused, unlike the ship's index.
    pub serial: u32,
    pub stint: Stint,
    pub position: [f32; 2],
    pub hull: u32,
    pub energy: f32,
    pub coins: f32,
    /// By [`Good`].
    pub cargo: [u32; 3],
    /// By [`Module`].
    pub levels: [u32; 10],
    pub job: Option<Job>,
    /// Ticks for which a buyer still holds it.
    pub held: u32,
    /// It was mining, trading or raising a module in the last tick.
    pub stationary: bool,
    /// Where it flew in the last tick, if it did.
    pub course: Option<Goal>,
    /// Where it is roaming to.
    pub waypoint: [f32; 2],
    pub last_shot: Option<u32>,
    /// The mines that it knows, in the order found.
    pub known: Vec<usize>,
}

impl Ship {
    pub fn new(serial: u32, role: Role, position: [f32; 2]) -> Self {
        Self {
            serial,
            stint: Stint::new(role),
            position,
            hull: FULL_HULL,
            energy: 400.0,
            coins: 50.0,
            cargo: [0; 3],
            levels: [1; 10],
            job: None,
            held: 0,
            stationary: false,
            course: None,
            waypoint: position,
            last_shot: None,
            known: Vec::new(),
        }
    }

    pub fn role(&self) -> Role {
        self.stint.role()
    }

    pub fn level(&self, module: Module) -> u32 {
        self.levels[module as usize]
    }

    pub fn effect(&self, module: Module) -> f32 {
        module.effect(self.level(module))
    }

    /// `None` at the highest level.
    pub fn upgrade_price(&self, module: Module) -> Option<f32> {
        (self.level(module) < MAX_LEVEL).then(|| 100.0 * self.level(module) as f32)
    }

    pub fn capacity(&self, good: Good) -> u32 {
        self.effect([Module::OreHold, Module::MetalHold, Module::CrystalHold][good as usize]) as u32
    }

    pub fn room(&self, good: Good) -> u32 {
        self.capacity(good) - self.cargo[good as usize]
    }

    pub fn cargo_value(&self) -> u32 {
        Good::ALL.iter().map(|&good| self.cargo[good as usize] * good.price()).sum()
    }

    /// What a trader would pay for the cheapest thing aboard.
    pub fn cheapest(&self) -> Option<f32> {
        Good::ALL.iter().find(|&&good| self.cargo[good as usize] > 0).map(|good| good.price() as f32 * TRADE_SHARE)
    }

    /// Coins, cargo, and all that its modules cost.
    pub fn worth(&self) -> u32 {
        self.coins as u32 + self.cargo_value() + self.levels.iter().map(|level| 50 * level * (level - 1)).sum::<u32>()
    }

    pub fn can_smelt(&self) -> bool {
        self.cargo[Good::Ore as usize] >= ORE_PER_METAL && self.room(Good::Metal) > 0
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.held > 0
    }

    pub fn spare_energy(&self, setup: &Setup) -> f32 {
        self.energy - 30.0 - distance(self.position, setup.nearest_exchange(self.position)) / SPEED
    }

    /// Takes the energy if it is there.
    pub fn spend(&mut self, energy: f32) -> bool {
        let enough = self.energy >= energy;
        self.energy -= if enough { energy } else { 0.0 };
        enough
    }
}
