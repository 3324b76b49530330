//! One member of a crew: its body, and how it walks.

use super::chance::{Chance, Luck};
use super::map::{CELL, MAP, Ways};
use super::{Job, TICK};
use crate::miner::Role;

/// Two miners and a partner work each face. The rest of the crew are rescuers.
const TEAM: usize = 3;
/// Below this health a bot cannot get up.
pub const DOWN: f32 = 0.3;

pub struct Bot {
    pub seed: u64,
    pub role: Role,
    /// The face that it works, or that a rescuer inspects next.
    pub face: usize,
    pub courage: f32,
    pub health: f32,
    pub fatigue: f32,
    pub foam: f32,
    pub has_extinguisher: bool,
    pub masked: bool,
    pub carrying: Option<usize>,
    /// Who is coming for it or carrying it, if it is down.
    pub helper: Option<usize>,
    /// The second at which it came out.
    pub left_at: Option<u32>,
    pub job: Job,
    /// Seconds spent on the job.
    pub progress: f32,
    pub cell: usize,
    /// The cell that it is walking to, and how many metres of the way it has made.
    pub stride: (usize, f32),
}

impl Bot {
    pub fn new(index: usize, luck: Luck) -> Self {
        let role = match index % TEAM {
            _ if index >= TEAM * MAP.faces.len() => Role::Rescuer,
            0 | 1 => Role::Miner,
            _ => Role::Partner,
        };
        let face = if role == Role::Rescuer { index * 2 % MAP.faces.len() } else { index / TEAM };
        let cell = if role == Role::Rescuer {
            MAP.canteen
        } else {
            MAP.ways_to[MAP.canteen].route(MAP.faces[face]).nth(2).expect("a heading is longer")
        };
        Self {
            seed: luck.seed << 8 | index as u64,
            role,
            face,
            courage: luck.roll(Chance::Courage, index),
            health: 1.0,
            fatigue: 0.7 * luck.roll(Chance::Fatigue, index),
            foam: 1.0,
            has_extinguisher: false,
            masked: false,
            carrying: None,
            helper: None,
            left_at: None,
            job: Job::StandBy,
            progress: 0.0,
            cell,
            stride: (cell, 0.0),
        }
    }

    pub fn is_down(&self) -> bool {
        self.health < DOWN
    }

    pub fn is_dead(&self) -> bool {
        self.health <= 0.0
    }

    pub fn tire(&mut self, rate: f32) {
        self.fatigue = (self.fatigue + rate * TICK).clamp(0.0, 1.0);
    }

    /// Walks for a tick, unless it is within `reach` metres of the goal, and says whether it is.
    pub fn walk(&mut self, ways: &Ways, reach: f32, hurry: bool, smoke: f32) -> bool {
        if ways.metres(self.cell) <= reach {
            return true;
        }
        let load = if self.carrying.is_some() { 0.6 } else { 1.0 };
        let speed = if hurry { 1.8 } else { 1.4 } * load * (1.0 - 0.3 * self.fatigue) * (1.0 - 0.5 * smoke);
        let next = ways.next(self.cell);
        let made = speed * TICK + if self.stride.0 == next { self.stride.1 } else { 0.0 };
        (self.cell, self.stride) =
            if made < CELL { (self.cell, (next, made)) } else { (next, (ways.next(next), made - CELL)) };
        self.tire(if hurry { 0.0006 / load } else { 0.0 });
        false
    }

    /// In metres.
    pub fn position(&self) -> [f32; 2] {
        let (from, to) = (MAP.centre(self.cell), MAP.centre(self.stride.0));
        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * self.stride.1 / CELL)
    }
}
