//! The yardstick: a fixed order of priorities, as such bots are usually scripted. It has the graph's senses, jobs and
//! vices, with thresholds where the graph has curves. It neither calls for help nor heeds a call.

use usgraph::Status;

use crate::mine::{DOWN, GAS_LIMIT, Job, Mine};
use crate::miner::{Blackboard, Place, Role};

/// A route with more danger than this is taken only if there is no other.
const TOO_DANGEROUS: f32 = 0.7;

/// One bot's memory.
#[derive(Clone, Default)]
pub struct Script {
    alarmed: bool,
    resting: bool,
    has_tools: bool,
    next_cigarette: u32,
}

impl Script {
    pub fn tick(&mut self, mine: &mut Mine, bot: usize, sees: &Blackboard) {
        self.alarmed |= mine.siren_starts();
        let (place, job) = self.decide(mine, bot, sees);
        let there = place.is_none_or(|place| mine.perform(bot, Job::Go(place)) == Status::Success);
        if job != Job::Spray || !there {
            mine.return_extinguisher(bot);
        } else if !mine.take_extinguisher(bot) {
            return;
        }
        if there && mine.perform(bot, job) == Status::Success {
            match job {
                Job::Rest => self.resting = false,
                Job::PackTools => self.has_tools = true,
                Job::LightCigarette => self.next_cigarette = mine.second() + 540,
                _ => {}
            }
        }
    }

    /// The first rule that applies gives a job, and the place to do it.
    fn decide(&mut self, mine: &Mine, bot: usize, sees: &Blackboard) -> (Option<Place>, Job) {
        let (partner, job) = (sees.role == Role::Partner, mine.bots[bot].job);
        let alert = matches!(job, Job::Leave(_) | Job::PickUp(_) | Job::RaiseAlarm);
        self.resting |= sees.fatigue > 0.7;
        if sees.outside {
            (None, Job::StandBy)
        } else if sees.health < DOWN {
            (None, Job::LieStill)
        } else if !sees.masked && (job == Job::PutOnMask || sees.smoke >= if partner { 0.4 } else { 0.05 }) {
            (None, Job::PutOnMask)
        } else if alert || self.alarmed || sees.fire_distance < 30.0 || sees.smoke > 0.08 {
            self.emergency(mine, bot, sees)
        } else if sees.role == Role::Miner && sees.methane > if job == Job::Ventilate { 1.2 } else { GAS_LIMIT } {
            (Some(Place::Face), Job::Ventilate)
        } else if self.resting {
            (Some(Place::Canteen), Job::Rest)
        } else if sees.role == Role::Rescuer {
            (None, Job::Patrol)
        } else if partner && (sees.fatigue > 0.5 || job == Job::LightCigarette) && mine.second() >= self.next_cigarette
        {
            (None, Job::LightCigarette)
        } else {
            (Some(Place::Face), if sees.machine_broken { Job::Repair } else { Job::Drill })
        }
    }

    fn emergency(&mut self, mine: &Mine, bot: usize, sees: &Blackboard) -> (Option<Place>, Job) {
        let (partner, rescuer, fit) = (sees.role == Role::Partner, sees.role == Role::Rescuer, sees.health > 0.6);
        let (range, beatable) = if rescuer { (250.0, 5.0) } else { (60.0, 4.0) };
        let reachable = |&(casualty, distance): &(usize, f32)| {
            distance < 1.5 * range && mine.casualty_danger(bot, casualty) < TOO_DANGEROUS
        };
        let casualty = nearest(mine.casualties(bot).filter(reachable)).filter(|_| fit);
        let burning = sees.fire_size > 0.0;
        self.has_tools |= sees.smoke >= 0.3 || sees.fire_distance < 40.0;
        if !self.alarmed && !partner {
            (None, Job::RaiseAlarm)
        } else if sees.carrying {
            (None, Job::Leave(exit(mine, bot)))
        } else if let Some(casualty) = casualty {
            (None, Job::PickUp(casualty))
        } else if !partner
            && fit
            && burning
            && sees.extinguisher
            && sees.foam > 0.0
            && sees.fire_size <= beatable
            && sees.fire_distance < range
        {
            (Some(Place::Fire), Job::Spray)
        } else if partner && !self.has_tools {
            (Some(Place::Face), Job::PackTools)
        } else if rescuer && fit && burning && sees.smoke < 0.15 && !matches!(mine.bots[bot].job, Job::Leave(_)) {
            (None, Job::StandBy)
        } else {
            (None, Job::Leave(exit(mine, bot)))
        }
    }
}

/// The exit that it is making for while that stays passable, or else the nearest that is, or else the least dangerous.
fn exit(mine: &Mine, bot: usize) -> usize {
    let passable = |exit| mine.exit_danger(bot, exit) < TOO_DANGEROUS;
    match mine.bots[bot].job {
        Job::Leave(exit) if passable(exit) => exit,
        _ => nearest(mine.exits(bot).filter(|&(exit, _)| passable(exit)))
            .or_else(|| nearest(mine.exits(bot).map(|(exit, _)| (exit, mine.exit_danger(bot, exit)))))
            .expect("a mine has exits"),
    }
}

fn nearest(among: impl Iterator<Item = (usize, f32)>) -> Option<usize> {
    among.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
