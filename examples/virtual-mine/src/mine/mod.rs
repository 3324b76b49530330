//! The game: one mine and its crew. It knows nothing of who gives the bots their jobs.

mod air;
mod bot;
mod chance;
mod jobs;
pub mod map;

use std::ops::Range;

pub use bot::{Bot, DOWN};
pub use jobs::Job;

use self::air::Air;
use self::chance::{Chance, Luck};
use self::map::MAP;
use crate::miner::{Blackboard, Role};

pub const CREW: usize = 25;
/// In seconds.
pub const TICK: f32 = 1.0;
/// The percent of methane at which work must stop.
pub const GAS_LIMIT: f32 = 1.5;
/// How far the flash of an ignition reaches, in metres.
const FLASH: f32 = 40.0;
/// How far a shout carries, in metres.
const EARSHOT: f32 = 60.0;
/// How many a crew shares.
pub const EXTINGUISHERS: usize = 5;

pub struct Mine {
    pub bots: Vec<Bot>,
    pub air: Air,
    pub faces: Vec<Face>,
    /// The second at which it was raised.
    pub alarm: Option<u32>,
    /// The second at which the fire broke out, and its cell.
    pub outbreak: Option<(u32, usize)>,
    /// Seconds that bots have spent smoking, or drilling over the gas limit.
    pub violations: f32,
    free_extinguishers: usize,
    /// Who has lately called for help, and at which second.
    shouts: Vec<(usize, u32)>,
    luck: Luck,
    /// When and where the instructor starts the fire, unless a partner does first.
    plan: (u32, usize),
    /// Those who are down and alive at the start of the tick: who, where, and who is helping.
    injured: Vec<(usize, usize, Option<usize>)>,
}

pub struct Face {
    /// Seconds of work that its machine needs before it runs again.
    pub damage: f32,
    gassiness: f32,
}

impl Mine {
    /// The fire breaks out at a second within `fire`.
    pub fn new(seed: u64, fire: Range<u32>, bots: usize) -> Self {
        let luck = Luck { seed, second: 0 };
        let place = match luck.roll(Chance::Setting, 0) < 0.5 {
            true => MAP.faces[luck.below(MAP.faces.len(), Chance::Setting, 1)],
            false => luck.below(MAP.cells.len(), Chance::Setting, 1),
        };
        let face = |face| Face { damage: 0.0, gassiness: 0.5 + luck.roll(Chance::Gassiness, face) };
        Self {
            bots: (0..bots).map(|index| Bot::new(index, luck)).collect(),
            air: Air::new(),
            faces: (0..MAP.faces.len()).map(face).collect(),
            alarm: None,
            outbreak: None,
            violations: 0.0,
            free_extinguishers: EXTINGUISHERS,
            shouts: Vec::new(),
            luck,
            plan: (fire.start + luck.below(fire.len(), Chance::Setting, 2) as u32, place),
            injured: Vec::new(),
        }
    }

    pub fn second(&self) -> u32 {
        self.luck.second
    }

    /// One tick of everything that the bots do not decide.
    pub fn advance(&mut self) {
        self.shouts.retain(|&(_, second)| second == self.luck.second);
        self.luck.second += 1;
        if self.second() == self.plan.0 {
            self.break_out(self.plan.1);
        }
        for (index, (face, &cell)) in self.faces.iter_mut().zip(&MAP.faces).enumerate() {
            if self.luck.roll(Chance::Outburst, index) < 1.0 / 1500.0 {
                self.air.methane[cell] += 3.0;
            }
            if self.luck.roll(Chance::Breakdown, index) < 1.0 / 1200.0 {
                face.damage = 240.0;
            }
        }
        self.air.advance(self.luck);
        if self.outbreak.is_some() {
            self.harm();
        }
    }

    /// The flash hurts those nearby, the more so in gas.
    fn break_out(&mut self, cell: usize) {
        if self.outbreak.is_some() {
            return;
        }
        self.outbreak = Some((self.second(), cell));
        self.air.ignite(cell, 0.5);
        MAP.neighbours[cell].iter().for_each(|&next| self.air.ignite(next, 0.2));
        for (index, bot) in self.bots.iter_mut().enumerate() {
            let nearness = (1.0 - MAP.ways_to[cell].metres(bot.cell) / FLASH).max(0.0);
            let force = 0.4 + 0.8 * self.luck.roll(Chance::Setting, index) + 0.1 * self.air.methane[cell];
            bot.health -= (nearness * force).min(0.78);
        }
    }

