//! Carries out the ships' plans. Every rule is checked here, so a graph and the player are held to the same ones.

use super::rules::*;
use super::ship::{Goal, Intent, Job, Work};
use super::stint::Deed;
use super::world::World;
use crate::log::Action;
use crate::pilot::Role;

impl World {
    pub fn position_of(&self, index: usize, goal: Goal) -> [f32; 2] {
        match goal {
            Goal::Point(point) => point,
            Goal::Exchange => self.setup.nearest_exchange(self.ships[index].position),
            Goal::Mine(site) => self.mines[site].position,
            Goal::Ship(other) | Goal::AwayFrom(other) => self.ships[other].position,
        }
    }

    pub fn reaches(&self, index: usize, goal: Goal) -> bool {
        distance(self.ships[index].position, self.position_of(index, goal)) <= REACH
    }

    /// Whether two ships are near enough to trade or fight, and both outside the safe zones.
    fn meet(&self, index: usize, other: usize) -> bool {
        let safe = [index, other].iter().any(|&ship| self.setup.is_safe(self.ships[ship].position));
        index != other && !safe && self.reaches(index, Goal::Ship(other))
    }

    /// Work starts before anyone moves, and shots come last, so that no ship gains from its place in the list.
    pub fn carry_out_plans(&mut self) {
        let all = 0..self.ships.len();
        for index in all.clone() {
            if self.ships[index].is_busy() {
                self.plans[index] = Default::default();
            }
            self.maintain(index);
        }
        for index in all.clone() {
            if let Some(Intent::Start(work)) = self.plans[index].intent {
                self.start(index, work);
            }
        }
        for index in all.clone() {
            let ship = &mut self.ships[index];
            ship.stationary = ship.is_busy();
            let course = ship.course.take();
            match self.plans[index].intent {
                _ if ship.stationary => {}
                Some(Intent::Fly(goal)) => self.fly(index, goal, course),
                Some(Intent::Dock) => self.dock(index),
                _ => {}
            }
        }
        for index in all.clone() {
            if let Some(Intent::Fire(target)) = self.plans[index].intent {
                self.fire(index, target);
            }
        }
        all.clone().for_each(|index| self.work(index));
        all.for_each(|index| self.replace_if_lost(index));
    }

    fn maintain(&mut self, index: usize) {
        let (plan, ship) = (self.plans[index], &mut self.ships[index]);
        if plan.repair && ship.hull < FULL_HULL && ship.spend(ship.effect(Module::Repair)) {
            ship.hull += 1;
            self.record(index, Action::Repair, None, "hull", 1.0);
        }
        let ship = &mut self.ships[index];
        if plan.smelt && ship.can_smelt() && ship.spend(ship.effect(Module::Smelter)) {
            ship.cargo[Good::Ore as usize] -= ORE_PER_METAL;
            ship.cargo[Good::Metal as usize] += 1;
            ship.stint.note(Deed::Smelt);
            self.record(index, Action::Smelt, None, "metal", 1.0);
        }
    }

    fn fly(&mut self, index: usize, goal: Goal, old_course: Option<Goal>) {
        let (from, to) = (self.ships[index].position, self.position_of(index, goal));
        let (gap, mut toward) = (distance(from, to), [to[0] - from[0], to[1] - from[1]]);
        let (share, what, other) = match goal {
            // Any way leads away from a ship on the very same spot.
            Goal::AwayFrom(other) if gap == 0.0 => {
                toward = [1.0, 0.0];
                (SPEED, "away", Some(other))
            }
            Goal::AwayFrom(other) => (-SPEED / gap, "away", Some(other)),
            Goal::Ship(other) => ((SPEED / gap).min(1.0), "ship", Some(other)),
            Goal::Point(_) => ((SPEED / gap).min(1.0), "point", None),
            Goal::Exchange => ((SPEED / gap).min(1.0), "exchange point", None),
            Goal::Mine(_) => ((SPEED / gap).min(1.0), "mine", None),
        };
        if old_course != Some(goal) {
            self.record(index, Action::Fly, other, what, gap);
        }
        let ship = &mut self.ships[index];
        ship.course = Some(goal);
        ship.energy = (ship.energy - ship.effect(Module::Engine)).max(0.0);
        ship.position = [0, 1].map(|axis| (from[axis] + toward[axis] * share).clamp(0.0, self.setup.side as f32));
    }

    fn dock(&mut self, index: usize) {
        if !self.reaches(index, Goal::Exchange) {
            return;
        }
        for good in Good::ALL {
            let sold = std::mem::take(&mut self.ships[index].cargo[good as usize]);
            self.ships[index].coins += (sold * good.price()) as f32;
            if sold > 0 {
                self.record(index, Action::Sell, None, good.name(), sold as f32);
            }
        }
        let ship = &mut self.ships[index];
        let energy = (ship.effect(Module::Battery) - ship.energy).min(ship.coins / ENERGY_PRICE);
        ship.energy += energy;
        ship.coins = (ship.coins - energy * ENERGY_PRICE).max(0.0);
        let hull = (FULL_HULL - ship.hull).min((ship.coins / HULL_PRICE) as u32);
        ship.hull += hull;
        ship.coins = (ship.coins - hull as f32 * HULL_PRICE).max(0.0);
        if ship.energy < LEAST_REFUEL {
            ship.energy = 0.0;
        }
        self.record(index, Action::Refuel, None, "energy", energy);
        if hull > 0 {
            self.record(index, Action::Repair, None, "hull", hull as f32);
        }
    }

