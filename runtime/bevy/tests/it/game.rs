//! A guard, and an app whose systems write down what they see.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use usgraph_bevy::{Aborted, AiSystems, Running};

usgraph_bevy::usgraph! {
    graph guard
    blackboard { post: vec3, victim: entity, busy: bool, tired: float, rounds: int }
    targets threats { distance: float }
    factor seen(of: threats)
    factor noise
    task walk(to: vec3)
    task shoot(at: entity)
    task rest
    root -> duty
    choice duty(rethink: 0s) {
        evaluator attack(each: threats, into: victim, rank: 1) { threats.distance: falling, seen: rising }
            -> set(busy: true) -> shoot(at: victim) finally set(busy: false)
        evaluator patrol(weight: 0.5) {} -> walk(to: post) -> wait(1s) -> set(rounds: rounds + 1)
        evaluator sleep { tired: rising, noise: falling } -> rest
    }
}

#[derive(Resource, Default)]
pub struct Log(pub Vec<String>);

pub fn watch<T: Copy + Send + Sync + std::fmt::Debug + 'static>(
    mut aborted: MessageReader<Aborted<T>>,
    running: Query<&Running<T>>,
    mut log: ResMut<Log>,
) {
    let name = |task: &T| format!("{task:?}").split(' ').next().unwrap().to_owned();
    log.0.extend(aborted.read().map(|aborted| format!("abort {}", name(&aborted.task))));
    log.0.extend(running.iter().filter(|task| task.started()).map(|task| format!("start {}", name(task))));
}

/// Each frame after the first takes 100 ms.
pub fn bare() -> App {
    let mut app = App::new();
    // Enough for the compute pool to get several, on any machine.
    let task_pool_options = TaskPoolOptions::with_num_threads(6);
    app.add_plugins((TaskPoolPlugin { task_pool_options }, TimePlugin)).init_resource::<Log>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    app
}

pub fn app(schedule: impl ScheduleLabel + Clone) -> App {
    use guard::tasks::{Rest, Shoot, Walk};
    let mut app = bare();
    app.add_plugins(guard::Plugin::new(schedule.clone()));
    app.add_systems(schedule, (watch::<Walk>, watch::<Shoot>, watch::<Rest>).chain().in_set(AiSystems::Act));
    app
}

/// Runs a frame, and gives what the systems saw.
pub fn frame(app: &mut App) -> String {
    app.update();
    std::mem::take(&mut app.world_mut().resource_mut::<Log>().0).join(", ")
}

pub fn get<T: Component<Mutability = bevy_ecs::component::Mutable>>(app: &mut App, agent: Entity) -> Mut<'_, T> {
    app.world_mut().get_mut::<T>(agent).unwrap()
}
