//! Deadly areas and immunity.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use usgraph_bevy::clustering::{Clustering, Kind, Settings};
use usgraph_bevy::immunity::{Model, Network};
use usgraph_bevy::{DeadlyAreas, DeadlyAreasPlugin, Died, ImmuneCharacter, ImmuneNetwork, ImmunityPlugin};

use crate::game::{bare, get};

#[test]
fn deaths_make_areas_that_expire() {
    let mut app = bare();
    app.add_plugins(DeadlyAreasPlugin::new(Clustering::new(Settings::default().radius(5.0).max_age(1.0)).unwrap()));
    app.world_mut().write_message_batch([
        Died::at(Vec3::ZERO),
        Died::at(Vec3::NAN),
        Died::at(Vec3::X).by(Vec3::Y, Vec3::X),
    ]);
    let mut counts = || {
        app.update();
        [Kind::Victim, Kind::Instigator].map(|kind| app.world().resource::<DeadlyAreas>().clusters(kind).count())
    };
    let frames = [(); 12].map(|()| counts());
    assert_eq!([frames[0], frames[9], frames[11]], [[1, 1], [1, 1], [0, 0]]);
}

#[test]
fn deaths_from_an_earlier_save_keep_their_age() {
    let mut app = bare();
    app.add_plugins(DeadlyAreasPlugin::new(Clustering::new(Settings::default().max_age(1.0)).unwrap()));
    app.world_mut().write_message(Died::at(Vec3::ZERO));
    let deaths_after = |app: &mut bevy_app::App, frames| {
        (0..frames).for_each(|_| app.update());
        app.world().resource::<DeadlyAreas>().entry_count(Kind::Victim)
    };
    assert_eq!(deaths_after(&mut app, 1), 1);
    let save = app.world().resource::<DeadlyAreas>().save();
    assert_eq!(deaths_after(&mut app, 20), 0);
    **app.world_mut().resource_mut::<DeadlyAreas>() = Clustering::load(&save).unwrap();
    assert_eq!([deaths_after(&mut app, 9), deaths_after(&mut app, 2)], [1, 0]);
}

#[test]
fn the_network_follows_its_entities() {
    let mut app = bare();
    app.add_plugins(ImmunityPlugin::new(Network::new(Model::space(), 1), Duration::from_millis(200)));
    let [a, b, c] = [0.0, 1.0, 5.0].map(|x| app.world_mut().spawn(ImmuneCharacter::at(Vec2::X * x)).id());
    let nearest = |app: &mut bevy_app::App| {
        (0..3).for_each(|_| app.update());
        app.world().resource::<ImmuneNetwork>().of(a).unwrap().neighbours().next().map(|it| Entity::from_bits(it.id))
    };
    assert_eq!(nearest(&mut app), Some(b));
    get::<ImmuneCharacter>(&mut app, b).position.x = 9.0;
    assert_eq!(nearest(&mut app), Some(c));
    app.world_mut().despawn(c);
    assert_eq!(nearest(&mut app), Some(b));
    assert_eq!(app.world().resource::<ImmuneNetwork>().generations(), 4);
}
