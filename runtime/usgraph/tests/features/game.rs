//! A game for the graph that uses every word of the language.

use usgraph::{Entity, Status, Step, Vec3};

pub const TEXT: &str = include_str!("../it/everything.usl");

/// Follows from the tick's number and the blackboard alone, so a loaded brain meets the same world.
#[derive(Default)]
pub struct World {
    pub tick: usize,
    pub log: Vec<String>,
}

impl World {
    pub fn task<B>(&mut self, step: &Step<B>, name: &str) -> Status {
        self.log.push(format!("{} {name} {} {:?}", step.agent, step.first, step.ticket));
        match (self.tick + step.agent) % 17 {
            0 | 5 => Status::Success,
            11 => Status::Failure,
            _ => Status::Running,
        }
    }

    pub fn threats(&self, agent: usize) -> impl Iterator<Item = (Entity, f32, Vec3)> {
        let count = [0, 0, 1, 3, 0, 150][(self.tick / 13 + agent) % 6];
        let threat = |id: u64| {
            (Entity::new((id + 1) << 32), ((id * 7 + self.tick as u64) % 30) as f32, Vec3::new(id as f32, 1.0, 2.0))
        };
        (0..count).map(threat)
    }
}

/// Compiles the graph afresh, so that each test has a reloader of its own.
macro_rules! compile_game {
    () => {
        usgraph::usgraph!("tests/it/everything.usl");
        use everything::{Blackboard, Brain};

        impl everything::Tasks for World {
            fn walk(
                &mut self,
                step: &mut usgraph::Step<Blackboard>,
                to: usgraph::Vec3,
                gait: everything::params::walk::Gait,
            ) -> usgraph::Status {
                self.task(step, &format!("walk {to:?} {gait:?}"))
            }

            fn shoot(&mut self, step: &mut usgraph::Step<Blackboard>, at: Option<usgraph::Entity>) -> usgraph::Status {
                self.task(step, &format!("shoot {at:?}"))
            }

            fn idle(&mut self, step: &mut usgraph::Step<Blackboard>) -> usgraph::Status {
                step.blackboard.ammo += i32::from(step.first);
                self.task(step, "idle")
            }

            fn abort(&mut self, step: &mut usgraph::Step<Blackboard>, task: everything::Task) {
                self.task(step, &format!("abort {task:?}"));
            }
        }

        impl everything::Senses for World {
            fn threats(&self, agent: usize, _: &Blackboard, visit: impl FnMut(everything::targets::Threats)) {
                let record = |(id, distance, position)| everything::targets::Threats { id, distance, position };
                World::threats(self, agent).map(record).for_each(visit);
            }

            fn visible(&self, _: usize, _: &Blackboard, record: &everything::targets::Threats) -> f32 {
                (record.id.id() >> 32) as f32 % 3.0 / 2.0
            }

            fn noise(&self, agent: usize, _: &Blackboard) -> f32 {
                ((self.tick / 5 + agent) % 4) as f32 / 3.0
            }
        }

        /// Runs a crowd for 200 ticks, calling `between` before each, and gives all that could be seen of it.
        #[allow(dead_code)]
        pub fn play(mut between: impl FnMut(usize, &mut [Brain], &mut [Blackboard])) -> Vec<String> {
            let mut brains: Vec<Brain> = (0..20).map(Brain::new).collect();
            let (mut blackboards, mut world) = (vec![Blackboard::default(); 20], World::default());
            for tick in 0..200 {
                world.tick = tick;
                between(tick, &mut brains, &mut blackboards);
                everything::tick_all(&mut brains, &mut blackboards, &mut world, 0.1);
                for (agent, (brain, blackboard)) in brains.iter_mut().zip(&mut blackboards).enumerate().take(4) {
                    let mut seen = format!("{:?} {:?} {blackboard:?}", brain.running(), brain.picked("plan"));
                    brain.explain_as(agent, blackboard, &world, |score| {
                        seen += &format!("{:?}", (score.score, score.picked))
                    });
                    match (tick + agent) % 23 {
                        3 => brain.rethink(),
                        7 => brain.abort_as(agent, blackboard, &mut world),
                        9 => seen += &format!("{:?}", brain.tick_as(agent, blackboard, &mut world, 0.1)),
                        12 => {
                            seen +=
                                &format!("{}", (0..99).any(|bits| brain.finish(usgraph::Ticket::from_bits(bits), true)))
                        }
                        _ => {}
                    }
                    world.log.push(seen);
                }
            }
            world.log
        }
    };
}
pub(crate) use compile_game;

compile_game!();

#[track_caller]
pub fn assert_as_usual(log: &[String]) {
    static USUAL: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| play(|_, _, _| {}));
    assert_eq!(log.iter().zip(&*USUAL).find(|(seen, usual)| seen != usual), None);
    assert_eq!(log.len(), USUAL.len());
}

/// Edits of [`TEXT`] that change no meaning, and then the text itself.
pub fn reordered() -> Vec<String> {
    let moved = |line: &str| format!("{}\n{line}", TEXT.replace(line, ""));
    vec![
        moved("task walk(to: vec3, gait: enum { slow, fast } = slow)"),
        moved("factor visible(of: threats)").replace("    home: vec3\n", "") + "blackboard { home: vec3 }",
        TEXT.replace("distance: float(0, 30), position: vec3", "position: vec3, distance: float(0, 30)"),
        TEXT.to_owned(),
    ]
}
