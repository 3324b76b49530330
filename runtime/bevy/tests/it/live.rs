//! Saving, tracing and reloading, with Bevy's types.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use usgraph_bevy::AiSystems;
use usgraph_bevy::trace::{Record, Recorder};

use crate::game::{app, bare, frame, get, guard, watch};

#[test]
fn a_traced_agent_is_saved_and_loaded_with_its_target() {
    let (mut app, recorder) = (app(Update), Recorder::buffer(10));
    let id = app.world_mut().spawn_empty().id();
    let sensed = guard::Sensed { threats: vec![guard::sensed::Threats { id, distance: 0.0, seen: 1.0 }], noise: 0.0 };
    let agent = app.world_mut().spawn((guard::Brain::new(0), sensed.clone())).id();
    get::<guard::Brain>(&mut app, agent).trace(&recorder, agent);
    assert_eq!(frame(&mut app), "start Shoot");
    let Some(Record::Tick(tick)) = recorder.records().pop() else { panic!("nothing was recorded") };
    assert_eq!((&tick.agent, tick.active[0].target), (&agent.to_string(), Some(id.to_bits())));

    let (loaded, _) = guard::Brain::load(&get::<guard::Brain>(&mut app, agent).save()).unwrap();
    let twin = app.world_mut().spawn((loaded, sensed)).id();
    assert_eq!(frame(&mut app), "start Shoot");
    // It went on, and did not pick again, which would have written its victim.
    assert_eq!(get::<guard::Blackboard>(&mut app, twin).victim, None);
}

usgraph_bevy::usgraph! { graph cat task nap task hunt root -> nap -> hunt }

#[test]
fn a_reload_aborts_a_task_that_is_gone() {
    let mut app = bare();
    let systems = (watch::<cat::tasks::Nap>, watch::<cat::tasks::Hunt>).chain();
    app.add_plugins(cat::Plugin::default()).add_systems(Update, systems.in_set(AiSystems::Act));
    app.world_mut().spawn(cat::Brain::new(0));
    assert_eq!(frame(&mut app), "start Nap");
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("cat.usl");
    for (root, seen) in [("hunt -> nap", ""), ("hunt", "abort Nap, start Hunt")] {
        std::fs::write(&file, format!("graph cat task nap task hunt root -> {root}")).unwrap();
        cat::reloader().watch(&file);
        assert_eq!(frame(&mut app), seen);
    }
}
