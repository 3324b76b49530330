//! What an inspector sees of an agent.

use bevy_ecs::prelude::*;
use bevy_reflect::GetPath;

use crate::game::{bare, get};

usgraph_bevy::usgraph! {
    graph scout
    enum mood { calm, wary }
    blackboard { mood: mood, type: enum { foot, horse }, camp: vec3, foe: entity }
    targets tracks { age: float, shape: enum { paw, boot } }
    factor scent(of: tracks)
    task follow(at: entity, to: vec3)
    root -> search
    choice search {
        evaluator hunt(each: tracks, into: foe) {
            when mood == wary && type == foot && tracks.shape == boot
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
    let track = scout::sensed::Tracks { id, age: 0.0, shape: Default::default(), scent: 0.0 };
    let agent = app.world_mut().spawn((scout::Brain::new(0), scout::Sensed { tracks: vec![track] })).id();

    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let mut edit = |component: &str, path: &str, value: &dyn bevy_reflect::PartialReflect| {
        let reflect =
            registry.read().get_with_type_path(component).unwrap().data::<ReflectComponent>().unwrap().clone();
        let mut component = reflect.reflect_mut(app.world_mut().entity_mut(agent)).unwrap();
        component.reflect_path_mut(path).unwrap().apply(value);
    };
    edit("scout::Blackboard", "mood", &scout::Mood::Wary);
    edit("scout::Blackboard", "camp.y", &2.0_f32);
    edit("scout::Sensed", "tracks[0].scent", &0.5_f32);

    let blackboard = *get::<scout::Blackboard>(&mut app, agent);
    assert_eq!((blackboard.mood, blackboard.camp.y), (scout::Mood::Wary, 2.0));
    assert_eq!(get::<scout::Sensed>(&mut app, agent).tracks[0].scent, 0.5);
}
