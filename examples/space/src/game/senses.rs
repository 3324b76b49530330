//! What the graph knows: its blackboard, and the target lists that it asks for.

use usgraph::Entity;

use super::rules::{Good, Module, distance};
use super::world::World;
use crate::pilot;

impl World {
    pub fn brief(&self, index: usize, blackboard: &mut pilot::Blackboard) {
        let ship = &self.ships[index];
        *blackboard = pilot::Blackboard {
            role: ship.role(),
            hull: ship.hull as i32,
            spare_energy: ship.spare_energy(&self.setup),
            coins: ship.coins,
            cargo_value: ship.cargo_value() as i32,
            hold_full: Good::ALL.iter().any(|&good| ship.room(good) == 0),
            can_smelt: ship.can_smelt(),
            busy: ship.is_busy(),
            cannon: ship.level(Module::Cannon) as i32,
            safe: self.setup.is_safe(ship.position),
            ..*blackboard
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
