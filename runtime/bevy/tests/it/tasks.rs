//! Tasks as systems: each start has one ending, whatever happens to the agent.

use bevy_app::prelude::*;
use bevy_ecs::entity::{EntityCloner, EntityHashMap};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time};
use usgraph_bevy::{Running, abort};

use crate::game::guard::tasks::{Rest, Shoot, Walk};
use crate::game::guard::{self, Blackboard, Brain, Sensed};
use crate::game::{app, frame, get};

fn walking() -> (App, Entity) {
    let mut app = app(Update);
    let agent = app.world_mut().spawn(Brain::new(0)).id();
    assert_eq!(frame(&mut app), "start Walk");
    (app, agent)
}

/// The guard shoots the first of the two threats, which is the nearest that it can see.
fn shooting() -> (App, Entity, [Entity; 2]) {
    let (mut app, agent) = walking();
    let [hidden, near, far] = [(); 3].map(|()| app.world_mut().spawn_empty().id());
    let threat = |(id, distance, seen)| guard::sensed::Threats { id, distance, seen };
    get::<Sensed>(&mut app, agent).threats = [(hidden, 0.1, 0.0), (far, 0.6, 1.0), (near, 0.3, 1.0)].map(threat).into();
    assert_eq!(frame(&mut app), "abort Walk, start Shoot");
    assert_eq!(get::<Running<Shoot>>(&mut app, agent).at, Some(near));
    (app, agent, [near, far])
}

#[test]
fn a_task_starts_runs_with_fresh_arguments_and_is_finished() {
    let (mut app, agent) = walking();
    get::<Blackboard>(&mut app, agent).post = Vec3::X;
    assert_eq!(frame(&mut app), "");
    assert_eq!(get::<Running<Walk>>(&mut app, agent).to, Vec3::X);

    get::<Running<Walk>>(&mut app, agent).succeed();
    get::<Running<Walk>>(&mut app, agent).fail();
    // The wait starts in the first of these frames, and lasts ten more.
    assert_eq!([(); 11].map(|()| frame(&mut app)).concat(), "");
    assert!(app.world().get::<Running<Walk>>(agent).is_none());
    assert_eq!(get::<Blackboard>(&mut app, agent).rounds, 1);
    assert_eq!(frame(&mut app), "start Walk");
}

#[test]
fn the_games_factors_count_and_a_finished_task_is_not_aborted() {
    let (mut app, agent) = walking();
    get::<Blackboard>(&mut app, agent).tired = 1.0;
    get::<Running<Walk>>(&mut app, agent).succeed();
    assert_eq!(frame(&mut app), "start Rest");
    get::<Sensed>(&mut app, agent).noise = 0.8;
    assert_eq!(frame(&mut app), "start Walk, abort Rest");
}

#[test]
fn a_despawned_target_is_forgotten() {
    let (mut app, agent, [near, far]) = shooting();
    app.world_mut().despawn(near);
    assert_eq!(frame(&mut app), "abort Shoot, start Shoot");
    assert_eq!(get::<Running<Shoot>>(&mut app, agent).at, Some(far));
    app.world_mut().despawn(far);
    assert_eq!(frame(&mut app), "start Walk, abort Shoot");
    assert_eq!(*get::<Blackboard>(&mut app, agent), Blackboard::default());
}

#[test]
fn a_despawned_agents_task_is_aborted_unless_it_had_finished() {
    let (mut app, agent) = walking();
    app.world_mut().despawn(agent);
    let next = app.world_mut().spawn(Brain::new(0)).id();
    assert_eq!(frame(&mut app), "abort Walk, start Walk");
    get::<Running<Walk>>(&mut app, next).succeed();
    app.world_mut().despawn(next);
    assert_eq!(frame(&mut app), "");
}

#[test]
fn an_observer_may_despawn_an_agent_as_its_task_changes() {
    let (mut app, agent) = walking();
    app.add_observer(|removed: On<Remove, Running<Walk>>, mut commands: Commands| {
        commands.entity(removed.entity).despawn()
    });
    get::<Blackboard>(&mut app, agent).tired = 1.0;
    assert_eq!(frame(&mut app), "abort Walk");
    assert!(app.world().get_entity(agent).is_err());
}

#[test]
fn the_game_can_end_a_pass_a_task_or_a_brain() {
    let (mut app, agent, _) = shooting();
    app.world_mut().commands().entity(agent).queue(abort::<Brain>);
    app.world_mut().flush();
    assert!(!get::<Blackboard>(&mut app, agent).busy);
    assert_eq!(frame(&mut app), "abort Shoot, start Shoot");

    app.world_mut().entity_mut(agent).remove::<Running<Shoot>>();
    assert_eq!([frame(&mut app), frame(&mut app)], ["abort Shoot", "start Shoot"]);

    app.world_mut().entity_mut(agent).remove::<Brain>();
    assert_eq!([frame(&mut app), frame(&mut app)], ["abort Shoot", ""]);
}

