//! All that joins the graph to the game: the brains, the tasks and the senses.

use usgraph::{Entity, Status, Step};

use crate::mine::{CREW, Job, Mine, TICK};
use crate::miner::{self, Blackboard, Brain, Place, Task, targets};

/// The crews of many mines, as one crowd. Agent `i` is bot `i % CREW` of mine `i / CREW`.
pub struct Crowd {
    pub world: World,
    pub brains: Vec<Brain>,
    pub blackboards: Vec<Blackboard>,
}

pub struct World {
    pub mines: Vec<Mine>,
    /// How many tasks have started.
    pub started: usize,
}

impl Crowd {
    pub fn new(mines: Vec<Mine>) -> Self {
        let brains: Vec<Brain> = mines.iter().flat_map(|mine| &mine.bots).map(|bot| Brain::new(bot.seed)).collect();
        Self { blackboards: vec![Blackboard::default(); brains.len()], brains, world: World { mines, started: 0 } }
    }

    /// Moves the mines on by a tick, and tells each bot what it can see and hear.
    pub fn sense(&mut self) {
        let crews = self.brains.chunks_mut(CREW).zip(self.blackboards.chunks_mut(CREW));
        for (mine, (brains, blackboards)) in self.world.mines.iter_mut().zip(crews) {
            mine.advance();
            for (bot, (brain, blackboard)) in brains.iter_mut().zip(blackboards).enumerate() {
                mine.sense(bot, blackboard);
                if mine.siren_starts() {
                    brain.send_siren();
                }
                if mine.hears_shout(bot) {
                    brain.send_shout();
                }
            }
        }
    }

    /// Lets every bot decide and act.
    pub fn tick(&mut self) {
        miner::tick_all(&mut self.brains, &mut self.blackboards, &mut self.world, TICK);
    }
}

impl World {
    fn perform(&mut self, step: &Step<Blackboard>, job: Job) -> Status {
        self.started += usize::from(step.first);
        self.mines[step.agent / CREW].perform(step.agent % CREW, job)
    }
}

/// Bots and exits are named by their index in their mine.
fn index(entity: Entity) -> usize {
    entity.id() as usize
}

impl miner::Tasks for World {
    fn go(&mut self, step: &mut Step<Blackboard>, to: Place) -> Status {
        self.perform(step, Job::Go(to))
    }

    fn drill(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::Drill)
    }

    fn repair(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::Repair)
    }

    fn ventilate(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::Ventilate)
    }

    fn rest(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::Rest)
    }

    fn patrol(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::Patrol)
    }

    fn light_cigarette(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::LightCigarette)
    }

    fn raise_alarm(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::RaiseAlarm)
    }

    fn put_on_mask(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::PutOnMask)
    }

    fn take_extinguisher(&mut self, step: &mut Step<Blackboard>) -> Status {
        if self.mines[step.agent / CREW].take_extinguisher(step.agent % CREW) {
            Status::Success
        } else {
            Status::Failure
        }
    }

    fn return_extinguisher(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.mines[step.agent / CREW].return_extinguisher(step.agent % CREW);
        Status::Success
    }

    fn call_for_help(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.mines[step.agent / CREW].shout(step.agent % CREW);
        Status::Success
    }

    fn spray(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::Spray)
    }

    fn pack_tools(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::PackTools)
    }

    fn pick_up(&mut self, step: &mut Step<Blackboard>, who: Option<Entity>) -> Status {
        who.map_or(Status::Failure, |who| self.perform(step, Job::PickUp(index(who))))
    }

    fn leave(&mut self, step: &mut Step<Blackboard>, by: Option<Entity>) -> Status {
        by.map_or(Status::Failure, |exit| self.perform(step, Job::Leave(index(exit))))
    }

    fn stand_by(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::StandBy)
    }

    fn lie_still(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.perform(step, Job::LieStill)
    }

    fn abort(&mut self, step: &mut Step<Blackboard>, _: Task) {
        self.mines[step.agent / CREW].bots[step.agent % CREW].progress = 0.0;
    }
}

/// What these read changes only in `Mine::advance`, so `tick_all` may score a bot before the one ahead of it acts.
impl miner::Senses for World {
    fn exits(&self, agent: usize, _: &Blackboard, mut visit: impl FnMut(targets::Exits)) {
        for (exit, distance) in self.mines[agent / CREW].exits(agent % CREW) {
            visit(targets::Exits { id: Entity::new(exit as u64), distance });
        }
    }

    fn casualties(&self, agent: usize, _: &Blackboard, mut visit: impl FnMut(targets::Casualties)) {
        let (mine, bot) = (&self.mines[agent / CREW], agent % CREW);
        for (casualty, distance) in mine.casualties(bot) {
            visit(targets::Casualties {
                id: Entity::new(casualty as u64),
                distance,
                workmate: mine.workmates(bot, casualty),
            });
        }
    }

    fn exit_danger(&self, agent: usize, _: &Blackboard, exit: &targets::Exits) -> f32 {
        self.mines[agent / CREW].exit_danger(agent % CREW, index(exit.id))
    }

    fn casualty_danger(&self, agent: usize, _: &Blackboard, casualty: &targets::Casualties) -> f32 {
        self.mines[agent / CREW].casualty_danger(agent % CREW, index(casualty.id))
    }
}

#[test]
fn the_crowd_does_what_each_bot_would_do_alone() {
    let crowd = || Crowd::new((0..3).map(|seed| Mine::new(seed, 60..120, CREW)).collect());
    let (mut together, mut alone) = (crowd(), crowd());
    for _ in 0..400 {
        together.sense();
        together.tick();
        alone.sense();
        for (agent, (brain, blackboard)) in alone.brains.iter_mut().zip(&mut alone.blackboards).enumerate() {
            brain.tick_as(agent, blackboard, &mut alone.world, TICK);
        }
        assert_eq!(together.blackboards, alone.blackboards);
    }
    assert!(together.blackboards.iter().any(|blackboard| blackboard.outside));
}

#[test]
fn only_those_who_spray_hold_an_extinguisher() {
    let (mut crowd, mut most) = (Crowd::new((0..8).map(|seed| Mine::new(seed, 60..120, CREW)).collect()), 0);
    for _ in 0..400 {
        crowd.sense();
        crowd.tick();
        for (mine, brains) in crowd.world.mines.iter().zip(crowd.brains.chunks(CREW)) {
            let holders = mine.bots.iter().zip(brains).filter(|(bot, _)| bot.has_extinguisher);
            assert!(holders.clone().all(|(_, brain)| brain.running() == Some(Task::Spray)));
            most = most.max(holders.count());
        }
    }
    assert_eq!(most, crate::mine::EXTINGUISHERS);
}
