//! What a bot can do, a tick at a time. The graph's tasks and the script both come down to these.

use usgraph::Status;

use super::chance::Chance;
use super::map::{CELL, MAP};
use super::{GAS_LIMIT, Mine, TICK};
use crate::miner::{Place, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Go(Place),
    Drill,
    Repair,
    Ventilate,
    Rest,
    Patrol,
    LightCigarette,
    RaiseAlarm,
    PutOnMask,
    Spray,
    PackTools,
    PickUp(usize),
    Leave(usize),
    StandBy,
    LieStill,
}

/// How far back from the coal the crew stands to work its machine, in metres.
const WORK_REACH: f32 = 3.0 * CELL;
/// How far an extinguisher reaches, in metres.
const FOAM_REACH: f32 = 2.0 * CELL;

impl Mine {
    /// Spends one tick of a bot on a job.
    pub fn perform(&mut self, index: usize, job: Job) -> Status {
        let bot = &mut self.bots[index];
        let earlier = (bot.job, bot.progress);
        (bot.job, bot.progress) = (job, if bot.job == job { bot.progress + TICK } else { TICK });
        let Some(done) = self.work(index, job) else { return Status::Failure };
        let bot = &mut self.bots[index];
        match job {
            // Being there already takes no time, and interrupts nothing.
            Job::Go(_) if done => (bot.job, bot.progress) = earlier,
            _ if done => bot.progress = 0.0,
            _ => return Status::Running,
        }
        Status::Success
    }

    /// Whether the job is done, or None if it cannot be.
    fn work(&mut self, index: usize, job: Job) -> Option<bool> {
        let (bot, air) = (&mut self.bots[index], &mut self.air);
        let (cell, smoke, face) = (bot.cell, air.smoke[bot.cell], &mut self.faces[bot.face]);
        let heading = MAP.faces[bot.face];
        Some(match job {
            Job::Go(Place::Face) => bot.walk(&MAP.ways_to[heading], WORK_REACH, self.alarm.is_some(), smoke),
            Job::Go(Place::Canteen) => bot.walk(&MAP.ways_to[MAP.canteen], CELL, false, smoke),
            Job::Go(Place::Fire) if air.burning.is_empty() => return None,
            Job::Go(Place::Fire) => bot.walk(&air.ways_to_fire, FOAM_REACH, true, smoke),
            Job::Drill if face.damage > 0.0 => return None,
            Job::Drill => {
                air.methane[heading] += 0.004 * face.gassiness * TICK;
                bot.tire(0.0004);
                if air.methane[heading] > GAS_LIMIT {
                    self.break_rule(heading, 4.5);
                }
                false
            }
            Job::LightCigarette => {
                bot.tire(-0.002);
                let done = bot.progress >= 45.0;
                self.break_rule(cell, 2.5);
                done
            }
            Job::Repair => {
                face.damage -= TICK;
                bot.tire(0.0004);
                face.damage <= 0.0
            }
            Job::Ventilate => {
                let aired = [heading].into_iter().chain(MAP.ways_to[MAP.canteen].route(heading).take(3));
                aired.for_each(|cell| air.methane[cell] *= 0.99);
                bot.tire(0.0003);
                air.methane[heading] < 0.6
            }
            Job::Rest => {
                bot.tire(-0.005);
                bot.fatigue < 0.1 && bot.progress >= 30.0
            }
            Job::Patrol => {
                if bot.walk(&MAP.ways_to[heading], WORK_REACH + CELL, false, smoke) {
                    bot.face = self.luck.below(MAP.faces.len(), Chance::Patrol, index);
                }
                bot.tire(0.0003);
                false
            }
            Job::RaiseAlarm => {
                self.alarm = self.alarm.or((bot.progress >= 8.0).then_some(self.luck.second));
                self.alarm.is_some()
            }
            Job::PutOnMask => {
                bot.masked = bot.progress >= 6.0;
                bot.masked
            }
            Job::Spray if air.ways_to_fire.metres(cell) > FOAM_REACH => true,
            Job::Spray => {
                let target = air.ways_to_fire.route(cell).last().unwrap_or(cell);
                air.flames[target] = (air.flames[target] - 0.05 * TICK).max(0.0);
                bot.foam = (bot.foam - TICK / if bot.role == Role::Rescuer { 60.0 } else { 20.0 }).max(0.0);
                bot.foam == 0.0
            }
            Job::PackTools => bot.progress >= 25.0,
            Job::PickUp(casualty) => self.pick_up(index, casualty)?,
            Job::Leave(exit) => self.leave(index, exit),
            Job::StandBy | Job::LieStill => false,
        })
    }

    /// A spark may light the gas, once there is more of it than `safe_up_to`.
    fn break_rule(&mut self, cell: usize, safe_up_to: f32) {
        self.violations += TICK;
        if self.air.methane[cell] > safe_up_to && self.luck.roll(Chance::Spark, cell) < 0.002 {
            self.break_out(cell);
        }
    }

    fn pick_up(&mut self, index: usize, casualty: usize) -> Option<bool> {
        let [bot, injured] = self.bots.get_disjoint_mut([index, casualty]).ok()?;
        if injured.is_dead() || *injured.helper.get_or_insert(index) != index {
            return None;
        }
        let there = bot.walk(&MAP.ways_to[injured.cell], 0.0, true, self.air.smoke[bot.cell]);
        if there {
            (bot.carrying, injured.masked) = (Some(casualty), true);
        }
        Some(there)
    }

    fn leave(&mut self, index: usize, exit: usize) -> bool {
        let (second, bot) = (self.second(), &mut self.bots[index]);
        let out = bot.walk(&self.air.ways_out[exit], 0.0, true, self.air.smoke[bot.cell]);
        bot.left_at = out.then_some(second);
        let (carried, place) = (bot.carrying, (bot.cell, bot.stride, bot.left_at));
        if out {
            bot.carrying = None;
        }
        if let Some(carried) = carried.map(|carried| &mut self.bots[carried]) {
            (carried.cell, carried.stride, carried.left_at) = place;
        }
        out
    }
}
