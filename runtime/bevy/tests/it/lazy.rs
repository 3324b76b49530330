//! A game that answers from the world, only when a brain asks.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use usgraph_bevy::{Agent, Running, abort};

use crate::game::{bare, get};

usgraph_bevy::usgraph! {
    graph hunter
    blackboard { prey: entity, hungry: bool = true, last_light: float }
    targets deer { distance: float }
    factor seen(of: deer)
    factor light
    factor noise
    task chase(at: entity)
    root -> hunt
    choice hunt(rethink: 0s) {
        evaluator stalk(each: deer, into: prey) { when hungry, deer.distance: falling, seen: rising, noise: falling }
            -> chase(at: prey) finally set(last_light: light)
    }
}

#[derive(Component)]
struct Deer {
    at: f32,
    is_hidden: bool,
}

#[derive(Resource, Default)]
struct Rays(AtomicUsize);

#[derive(SystemParam)]
struct Eyes<'w, 's> {
    deer: Query<'w, 's, (Entity, &'static Deer)>,
    rays: Res<'w, Rays>,
}

impl hunter::lazy::Senses for Eyes<'_, '_> {
    fn deer(&self, _: &Agent<hunter::Brain>, mut visit: impl FnMut(hunter::sensed::Deer)) {
        self.deer.iter().for_each(|(id, deer)| visit(hunter::sensed::Deer { id, distance: deer.at, seen: 0.0 }));
    }

    fn seen(&self, _: &Agent<hunter::Brain>, record: &hunter::sensed::Deer) -> f32 {
        self.rays.0.fetch_add(1, Relaxed);
        f32::from(!self.deer.get(record.id).unwrap().1.is_hidden)
    }

    fn light(&self, _: &Agent<hunter::Brain>) -> f32 {
        0.75
    }
}

/// The nearest deer is hidden, and the next is seen.
fn forest() -> (App, Entity, Entity) {
    let mut app = bare();
    app.add_plugins(hunter::Plugin::default().with_senses::<Eyes>()).init_resource::<Rays>();
    let deer = (1..=9).map(|step| Deer { at: step as f32 / 10.0, is_hidden: step == 1 });
    let deer: Vec<Entity> = app.world_mut().spawn_batch(deer).collect();
    let agent = app.world_mut().spawn(hunter::Brain::new(0)).id();
    (app, agent, deer[1])
}

fn rays_in_a_frame(app: &mut App) -> usize {
    app.update();
    app.world().resource::<Rays>().0.swap(0, Relaxed)
}

#[test]
fn a_costly_factor_is_asked_only_where_it_can_matter() {
    let (mut app, agent, seen) = forest();
    assert_eq!(rays_in_a_frame(&mut app), 2);
    assert_eq!(get::<Running<hunter::tasks::Chase>>(&mut app, agent).at, Some(seen));
    get::<hunter::Blackboard>(&mut app, agent).hungry = false;
    assert_eq!(rays_in_a_frame(&mut app), 0);
}

#[test]
fn what_it_does_not_answer_comes_from_sensed() {
    let (mut app, agent, _) = forest();
    get::<hunter::Sensed>(&mut app, agent).noise = 1.0;
    app.update();
    assert!(app.world().get::<Running<hunter::tasks::Chase>>(agent).is_none());
}

#[test]
fn an_abort_asks_it_too() {
    let (mut app, agent, _) = forest();
    app.update();
    abort::<hunter::Brain>(app.world_mut().entity_mut(agent));
    assert_eq!(get::<hunter::Blackboard>(&mut app, agent).last_light, 0.75);
}

#[test]
fn a_crowd_asks_from_many_threads() {
    let (mut app, _, seen) = forest();
    let _ = app.world_mut().spawn_batch((1..9000).map(hunter::Brain::new));
    assert_eq!(rays_in_a_frame(&mut app), 2 * 9000);
    let mut chases = app.world_mut().query::<&Running<hunter::tasks::Chase>>();
    assert_eq!(chases.iter(app.world()).filter(|chase| chase.at == Some(seen)).count(), 9000);
}
