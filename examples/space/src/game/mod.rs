//! The game itself: a world, the brains that fly its ships, and perhaps a player.
#![expect(missing_docs, reason = "the game's state is public for its tests and its views, not as a library")]

mod actions;
pub mod player;
pub mod rules;
mod senses;
pub mod ship;
pub mod stint;
mod tasks;
pub mod world;

use serde::{Deserialize, Serialize};

use self::player::Player;
use self::rules::Setup;
use self::world::World;
use crate::log::Action;
use crate::pilot;

#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub world: World,
    pub player: Option<Player>,
    pub pilots: Vec<pilot::Brain>,
    pub blackboards: Vec<pilot::Blackboard>,
}

impl Game {
    pub fn new(setup: Setup, seed: u64, player: Option<Player>) -> Self {
        let ships = setup.ships as usize;
        // No choice in the graph is random, so the brains' seeds do not matter.
        let (pilots, blackboards) = (vec![pilot::Brain::new(0); ships], vec![pilot::Blackboard::default(); ships]);
        Self { world: World::new(setup, seed, player.is_some()), player, pilots, blackboards }
    }

    /// Plays one second.
    pub fn tick(&mut self) {
        self.decide();
        self.act();
    }

    /// The first half of a tick: every ship forms its plan from the same state of the world.
    pub fn decide(&mut self) {
        let world = &mut self.world;
        world.plans.clear();
        world.plans.resize(world.ships.len(), Default::default());
        for (index, blackboard) in self.blackboards.iter_mut().enumerate() {
            world.brief(index, blackboard);
        }
        pilot::tick_all(&mut self.pilots, &mut self.blackboards, world, 1.0);
    }

    /// The second half: the plans are carried out.
    pub fn act(&mut self) {
        let world = &mut self.world;
        world.log.clear();
        if let Some(player) = &mut self.player {
            world.plans[self.pilots.len()] = player.plan(world);
        }
        world.carry_out_plans();
        for entry in world.log.iter().filter(|entry| entry.action == Action::Launch) {
            let index = world.ships.iter().position(|ship| ship.serial == entry.serial);
            match index.and_then(|index| self.pilots.get_mut(index)) {
                Some(brain) => *brain = pilot::Brain::new(0),
                None => self.player.iter_mut().for_each(|player| player.order = None),
            }
        }
        world.advance_clock();
    }
}
