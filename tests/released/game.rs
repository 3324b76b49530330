//! Plays a small crowd through every part of the first release's Rust interface.

use usgraph::{Entity, Status, Step, Ticket, Vec3};

use self::guard::params::walk::Gait;
use self::guard::targets::Threats;
use self::guard::*;

usgraph::usgraph!("released/guard.usl");

const AGENTS: usize = 40;
/// The agents whose calls are printed.
const WATCHED: usize = 4;

#[derive(Default)]
struct World {
    frame: usize,
    walks: Vec<(usize, Ticket)>,
    text: String,
}

impl World {
    fn note(&mut self, step: &Step<Blackboard>, what: &str, detail: u64) {
        if step.agent < WATCHED {
            self.text += &format!("{} {} {what} {detail} {}\n", self.frame, step.agent, u8::from(step.first));
        }
    }
}

impl Tasks for World {
    fn walk(&mut self, step: &mut Step<Blackboard>, to: Vec3, gait: Gait) -> Status {
        self.note(step, if gait == Gait::Fast { "run" } else { "walk" }, to.x.to_bits().into());
        if step.first {
            self.walks.push((step.agent, step.ticket));
        }
        Status::Running
    }

    fn shoot(&mut self, step: &mut Step<Blackboard>, at: Option<Entity>) -> Status {
        self.note(step, "shoot", at.map_or(0, Entity::id));
        step.blackboard.health *= 1.0 - step.dt;
        [Status::Running, Status::Failure, Status::Running, Status::Success][self.frame % 4]
    }

    fn idle(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.note(step, "idle", 0);
        if step.first { Status::Running } else { Status::Success }
    }

    fn abort(&mut self, step: &mut Step<Blackboard>, task: Task) {
        self.note(step, "abort", task.name().len() as u64);
    }
}

impl Senses for World {
    fn threats(&self, agent: usize, _: &Blackboard, mut visit: impl FnMut(Threats)) {
        for id in 1..(self.frame / 12 + agent) % 4 {
            let distance = ((id * 11 + self.frame) % 29) as f32;
            visit(Threats { id: Entity::new(id as u64), distance, position: Vec3::new(distance, 0.0, 1.0) });
        }
    }

    fn visible(&self, _: usize, _: &Blackboard, threat: &Threats) -> f32 {
        if threat.distance < 20.0 { 0.75 } else { 0.0 }
    }

    fn noise(&self, agent: usize, _: &Blackboard) -> f32 {
        ((self.frame + agent) % 8) as f32 / 8.0
    }
}

pub fn transcript() -> String {
    let mut world = World::default();
    let mut brains: Vec<Brain> = (0..AGENTS as u64).map(Brain::new).collect();
    let mut keys = [Blackboard { role: Role::Guard, ammo: 5, ..Blackboard::default() }; AGENTS];
    for frame in 0..60 {
        world.frame = frame;
        if frame % 2 == 0 {
            tick_all(&mut brains, &mut keys, &mut world, 0.25);
        } else {
            brains[0].tick(&mut keys[0], &mut world, 0.25);
            brains[1].tick_as(1, &mut keys[1], &mut world, 0.25);
            tick_all_from(2, &mut brains[2..], &mut keys[2..], &mut world, 0.25);
        }
        if frame % 5 == 4 {
            for (agent, ticket) in std::mem::take(&mut world.walks) {
                brains[agent].finish(ticket, true);
            }
            brains[1].rethink();
            let mut scores = Vec::new();
            let bits = |score: Option<f32>| score.map_or(0, f32::to_bits);
            brains[0].explain(&keys[0], &world, |it| scores.push((it.evaluator.to_string(), bits(it.score))));
            for agent in 1..WATCHED {
                brains[agent].explain_as(agent, &keys[agent], &world, |it| {
                    scores.push((it.evaluator.to_string(), bits(it.score)));
                });
            }
            scores.sort();
            scores.iter().for_each(|(evaluator, bits)| world.text += &format!("score {evaluator} {bits}\n"));
            let shooting = brains.iter().filter(|brain| brain.running() == Some(Task::Shoot)).count();
            let health = keys.iter().fold(0, |all, keys| all ^ keys.health.to_bits());
            world.text += &format!("crowd {shooting} {health}\n");
        }
        if frame % 17 == 16 {
            brains[0].abort(&mut keys[0], &mut world);
            brains[1].abort_as(1, &mut keys[1], &mut world);
        }
    }
    world.text
}
