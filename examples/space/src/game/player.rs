//! Turns a person's orders into the same intents that graphs have.

use serde::{Deserialize, Serialize};

use super::rules::{Good, MINUTE, Module, distance};
use super::ship::{Goal, Intent, Plan, Work};
use super::world::World;
use crate::pilot::Role;

/// What the person at the controls asks for. Ships are named by serial number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Flies there, or works the known mine or docks at the exchange point that is there.
    GoTo([f32; 2]),
    /// Works the nearest known mine until it is empty or the hold is full.
    Mine,
    Dock,
    Attack(u32),
    Trade(u32),
    Upgrade(Module),
    Stop,
    Smelt(bool),
    Repair(bool),
}

/// How near to a mine or an exchange point a click counts as on it.
const SNAP: f32 = 30.0;

/// The player's standing orders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub order: Option<Order>,
    pub smelt: bool,
    pub repair: bool,
}

impl Player {
    pub fn give(&mut self, order: Order) {
        match order {
            Order::Smelt(on) => self.smelt = on,
            Order::Repair(on) => self.repair = on,
            order => self.order = Some(order),
        }
    }

    pub fn plan(&mut self, world: &mut World) -> Plan {
        let index = world.setup.ships as usize;
        // Firing on an honest ship makes the player a robber, until a minute has passed without a shot.
        if world.ships[index].last_shot.is_some_and(|tick| world.tick.saturating_sub(tick) > MINUTE) {
            world.change_class(index, Role::Worker);
        }
        let ship = &world.ships[index];
        if ship.is_busy() {
            return Plan::default();
        }
        let intent = self.order.and_then(|order| intent(world, index, order));
        if matches!(intent, None | Some(Intent::Dock | Intent::Start(Work::Buy(_) | Work::Upgrade(_)))) {
            self.order = None;
        }
        let free = ship.spare_energy(&world.setup) > 10.0;
        Plan { intent, repair: self.repair && free, smelt: self.smelt && free }
    }
}

/// `None` once the order is done or cannot be.
fn intent(world: &World, index: usize, order: Order) -> Option<Intent> {
    let ship = &world.ships[index];
    let other = |serial| world.ships.iter().position(|other| other.serial == serial).filter(|&other| other != index);
    let close_in = |goal, intent| if world.reaches(index, goal) { intent } else { Intent::Fly(goal) };
    let mine_nearest = |point| {
        let gaps = ship.known.iter().map(|&site| (distance(world.mines[site].position, point), site));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let work_mine =
        |site| (ship.room(Good::Ore) > 0).then(|| close_in(Goal::Mine(site), Intent::Start(Work::Drill(site))));
    match order {
        Order::GoTo(point) => {
            let point = point.map(|at| at.clamp(0.0, world.setup.side as f32));
            let exchange = world.setup.nearest_exchange(point);
            match mine_nearest(point) {
                _ if distance(point, exchange) <= SNAP => Some(close_in(Goal::Point(exchange), Intent::Dock)),
                Some((gap, site)) if gap <= SNAP => work_mine(site),
                _ => (distance(ship.position, point) > 1.0).then_some(Intent::Fly(Goal::Point(point))),
            }
        }
        Order::Mine => work_mine(mine_nearest(ship.position)?.1),
        Order::Dock => Some(close_in(Goal::Exchange, Intent::Dock)),
        Order::Attack(serial) => other(serial).map(|other| close_in(Goal::Ship(other), Intent::Fire(other))),
        Order::Trade(serial) => other(serial).map(|other| close_in(Goal::Ship(other), Intent::Start(Work::Buy(other)))),
        Order::Upgrade(module) => Some(Intent::Start(Work::Upgrade(module))),
        Order::Stop | Order::Smelt(_) | Order::Repair(_) => None,
    }
}