    fn start(&mut self, index: usize, work: Work) {
        let ship = &self.ships[index];
        let (allowed, ticks_left) = match work {
            Work::Drill(site) => (self.mines[site].ore > 0 && self.reaches(index, Goal::Mine(site)), DRILL_TICKS),
            Work::Upgrade(module) => {
                (ship.upgrade_price(module).is_some_and(|price| price <= ship.coins), UPGRADE_TICKS)
            }
            Work::Buy(seller) => (self.meet(index, seller), TRADE_TICKS),
        };
        if allowed {
            self.ships[index].job = Some(Job { work, ticks_left });
            if let Work::Buy(seller) = work {
                self.ships[seller].held = TRADE_TICKS;
            }
        }
    }

    fn work(&mut self, index: usize) {
        let ship = &mut self.ships[index];
        ship.held = ship.held.saturating_sub(1);
        let Some(job) = ship.job.as_mut().filter(|_| ship.hull > 0) else { return };
        job.ticks_left = job.ticks_left.saturating_sub(1);
        match ship.job.take_if(|job| job.ticks_left == 0).map(|job| job.work) {
            Some(Work::Drill(site)) => self.finish_drilling(index, site),
            Some(Work::Buy(seller)) => self.finish_buying(index, seller),
            Some(Work::Upgrade(module)) => {
                ship.coins -= ship.upgrade_price(module).unwrap_or(0.0);
                let level = (ship.level(module) + 1).min(MAX_LEVEL);
                ship.levels[module as usize] = level;
                ship.stint.note(Deed::Upgrade);
                self.record(index, Action::Upgrade, None, module.name(), level as f32);
            }
            None => {}
        }
    }

    fn finish_drilling(&mut self, index: usize, site: usize) {
        // Others may have emptied the mine meanwhile, and a new one may have taken its place in the list.
        if self.mines[site].ore == 0 || !self.reaches(index, Goal::Mine(site)) {
            return;
        }
        let chance = self.setup.crystal_chance * self.ships[index].level(Module::Radar) as f32;
        let lucky = (self.random(|random| random.u32(0..1 << 24)) as f32) < chance * 16_777_216.0;
        let ship = &mut self.ships[index];
        let ore = (ship.effect(Module::Drill) as u32).min(ship.room(Good::Ore)).min(self.mines[site].ore);
        ship.cargo[Good::Ore as usize] += ore;
        ship.stint.note(Deed::Mine);
        self.mines[site].ore -= ore;
        self.record(index, Action::Mine, None, "ore", ore as f32);
        let ship = &mut self.ships[index];
        if lucky && ship.room(Good::Crystal) > 0 {
            ship.cargo[Good::Crystal as usize] += 1;
            ship.stint.note(Deed::GetCrystal);
            self.record(index, Action::Mine, None, "crystal", 1.0);
        }
        if self.mines[site].ore == 0 {
            self.ships.iter_mut().for_each(|ship| ship.known.retain(|&known| known != site));
        }
    }

    /// Moves up to `most` of a good, as far as there is room, and returns how much.
    fn transfer(&mut self, from: usize, to: usize, good: Good, most: u32) -> u32 {
        let amount = most.min(self.ships[from].cargo[good as usize]).min(self.ships[to].room(good));
        self.ships[from].cargo[good as usize] -= amount;
        self.ships[to].cargo[good as usize] += amount;
        amount
    }

    fn finish_buying(&mut self, index: usize, seller: usize) {
        // A seller that was destroyed meanwhile has been replaced at an exchange point.
        if !self.meet(index, seller) || self.ships[seller].hull == 0 {
            return;
        }
        for good in Good::ALL.into_iter().rev() {
            let price = good.price() as f32 * TRADE_SHARE;
            let amount = self.transfer(seller, index, good, (self.ships[index].coins / price) as u32);
            if amount > 0 {
                let paid = (amount as f32 * price).min(self.ships[index].coins);
                self.ships[index].coins -= paid;
                self.ships[seller].coins += paid;
                self.ships[index].stint.note(Deed::Buy);
                self.record(index, Action::Buy, Some(seller), good.name(), amount as f32);
            }
        }
    }

    fn fire(&mut self, index: usize, target: usize) {
        // A ship under way cannot be robbed. Only a robber can be fired on as it flies.
        let at_robber = self.ships[target].role() == Role::Robber;
        let exposed = self.ships[target].hull > 0 && (self.ships[target].stationary || at_robber);
        let ready = self.ships[index].hull > 0 && !self.ships[index].stationary;
        if !(exposed && ready && self.meet(index, target) && self.ships[index].spend(SHOT_ENERGY)) {
            return;
        }
        let damage = self.ships[index].effect(Module::Cannon);
        self.ships[index].last_shot = Some(self.tick);
        self.ships[target].hull = self.ships[target].hull.saturating_sub(damage as u32);
        self.record(index, Action::Fire, Some(target), "hull", damage);
        if at_robber {
            self.ships[index].stint.note(Deed::FireOnRobber);
        } else if self.is_player(index) {
            self.change_class(index, Role::Robber);
        }
        if self.ships[target].hull == 0 {
            self.ships[index].stint.note(Deed::Destroy);
            self.record(index, Action::Destroy, Some(target), self.ships[target].role().name(), 0.0);
            for good in Good::ALL {
                let amount = self.transfer(target, index, good, u32::MAX);
                if amount > 0 {
                    self.record(index, Action::Loot, Some(target), good.name(), amount as f32);
                }
            }
        }
    }

    fn replace_if_lost(&mut self, index: usize) {
        let ship = &self.ships[index];
        if ship.hull == 0 || ship.energy <= 0.0 {
            self.record(index, Action::Lost, None, if ship.hull == 0 { "hull" } else { "energy" }, 0.0);
            self.replace(index);
        }
    }
}
