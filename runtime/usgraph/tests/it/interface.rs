//! Every public method of a generated module, in a game that has its own `Option`, `Status` and `core`.
#![deny(clippy::pedantic)]

use usgraph::{Entity, Step, Ticket, Vec3};

#[allow(dead_code)]
mod awkward {
    pub struct Option;
    pub struct Status;
    pub mod core {}
    pub mod usgraph {}

    ::usgraph::usgraph! {
        /// Guards a post.
        graph guard

        enum option { some, self }
        blackboard {
            /// Where to stand.
            post: vec3 = vec3(1, 2, 3)
            victim: entity
            mood: option = self
            type: int
        }
        targets threats { distance: float, size: enum { small, large } }
        factor visible(of: threats)
        factor tired

        task move(to: vec3, step: enum { walk, run } = run)
        task abort(self: entity)

        root -> watch

        choice watch(momentum: 0.1) {
            evaluator attack(rank: 1, each: threats, into: victim) {
                when threats.size == large && mood == self
                normalize(threats.distance, 0, 10): falling
                visible: rising
            } -> abort(self: victim) finally set(type: type + 1)
            evaluator stand { tired: falling } -> move(to: post) -> wait(1s)
        }
    }
}
use awkward::guard::{self, Blackboard, Brain, Task, fields::threats::Size, params::r#move, targets::Threats};
use usgraph::Status::{self, Running};

#[derive(Default)]
struct World {
    threats: Vec<Threats>,
    rays: std::cell::Cell<u32>,
    log: Vec<String>,
    ticket: Option<Ticket>,
}

impl guard::Tasks for World {
    fn r#move(&mut self, step: &mut Step<Blackboard>, to: Vec3, gait: r#move::Step) -> Status {
        self.log.push(format!("{} move {} {} {}", step.agent, to.z, gait.name(), step.first));
        self.ticket = Some(step.ticket);
        Running
    }

    fn abort_(&mut self, step: &mut Step<Blackboard>, victim: Option<Entity>) -> Status {
        self.log.push(format!("{} attack {}", step.agent, victim.unwrap().id()));
        Running
    }

    fn abort(&mut self, step: &mut Step<Blackboard>, task: Task) {
        self.log.push(format!("{} stop {}", step.agent, task.name()));
    }
}

impl guard::Senses for World {
    fn threats(&self, _: usize, _: &Blackboard, visit: impl FnMut(Threats)) {
        self.threats.iter().copied().for_each(visit);
    }

    fn visible(&self, _: usize, _: &Blackboard, _: &Threats) -> f32 {
        self.rays.set(self.rays.get() + 1);
        1.0
    }

    fn tired(&self, _: usize, _: &Blackboard) -> f32 {
        0.5
    }
}

fn threat(id: u64, distance: f32, size: Size) -> Threats {
    Threats { id: Entity::new(id), distance, size }
}

#[test]
fn a_ticket_finishes_its_own_task_once() {
    let (mut brain, mut blackboard, mut world) = (Brain::new(0), Blackboard::default(), World::default());
    brain.tick(&mut blackboard, &mut world, 0.5);
    brain.tick_as(7, &mut blackboard, &mut world, 0.5);
    assert_eq!(world.log, ["0 move 3 run true", "7 move 3 run false"]);

    let ticket = world.ticket.unwrap();
    assert!(brain.finish(ticket, true));
    assert!(!brain.finish(ticket, false));
    assert_eq!([0; 3].map(|_| brain.tick(&mut blackboard, &mut world, 0.5)), [Running, Running, Status::Success]);

    brain.tick(&mut blackboard, &mut world, 0.5);
    assert!(!brain.finish(ticket, true));
    assert_eq!((brain.running(), brain.picked("watch")), (Some(Task::Move), Some("stand")));
}

#[test]
fn a_rethink_casts_only_the_rays_that_can_matter() {
    let (mut brain, mut blackboard, mut world) = (Brain::new(0), Blackboard::default(), World::default());
    brain.tick(&mut blackboard, &mut world, 0.1);
    world.threats = vec![
        threat(1, 1.0, Size::Small),
        threat(2, 5.0, Size::Large),
        threat(3, 8.0, Size::Large),
        threat(4, 2.0, Size::Large),
    ];
    brain.tick(&mut blackboard, &mut world, 0.1);
    brain.rethink();
    brain.tick(&mut blackboard, &mut world, 0.1);
    assert_eq!(world.rays.get(), 2);

    brain.abort_as(2, &mut blackboard, &mut world);
    assert_eq!(world.log[1..], ["0 move 3 run false", "0 stop move", "0 attack 4", "2 stop abort"]);
    assert_eq!((blackboard.r#type, brain.running()), (1, None));
}

#[test]
fn explain_reports_every_record() {
    let (mut brain, mut blackboard) = (Brain::new(0), Blackboard::default());
    let mut world =
        World { threats: vec![threat(1, 1.0, Size::Small), threat(2, 5.0, Size::Large)], ..World::default() };
    brain.tick(&mut blackboard, &mut world, 0.1);
    let mut seen = Vec::new();
    brain.explain(&blackboard, &world, |it| {
        assert_eq!(it.list, (it.evaluator == "attack").then_some("threats"));
        seen.push((it.evaluator.to_owned(), it.target.map(Entity::id), it.score, it.picked, it.pairs[0].input));
    });
    let expected = [
        ("attack", Some(1), None, false, 0.1),
        ("attack", Some(2), Some(0.55), true, 0.5),
        ("stand", None, Some(0.5), false, 0.5),
    ];
    assert_eq!(
        seen,
        expected.map(|(name, target, score, picked, input)| (name.to_owned(), target, score, picked, input))
    );
}

#[test]
#[should_panic(expected = "one blackboard for each brain")]
fn a_crowd_needs_matching_slices() {
    guard::tick_all(&mut [Brain::new(0)], &mut [], &mut World::default(), 0.1);
}

#[cfg(feature = "serde")]
#[test]
fn enums_are_stored_by_name() {
    let stored = serde_json::to_string(&(Task::Move, Size::Large)).unwrap();
    assert_eq!(stored, r#"["move","large"]"#);
    assert_eq!(serde_json::from_str::<(Task, Size)>(&stored).unwrap(), (Task::Move, Size::Large));
    assert!(serde_json::from_str::<Size>(r#""huge""#).unwrap_err().to_string().contains("`huge`"));
}
