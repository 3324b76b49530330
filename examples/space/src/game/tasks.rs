//! The graph's tasks. Each only states an intent, so no task changes what another ship senses in the same tick,
//! and the whole fleet can be scored at once.

use usgraph::{Entity, Status};

use super::rules::Module;
use super::ship::{Goal, Intent, Work};
use super::world::World;
use crate::pilot;

type Step<'a> = usgraph::Step<'a, pilot::Blackboard>;

/// The place in a list of `count` things that an entity names.
fn index(entity: Option<Entity>, count: usize) -> Option<usize> {
    entity.map(|entity| entity.id() as usize).filter(|&index| index < count)
}

impl World {
    fn intend(&mut self, step: &Step, intent: Option<Intent>) -> Status {
        self.plans[step.agent].intent = intent;
        if intent.is_some() { Status::Running } else { Status::Failure }
    }

    fn fly_until_near(&mut self, step: &Step, goal: Option<Goal>) -> Status {
        match goal {
            Some(goal) if self.reaches(step.agent, goal) => Status::Success,
            _ => self.intend(step, goal.map(Intent::Fly)),
        }
    }

    /// Ends in the job's last tick, so that the ship is free to choose again in the next.
    fn see_through(&mut self, step: &Step, work: Option<Work>) -> Status {
        match self.ships[step.agent].job {
            Some(job) if job.ticks_left > 1 => Status::Running,
            Some(_) => Status::Success,
            None if step.first => self.intend(step, work.map(Intent::Start)),
            None => Status::Failure,
        }
    }
}

impl pilot::Tasks for World {
    fn fly_home(&mut self, step: &mut Step) -> Status {
        self.fly_until_near(step, Some(Goal::Exchange))
    }

    fn sell_and_refuel(&mut self, step: &mut Step) -> Status {
        if step.first { self.intend(step, Some(Intent::Dock)) } else { Status::Success }
    }

    fn upgrade(&mut self, step: &mut Step, module: Option<Entity>) -> Status {
        self.see_through(step, index(module, Module::ALL.len()).map(|module| Work::Upgrade(Module::ALL[module])))
    }

    fn fire(&mut self, step: &mut Step, at: Option<Entity>) -> Status {
        match index(at, self.ships.len()) {
            Some(ship) if !self.reaches(step.agent, Goal::Ship(ship)) => Status::Success,
            ship => self.intend(step, ship.map(Intent::Fire)),
        }
    }

    fn flee(&mut self, step: &mut Step, from: Option<Entity>) -> Status {
        self.intend(step, index(from, self.ships.len()).map(|ship| Intent::Fly(Goal::AwayFrom(ship))))
    }

    fn approach(&mut self, step: &mut Step, ship: Option<Entity>) -> Status {
        self.fly_until_near(step, index(ship, self.ships.len()).map(Goal::Ship))
    }

    fn buy(&mut self, step: &mut Step, from: Option<Entity>) -> Status {
        self.see_through(step, index(from, self.ships.len()).map(Work::Buy))
    }

    fn fly_to_mine(&mut self, step: &mut Step, site: Option<Entity>) -> Status {
        self.fly_until_near(step, index(site, self.mines.len()).map(Goal::Mine))
    }

    fn drill(&mut self, step: &mut Step, site: Option<Entity>) -> Status {
        self.see_through(step, index(site, self.mines.len()).map(Work::Drill))
    }

    fn roam(&mut self, step: &mut Step) -> Status {
        if self.reaches(step.agent, Goal::Point(self.ships[step.agent].waypoint)) {
            self.ships[step.agent].waypoint = self.random_point();
        }
        self.intend(step, Some(Intent::Fly(Goal::Point(self.ships[step.agent].waypoint))))
    }

    fn repair(&mut self, step: &mut Step) -> Status {
        self.plans[step.agent].repair = true;
        Status::Success
    }

    fn smelt(&mut self, step: &mut Step) -> Status {
        self.plans[step.agent].smelt = true;
        Status::Success
    }
}
