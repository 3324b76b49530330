//! The rules: runners set out, the shooter fires, and deaths are reported.

use fastrand::Rng;
use glam::Vec3;
use usgraph::Status;
use usgraph::clustering::{Clustering, Death, Mediator, Settings};

use crate::level::{Cell, EXIT, Level, START, centre};
use crate::navigation::CostMap;
use crate::runner::{Blackboard, Brain, Runner, tick_all};
use crate::shooter::{Shooter, Shot};

pub const TICKS_PER_SECOND: u32 = 4;
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;
pub const RADIUS: f64 = 1.75;
/// Seconds for which a death is remembered.
pub const MAX_AGE: f64 = 120.0;
const SECONDS_BETWEEN_RUNNERS: u32 = 2;
const SHARE_ARMED: f32 = 0.35;
const ATTACKER_WINS: f32 = 0.8;

/// What the runners are told about deaths. Their graph is the same in every case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Off,
    /// Where runners fell, but not where the shooter stood, so nobody attacks.
    VictimsOnly,
    On,
    NeverForgets,
}

/// What happened in the last tick.
pub enum Event {
    Shot { from: Vec3, to: Vec3 },
    Ended(Outcome),
    ShooterKilled { by: u32 },
    ShooterMoved,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub runner: u32,
    pub started: f32,
    pub seconds: f32,
    pub died: bool,
}

/// What tasks and senses may reach.
pub struct World {
    pub deaths: Mediator<CostMap>,
    pub runners: Vec<Runner>,
    pub shooter: Shooter,
    pub exit: Cell,
    pub events: Vec<Event>,
    pub now: f32,
    memory: Memory,
    last_death: f32,
    /// Apart from the runners' own, so that a seed gives the same runners under every kind of memory.
    luck: Rng,
}

pub struct Game {
    pub world: World,
    /// In step with `world.runners`.
    pub brains: Vec<Brain>,
    pub blackboards: Vec<Blackboard>,
    ticks: u32,
    seconds: u32,
    start: Cell,
    births: Rng,
}

impl Game {
    /// Runners set out for `seconds`, and the shooter moves halfway through.
    pub fn new(memory: Memory, seed: u64, seconds: u32) -> Self {
        let level = Level::load();
        let (start, exit) = (level.find(START)[0], level.find(EXIT)[0]);
        let mut settings = Settings::default().radius(RADIUS);
        settings.max_age = (memory != Memory::NeverForgets).then_some(MAX_AGE);
        let deaths = Mediator::new(Clustering::new(settings).expect("the settings are in range"), CostMap::new(level));
        let mut births = Rng::with_seed(seed);
        let (shooter, luck) = (Shooter::default(), births.fork());
        let world = World {
            deaths,
            runners: vec![],
            shooter,
            exit,
            events: vec![],
            now: 0.0,
            memory,
            last_death: f32::NEG_INFINITY,
            luck,
        };
        Self { world, brains: vec![], blackboards: vec![], ticks: 0, seconds, start, births }
    }

    pub fn is_over(&self) -> bool {
        self.ticks >= self.seconds * TICKS_PER_SECOND && self.world.runners.is_empty()
    }

    pub fn tick(&mut self) {
        let now = self.ticks as f32 * DT;
        self.world.now = now;
        self.world.events.clear();
        self.world.deaths.expire(now.into()).expect("time goes forwards");
        if self.ticks == self.seconds * TICKS_PER_SECOND / 2 {
            self.world.shooter.move_to(1);
            self.world.events.push(Event::ShooterMoved);
        }
        if self.ticks < self.seconds * TICKS_PER_SECOND
            && self.ticks.is_multiple_of(SECONDS_BETWEEN_RUNNERS * TICKS_PER_SECOND)
        {
            self.send_runner();
        }
        let World { runners, deaths, exit, last_death, .. } = &mut self.world;
        for (runner, blackboard) in runners.iter_mut().zip(&mut self.blackboards) {
            runner.survey(deaths.navigation(), *exit, now, blackboard);
            blackboard.quiet_for = now - *last_death;
        }
        tick_all(&mut self.brains, &mut self.blackboards, &mut self.world, DT);
        self.world.shoot();
        self.retire_runners();
        self.ticks += 1;
    }

    fn send_runner(&mut self) {
        let id = self.ticks / (SECONDS_BETWEEN_RUNNERS * TICKS_PER_SECOND) + 1;
        // The hall is the shortest way, so it takes a dislike of it to use the others at all.
        let taste = [(1.0, 0.3), (1.0, 1.4), (1.2, 0.6)].map(|(least, spread)| least + spread * self.births.f32());
        self.world.runners.push(Runner::new(id, centre(self.start), self.world.now, taste));
        self.brains.push(Brain::new(id.into()));
        self.blackboards.push(Blackboard {
            courage: self.births.f32(),
            armed: self.births.f32() < SHARE_ARMED,
            ..Blackboard::default()
        });
    }

    fn retire_runners(&mut self) {
        let World { runners, events, exit, now, .. } = &mut self.world;
        while let Some(index) = runners.iter().position(|runner| runner.dead || runner.position == centre(*exit)) {
            let Runner { id, started, dead, .. } = runners.remove(index);
            self.brains.remove(index);
            self.blackboards.remove(index);
            events.push(Event::Ended(Outcome { runner: id, started, seconds: *now - started, died: dead }));
        }
    }
}

impl World {
    /// A runner has come upon the shooter from behind.
    pub fn fight(&mut self, runner: usize) -> Status {
        if self.luck.f32() < ATTACKER_WINS {
            self.shooter.kill(self.now);
            self.events.push(Event::ShooterKilled { by: self.runners[runner].id });
            return Status::Success;
        }
        self.kill(runner);
        Status::Failure
    }

    fn shoot(&mut self) {
        let shot = self.shooter.act(&self.deaths.navigation().level, &self.runners, self.now, &mut self.luck);
        let Some(Shot { from, runner, hits }) = shot else { return };
        self.events.push(Event::Shot { from, to: self.runners[runner].position });
        if hits {
            self.kill(runner);
        }
    }

    fn kill(&mut self, runner: usize) {
        let runner = &mut self.runners[runner];
        (runner.dead, self.last_death) = (true, self.now);
        let death = Death::at(self.now.into()).victim(runner.position);
        let death = match (self.memory, self.shooter.position) {
            (Memory::Off, _) => return,
            (Memory::VictimsOnly, _) | (_, None) => death,
            (_, Some(shooter)) => death.instigator(shooter, runner.position - shooter),
        };
        self.deaths.report(death).expect("the level is in range, and time goes forwards");
    }
}
