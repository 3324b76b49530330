//! Recorded agents, whose every tick the interpreter must agree with.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use usgraph_bevy::record::Recorder;
use usgraph_bevy::{Recorded, Recording, Running};
use usgraph_live::recording::{Detail, Source};
use usgraph_live::trace::{Outcome, Record, Tick};

use crate::game::{app, bare, frame, get, guard};

fn ticks(bytes: &[u8]) -> Vec<Tick> {
    let (mut source, mut ticks) = (Source::new(bytes, Detail::Everything).unwrap(), Vec::new());
    while let Some(record) = source.next() {
        assert_eq!(source.mismatch(), None);
        ticks.extend(if let Record::Tick(tick) = record.unwrap() { Some(*tick) } else { None });
    }
    ticks
}

fn held(recorder: &Recorder) -> Vec<Tick> {
    let mut bytes = Vec::new();
    recorder.write_to(&mut bytes).unwrap();
    ticks(&bytes)
}

/// A guard that meets a threat, is aborted, loses the threat and arrives. Gives what the systems saw.
fn watch_duty(mut app: App, marks: impl Bundle) -> (Vec<String>, Entity) {
    let id = app.world_mut().spawn_empty().id();
    let agent = app.world_mut().spawn((guard::Brain::new(0), marks)).id();
    let turn = |turn| {
        match turn {
            2 => get::<guard::Sensed>(&mut app, agent).threats.push(guard::sensed::Threats {
                id,
                distance: 0.5,
                seen: 1.0,
            }),
            4 => usgraph_bevy::abort::<guard::Brain>(app.world_mut().entity_mut(agent)),
            6 => _ = app.world_mut().despawn(id),
            8 => get::<Running<guard::tasks::Walk>>(&mut app, agent).succeed(),
            _ => {}
        }
        frame(&mut app)
    };
    ((0..10).map(turn).collect(), id)
}

#[test]
fn a_recorded_agent_does_as_any_other() {
    let (mut recording, recorder) = (app(Update), Recorder::ring(1 << 20));
    recording.insert_resource(Recording(recorder.clone()));
    let (seen, threat) = watch_duty(recording, (Recorded::default(), Name::new("north gate")));
    assert_eq!(seen, watch_duty(app(Update), ()).0);
    assert_eq!(seen, watch_duty(app(Update), Recorded::default()).0);

    let ticks = held(&recorder);
    let running: Vec<_> = ticks.iter().map(|tick| tick.running.as_deref().unwrap_or("-")).collect();
    assert_eq!(running.join(" "), "walk walk shoot shoot - shoot shoot walk walk wait wait");
    assert_eq!((&*ticks[2].agent, ticks[2].active[0].target), ("north gate", Some(threat.to_bits())));
    assert_eq!(ticks[4].status, Outcome::Aborted);
}

#[test]
fn recording_starts_moves_and_stops_with_the_resource() {
    let (mut app, recorders) = (app(Update), [(); 2].map(|()| Recorder::ring(1 << 20)));
    app.register_required_components::<guard::Brain, Recorded>();
    let agent = app.world_mut().spawn(guard::Brain::new(0)).id();
    app.update();
    app.insert_resource(Recording(recorders[0].clone())).update();
    let twin = app.world_mut().entity_mut(agent).clone_and_spawn();
    app.insert_resource(Recording(recorders[1].clone())).update();
    app.world_mut().remove_resource::<Recording>();
    app.update();
    let names =
        recorders.map(|it| held(&it).into_iter().map(|tick| tick.agent).collect::<std::collections::BTreeSet<_>>());
    assert_eq!(names, [[agent.to_string()].into(), [agent.to_string(), twin.to_string()].into()]);
}

#[test]
fn a_paused_game_writes_its_last_ticks() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("paused.recording");
    let mut app = app(FixedUpdate);
    app.insert_resource(Time::<bevy_time::Fixed>::from_duration(Duration::from_millis(50)));
    app.insert_resource(Recording(Recorder::file(&file).unwrap()));
    app.world_mut().spawn((guard::Brain::new(0), Recorded::default()));
    (0..2).for_each(|_| app.update());
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.update();
    let written = |_| {
        std::thread::sleep(Duration::from_millis(10));
        ticks(&std::fs::read(&file).unwrap()).len() == 2
    };
    assert!((0..6000).any(written));
}

usgraph_bevy::usgraph! { graph dog task nap task hunt root -> nap -> hunt }

#[test]
fn an_agent_is_recorded_across_a_reload() {
    let (mut app, recorder) = (bare(), Recorder::ring(1 << 20));
    app.add_plugins(dog::Plugin::default()).insert_resource(Recording(recorder.clone()));
    app.world_mut().spawn((dog::Brain::new(0), Recorded::default()));
    app.update();
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("dog.usl");
    std::fs::write(&file, "graph dog task hunt root -> hunt").unwrap();
    dog::reloader().watch(&file);
    app.update();
    let running: Vec<_> = held(&recorder).into_iter().map(|tick| tick.running.unwrap_or_default()).collect();
    assert_eq!(running, ["nap", "", "hunt"]);
}
