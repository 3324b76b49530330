//! What an inspector sees of an agent.

use bevy_ecs::prelude::*;
use bevy_reflect::{FromReflect, GetPath, PartialReflect};
use usgraph_bevy::types::Name;

use crate::game::{bare, get};

usgraph_bevy::usgraph! {
    graph scout
    enum mood { calm, wary }
    blackboard { mood: mood, type: enum { foot, horse }, camp: vec3, foe: entity, side: name = "north", gaze: rotator }
    targets tracks { age: float, shape: enum { paw, boot }, of: class }
    factor scent(of: tracks)
    task follow(at: entity, to: vec3, side: name = side, gaze: rotator = gaze)
    event shout { word: name }
    root -> search
    choice search {
        evaluator hunt(each: tracks, into: foe) {
            when mood == wary && type == foot && tracks.shape == boot && tracks.of != none && count(shout) == 0
            tracks.age: falling
            scent: rising
        } -> follow(at: foe, to: camp)
    }
}

#[test]
fn keys_and_records_can_be_edited_by_name() {
    let mut app = bare();
    app.add_plugins(scout::Plugin::default());
    let id = app.world_mut().spawn_empty().id();
    let track = scout::sensed::Tracks { id, age: 0.0, shape: Default::default(), of: Name::new("wolf"), scent: 0.0 };
    let agent = app.world_mut().spawn((scout::Brain::new(0), scout::Sensed { tracks: vec![track] })).id();

    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let mut edit = |component: &str, path: &str, value: &dyn PartialReflect| {
        let reflect =
            registry.read().get_with_type_path(component).unwrap().data::<ReflectComponent>().unwrap().clone();
        let mut component = reflect.reflect_mut(app.world_mut().entity_mut(agent)).unwrap();
        component.reflect_path_mut(path).unwrap().apply(value);
    };
    edit("scout::Blackboard", "mood", &scout::Mood::Wary);
    edit("scout::Blackboard", "camp.y", &2.0_f32);
    edit("scout::Blackboard", "gaze.yaw", &90.0_f32);
    edit("scout::Sensed", "tracks[0].scent", &0.5_f32);

    let blackboard = *get::<scout::Blackboard>(&mut app, agent);
    assert_eq!((blackboard.mood, blackboard.camp.y), (scout::Mood::Wary, 2.0));
    assert_eq!(get::<scout::Sensed>(&mut app, agent).tracks[0].scent, 0.5);

    // A scene holds a value as its reflected fields.
    let copy = scout::Blackboard { side: Name::new("the far south"), ..blackboard };
    let loaded = scout::Blackboard::from_reflect(&*copy.to_dynamic()).unwrap();
    assert_eq!((loaded, loaded.gaze.yaw), (copy, 90.0));
}
