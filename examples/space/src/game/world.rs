//! Everything on the map, and what happens to it by the clock: radar, generations, new mines and new ships.

use serde::{Deserialize, Serialize};
use usgraph::immunity::{Character, Model, Network};

use super::rules::{MINUTE, Module, RADAR_TICKS, Setup, distance};
use super::ship::{Plan, Ship};
use super::stint::{Deed, Stint, Tally};
use crate::log::{Action, Entry};
use crate::pilot::Role;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mine {
    pub position: [f32; 2],
    pub ore: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    pub setup: Setup,
    pub tick: u32,
    /// The player's ship, if there is one, comes last. A ship's index is its id in the network.
    pub ships: Vec<Ship>,
    pub mines: Vec<Mine>,
    #[serde(with = "crate::session::network")]
    pub network: Network,
    /// The stints that have ended.
    pub ended: Tally,
    pub launched: u32,
    random: u64,
    #[serde(skip)]
    pub plans: Vec<Plan>,
    /// What happened in the last tick.
    #[serde(skip)]
    pub log: Vec<Entry>,
}

const KNOWN: &str = "every ship is in the network, at a finite position";

impl World {
    pub fn new(setup: Setup, seed: u64, with_player: bool) -> Self {
        let mut world = Self {
            setup,
            tick: 0,
            ships: Vec::new(),
            mines: vec![Mine { position: [0.0; 2], ore: 0 }; setup.mines as usize],
            network: Network::new(Model::space(), seed),
            ended: Tally::default(),
            launched: 0,
            random: seed,
            plans: Vec::new(),
            log: Vec::new(),
        };
        for index in 0..setup.ships as usize + usize::from(with_player) {
            world.network.spawn(index as u64, [0.0; 2]).expect("indices are distinct");
            let ship = world.launch(index);
            world.ships.push(ship);
            world.record(index, Action::Launch, None, "", 0.0);
        }
        world.renew_mines();
        world.sweep_radar();
        world.network.refresh_neighbours();
        world
    }

    pub fn random<T>(&mut self, draw: impl FnOnce(&mut fastrand::Rng) -> T) -> T {
        let mut generator = fastrand::Rng::with_seed(self.random);
        let drawn = draw(&mut generator);
        self.random = generator.get_seed();
        drawn
    }

    pub fn random_point(&mut self) -> [f32; 2] {
        let side = self.setup.side;
        self.random(|random| [random.u32(0..=side) as f32, random.u32(0..=side) as f32])
    }

    pub fn is_player(&self, index: usize) -> bool {
        index == self.setup.ships as usize
    }

    pub fn character(&self, index: usize) -> Character<'_> {
        self.network.character(index as u64).expect(KNOWN)
    }

    /// All stints so far, those still running included.
    pub fn tally(&self) -> Tally {
        let mut tally = self.ended;
        self.ships[..self.setup.ships as usize].iter().for_each(|ship| tally.add(ship.stint));
        tally
    }

    pub fn record(&mut self, index: usize, action: Action, other: Option<usize>, what: &'static str, amount: f32) {
        let Ship { serial, position, .. } = self.ships[index];
        let (role, by_player) = (self.ships[index].role(), self.is_player(index));
        let other = other.map(|other| (self.ships[other].serial, self.ships[other].position));
        self.log.push(Entry { tick: self.tick, serial, role, by_player, position, action, other, what, amount });
    }

    fn launch(&mut self, index: usize) -> Ship {
        let position = self.setup.exchanges()[self.random(|random| random.u32(0..4)) as usize];
        let role = Role::ALL[self.network.respawn(index as u64, position).expect(KNOWN).class()];
        self.launched += 1;
        Ship::new(self.launched, if self.is_player(index) { Role::Worker } else { role }, position)
    }

    /// Puts a new ship, with new traits, in the place of a lost one.
    pub fn replace(&mut self, index: usize) {
        self.end_stint(index);
        self.ships[index] = self.launch(index);
        self.record(index, Action::Launch, None, "", 0.0);
    }

    fn end_stint(&mut self, index: usize) {
        if !self.is_player(index) {
            self.ended.add(self.ships[index].stint);
        }
    }

    pub fn change_class(&mut self, index: usize, role: Role) {
        if role != self.ships[index].role() {
            self.record(index, Action::ChangeClass, None, role.name(), 0.0);
            self.end_stint(index);
            self.ships[index].stint = Stint::new(role);
        }
    }

    pub fn advance_clock(&mut self) {
        self.tick += 1;
        if self.tick.is_multiple_of(MINUTE) {
            self.renew_mines();
        }
        if self.tick.is_multiple_of(RADAR_TICKS) {
            self.sweep_radar();
            for (ship, id) in self.ships.iter().zip(0..) {
                self.network.set_position(id, ship.position).expect(KNOWN);
            }
        }
        if self.tick.is_multiple_of(MINUTE) {
            self.network.generation();
            for index in 0..self.setup.ships as usize {
                self.change_class(index, Role::ALL[self.character(index).class()]);
            }
        } else if self.tick.is_multiple_of(RADAR_TICKS) {
            self.network.refresh_neighbours();
        }
    }

    fn renew_mines(&mut self) {
        for index in 0..self.mines.len() {
            if self.mines[index].ore == 0 {
                self.mines[index] = Mine { position: self.random_point(), ore: self.setup.ore };
            }
        }
    }

    fn sweep_radar(&mut self) {
        for index in 0..self.ships.len() {
            let (position, range) = (self.ships[index].position, self.ships[index].effect(Module::Radar));
            for site in 0..self.mines.len() {
                let (mine, ship) = (self.mines[site], &mut self.ships[index]);
                if mine.ore > 0 && distance(position, mine.position) <= range && !ship.known.contains(&site) {
                    ship.known.push(site);
                    ship.stint.note(Deed::FindMine);
                    self.record(index, Action::FindMine, None, "ore", mine.ore as f32);
                }
            }
        }
    }
}
