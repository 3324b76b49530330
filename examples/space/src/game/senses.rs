//! What the graphs know: their blackboards, and the target lists that they ask for.

use usgraph::Entity;

use super::rules::{Good, Module, distance};
use super::world::World;
use crate::{crew, pilot};

impl World {
    pub fn brief(&self, index: usize, pilot: &mut pilot::Blackboard, crew: &mut crew::Blackboard) {
        let ship = &self.ships[index];
        let spare_energy = ship.spare_energy(&self.setup);
        *pilot = pilot::Blackboard {
            role: ship.role(),
            spare_energy,
            coins: ship.coins,
            cargo_value: ship.cargo_value() as i32,
            hold_full: Good::ALL.iter().any(|&good| ship.room(good) == 0),
            cannon: ship.level(Module::Cannon) as i32,
            safe: self.setup.is_safe(ship.position),
            upgrade_price: Module::ALL.iter().filter_map(|&module| ship.upgrade_price(module)).fold(f32::MAX, f32::min),
            ..*pilot
        };
        *crew = crew::Blackboard {
            role: crew::Role::ALL[ship.role() as usize],
            spare_energy,
            hull: ship.hull as i32,
            can_smelt: ship.can_smelt(),
            stationary: ship.is_busy(),
        };
    }
}

impl pilot::Senses for World {
    fn ships(&self, agent: usize, _: &pilot::Blackboard, mut visit: impl FnMut(pilot::targets::Ships)) {
        for neighbour in self.character(agent).neighbours() {
            let other = &self.ships[neighbour.id as usize];
            visit(pilot::targets::Ships {
                id: Entity::new(neighbour.id),
                interact: neighbour.interact,
                distance: distance(self.ships[agent].position, other.position),
                role: other.role(),
                cannon: other.level(Module::Cannon) as i32,
                cheapest: other.cheapest().unwrap_or(0.0),
                stationary: other.stationary,
                safe: self.setup.is_safe(other.position),
                firing: other.last_shot.is_some_and(|tick| self.tick.saturating_sub(tick) <= 5),
            });
        }
    }

    fn mines(&self, agent: usize, _: &pilot::Blackboard, mut visit: impl FnMut(pilot::targets::Mines)) {
        let ship = &self.ships[agent];
        for (&site, order) in ship.known.iter().zip(1..) {
            let distance = distance(ship.position, self.mines[site].position);
            visit(pilot::targets::Mines { id: Entity::new(site as u64), distance, order });
        }
    }

    fn modules(&self, agent: usize, _: &pilot::Blackboard, mut visit: impl FnMut(pilot::targets::Modules)) {
        let ship = &self.ships[agent];
        for module in Module::ALL {
            if let Some(price) = ship.upgrade_price(module) {
                let (id, level) = (Entity::new(module as u64), ship.level(module) as i32);
                visit(pilot::targets::Modules { id, level, price, is_cannon: module == Module::Cannon });
            }
        }
    }
}
