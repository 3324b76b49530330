//! The libraries that need Bevy 0.15.

include!("../../shared/modules.rs");

mod big_brain;
mod observed;

use bevy::ecs::schedule::{ExecutorKind, Schedules};

use self::harness::Library;

fn on_one_thread(app: &mut bevy::app::App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor_kind(ExecutorKind::SingleThreaded);
    }
}

fn main() {
    harness::compare(&[
        Library { name: "big-brain", set_up: big_brain::set_up },
        Library { name: "bevy_observed_utility", set_up: observed::set_up },
    ]);
}