    fn harm(&mut self) {
        for bot in self.bots.iter_mut().filter(|bot| bot.left_at.is_none()) {
            // Smoke and heat are least at the floor.
            let exposure = if bot.is_down() { 0.1 } else { 1.0 };
            let fumes = self.air.smoke[bot.cell] * if bot.masked { 0.003 } else { 0.012 };
            bot.health = (bot.health - exposure * (fumes + 0.06 * self.air.flames[bot.cell]) * TICK).max(0.0);
        }
        self.injured.clear();
        for index in 0..self.bots.len() {
            let bot = &self.bots[index];
            if bot.is_down() || bot.carrying.is_some_and(|carried| self.bots[carried].is_dead()) {
                self.bots[index].carrying = None;
            }
        }
        for index in (0..self.bots.len()).filter(|&index| self.bots[index].is_down()).collect::<Vec<_>>() {
            let helps = |helper: &Bot| helper.carrying == Some(index) || helper.job == Job::PickUp(index);
            let helper = self.bots[index].helper.filter(|&it| helps(&self.bots[it]) && !self.bots[it].is_down());
            let bot = &mut self.bots[index];
            bot.helper = helper;
            if !bot.is_dead() && bot.left_at.is_none() {
                self.injured.push((index, bot.cell, helper));
            }
        }
    }

    pub fn sense(&self, index: usize, blackboard: &mut Blackboard) {
        let bot = &self.bots[index];
        *blackboard = Blackboard {
            role: bot.role,
            courage: bot.courage,
            health: bot.health,
            fatigue: bot.fatigue,
            methane: self.air.methane[MAP.faces[bot.face]],
            smoke: self.air.smoke[bot.cell],
            fire_distance: self.air.ways_to_fire.metres(bot.cell).min(250.0),
            fire_size: self.air.burning.len() as f32,
            foam: bot.foam,
            extinguisher: bot.has_extinguisher || self.free_extinguishers > 0,
            machine_broken: self.faces[bot.face].damage > 0.0,
            masked: bot.masked,
            carrying: bot.carrying.is_some(),
            outside: bot.left_at.is_some(),
            ..*blackboard
        };
    }

    pub fn siren_starts(&self) -> bool {
        self.alarm.is_some_and(|raised| raised + 1 == self.second())
    }

    /// It is heard in the next tick.
    pub fn shout(&mut self, bot: usize) {
        self.shouts.push((bot, self.second()));
    }

    pub fn hears_shout(&self, bot: usize) -> bool {
        let is_near = |other: usize| MAP.ways_to[self.bots[other].cell].metres(self.bots[bot].cell) <= EARSHOT;
        self.shouts.iter().any(|&(other, _)| other != bot && is_near(other))
    }

    /// Whether the bot now has one.
    pub fn take_extinguisher(&mut self, bot: usize) -> bool {
        let has_one = &mut self.bots[bot].has_extinguisher;
        if !*has_one && self.free_extinguishers > 0 {
            (*has_one, self.free_extinguishers) = (true, self.free_extinguishers - 1);
        }
        *has_one
    }

    pub fn return_extinguisher(&mut self, bot: usize) {
        self.free_extinguishers += usize::from(std::mem::take(&mut self.bots[bot].has_extinguisher));
    }

    /// Each exit, and how far it is.
    pub fn exits(&self, bot: usize) -> impl Iterator<Item = (usize, f32)> {
        self.air.ways_out.iter().map(move |ways| ways.metres(self.bots[bot].cell)).enumerate()
    }

    /// Each bot that is down and has no other helper, and how far it is.
    pub fn casualties(&self, bot: usize) -> impl Iterator<Item = (usize, f32)> {
        let waiting = self.injured.iter().filter(move |(.., helper)| helper.is_none_or(|helper| helper == bot));
        waiting.map(move |&(casualty, cell, _)| (casualty, MAP.ways_to[cell].metres(self.bots[bot].cell)))
    }

    pub fn workmates(&self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|bot| &self.bots[bot]);
        a.role != Role::Rescuer && b.role != Role::Rescuer && a.face == b.face
    }

    pub fn exit_danger(&self, bot: usize, exit: usize) -> f32 {
        self.air.danger(self.air.ways_out[exit].route(self.bots[bot].cell))
    }

    pub fn casualty_danger(&self, bot: usize, casualty: usize) -> f32 {
        let found = self.injured.iter().find(|(injured, ..)| *injured == casualty);
        found.map_or(0.0, |&(_, cell, _)| self.air.danger(MAP.ways_to[cell].route(self.bots[bot].cell)))
    }
}