#[test]
fn a_brain_that_is_rolled_back_resumes_its_task() {
    let (mut app, agent) = walking();
    get::<Blackboard>(&mut app, agent).tired = 1.0;
    assert_eq!(frame(&mut app), "abort Walk, start Rest");
    let resting = (*get::<Brain>(&mut app, agent), *get::<Blackboard>(&mut app, agent));
    get::<Blackboard>(&mut app, agent).tired = 0.0;
    assert_eq!(frame(&mut app), "start Walk, abort Rest");
    app.world_mut().entity_mut(agent).insert(resting);
    assert_eq!(frame(&mut app), "abort Walk, start Rest");
    get::<Brain>(&mut app, agent).rethink();
    assert_eq!(frame(&mut app), "");
}

#[test]
fn a_paused_agent_keeps_its_task_or_takes_up_that_of_a_loaded_brain() {
    let (mut app, agent) = walking();
    get::<Blackboard>(&mut app, agent).tired = 1.0;
    assert_eq!(frame(&mut app), "abort Walk, start Rest");
    let resting = (*get::<Brain>(&mut app, agent), *get::<Blackboard>(&mut app, agent));
    app.world_mut().entity_mut(agent).insert(Disabled);
    let loaded = app.world_mut().spawn((resting, Disabled)).id();
    assert_eq!([frame(&mut app), frame(&mut app)], ["", ""]);
    app.world_mut().entity_mut(agent).remove::<Disabled>();
    assert_eq!(frame(&mut app), "");
    app.world_mut().entity_mut(loaded).remove::<Disabled>();
    assert_eq!(frame(&mut app), "start Rest");
}

#[test]
fn a_disabling_component_may_be_in_a_sparse_set() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Asleep;

    let mut app = app(Update);
    app.world_mut().register_disabling_component::<Asleep>();
    let [sleeper, agent] = [0, 1].map(|seed| app.world_mut().spawn(Brain::new(seed)).id());
    app.world_mut().entity_mut(sleeper).insert(Asleep);
    get::<Blackboard>(&mut app, agent).tired = 1.0;
    assert_eq!([frame(&mut app), frame(&mut app)], ["start Rest", ""]);
    let resting = (*get::<Brain>(&mut app, agent), *get::<Blackboard>(&mut app, agent));
    app.world_mut().entity_mut(sleeper).insert(resting);
    get::<Sensed>(&mut app, agent).noise = 1.0;
    assert_eq!(frame(&mut app), "start Walk, abort Rest");
    app.world_mut().entity_mut(sleeper).remove::<Asleep>();
    assert_eq!(frame(&mut app), "start Rest");
}

#[test]
fn a_copy_of_a_scene_refers_to_its_own_entities() {
    let (mut app, agent, [near, far]) = shooting();
    let mut copies = EntityHashMap::from_iter([agent, near, far].map(|it| (it, app.world_mut().spawn_empty().id())));
    EntityCloner::default().clone_entity_mapped(app.world_mut(), agent, &mut copies);
    let twin = copies[&agent];
    assert_eq!(get::<Blackboard>(&mut app, twin).victim, Some(copies[&near]));
    assert_eq!(get::<Sensed>(&mut app, twin).threats[1].id, copies[&far]);
    // Its brain knows the new target as the one that it picked, and so does not pick again.
    get::<Blackboard>(&mut app, twin).victim = None;
    assert_eq!(frame(&mut app), "start Shoot");
    assert_eq!(get::<Blackboard>(&mut app, twin).victim, None);
}

#[test]
fn in_fixed_update_timers_follow_the_fixed_clock() {
    let mut app = app(FixedUpdate);
    app.insert_resource(Time::<Fixed>::from_hz(20.0));
    let agent = app.world_mut().spawn(Brain::new(0)).id();
    assert_eq!([frame(&mut app), frame(&mut app)], ["", "start Walk"]);
    get::<Running<Walk>>(&mut app, agent).succeed();
    assert_eq!([(); 10].map(|()| frame(&mut app)).concat(), "");
    assert_eq!(frame(&mut app), "start Walk");
}

#[test]
fn a_crowd_across_tables_and_threads_gets_the_right_tasks() {
    #[derive(Component)]
    struct Tall;

    let mut app = app(Update);
    assert!(bevy_tasks::ComputeTaskPool::get().thread_num() > 1);
    let tired = |index: usize, frame: usize| (index * 7 + frame * 3) % 10;
    let agents: Vec<Entity> = app.world_mut().spawn_batch((0..10_000).map(Brain::new)).collect();
    agents.iter().step_by(9).for_each(|&agent| _ = app.world_mut().entity_mut(agent).insert(Tall));
    for frame in 0..3 {
        for (index, &agent) in agents.iter().enumerate() {
            get::<Blackboard>(&mut app, agent).tired = tired(index, frame) as f32 / 10.0;
        }
        app.update();
        for (index, &agent) in agents.iter().enumerate() {
            let (agent, rests) = (app.world().entity(agent), tired(index, frame) > 5);
            assert_eq!([agent.contains::<Running<Rest>>(), agent.contains::<Running<Walk>>()], [rests, !rests]);
        }
    }
}
