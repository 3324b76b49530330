//! Several tasks at once, events and clean-up.

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use usgraph_bevy::{Aborted, AiSystems, Running, abort};

use self::soldier::events::Hit;
use self::soldier::tasks::{Fire, Flinch, Rest, Walk};
use self::soldier::{Blackboard, Brain};
use crate::game::{Log, bare, frame, get, watch};

usgraph_bevy::usgraph! {
    graph soldier
    blackboard { angry: bool = true, pain: float, fidgets: bool, fidgeted: int }
    event hit { damage: float }
    task walk
    task fire(rounds: int)
    task flinch(pain: float)
    task rest
    task give_back(token: int)
    root -> duty
    choice duty(rethink: 0s) {
        evaluator react(on: hit, rank: 1, into: { pain: damage }) {} -> flinch(pain)
        evaluator fidget { when fidgets } -> { set(fidgeted: fidgeted + 1) finally give_back(8) -> give_back(9) }
        evaluator fight { when angry } -> all { walk finally give_back(1), fire(3) finally give_back(2) }
    } -> rest
}

type GiveBack = soldier::tasks::GiveBack;

fn give_back(
    mut tasks: Query<&mut Running<GiveBack>>,
    mut aborted: MessageReader<Aborted<GiveBack>>,
    mut log: ResMut<Log>,
) {
    log.0.extend(aborted.read().map(|aborted| format!("missed {}", aborted.task.token)));
    for mut task in &mut tasks {
        log.0.push(format!("give {}", task.token));
        task.succeed();
    }
}

fn fighting() -> (App, Entity) {
    let mut app = bare();
    let systems = (watch::<Walk>, watch::<Fire>, watch::<Flinch>, watch::<Rest>, give_back).chain();
    app.add_plugins(soldier::Plugin::default()).add_systems(Update, systems.in_set(AiSystems::Act));
    let agent = app.world_mut().spawn(Brain::new(0)).id();
    assert_eq!(frame(&mut app), "start Walk, start Fire");
    (app, agent)
}

fn frames<const N: usize>(app: &mut App) -> [String; N] {
    [(); N].map(|()| frame(app))
}

#[test]
fn each_arm_ends_by_itself_and_the_other_goes_on() {
    let (mut app, agent) = fighting();
    get::<Running<Fire>>(&mut app, agent).succeed();
    assert_eq!(frames(&mut app), ["give 2", ""]);
    get::<Brain>(&mut app, agent).rethink();
    assert_eq!(frame(&mut app), "");
    get::<Running<Walk>>(&mut app, agent).succeed();
    assert_eq!(frames(&mut app), ["give 1", "start Walk, start Fire"]);
}

#[test]
fn a_loaded_brain_resumes_every_arm() {
    let (mut app, agent) = fighting();
    let brain = *get::<Brain>(&mut app, agent);
    app.world_mut().spawn(brain);
    assert_eq!(frames(&mut app), ["start Walk, start Fire", ""]);
}

#[test]
fn every_clean_up_comes_in_order_before_the_next_branch() {
    let (mut app, agent) = fighting();
    get::<Blackboard>(&mut app, agent).angry = false;
    assert_eq!(frames(&mut app), ["abort Walk, abort Fire, give 1", "give 2", "start Rest", ""]);
}

#[test]
fn a_task_that_is_left_while_it_waits_is_never_seen() {
    let (mut app, agent) = fighting();
    get::<Blackboard>(&mut app, agent).angry = false;
    frame(&mut app);
    get::<Blackboard>(&mut app, agent).angry = true;
    assert_eq!(frames(&mut app), ["give 2", "start Walk, start Fire", ""]);
}

#[test]
fn clean_ups_wait_for_a_paused_agent() {
    let (mut app, agent) = fighting();
    abort::<Brain>(app.world_mut().entity_mut(agent));
    app.world_mut().entity_mut(agent).insert(Disabled);
    assert_eq!(frames(&mut app), ["abort Walk, abort Fire", ""]);
    app.world_mut().entity_mut(agent).remove::<Disabled>();
    assert_eq!(frames(&mut app), ["give 1", "give 2", "start Walk, start Fire"]);
}

#[test]
fn clean_ups_outlive_the_brain_and_are_reported_if_the_agent_goes() {
    let (mut app, agent) = fighting();
    app.world_mut().commands().entity(agent).queue(abort::<Brain>).remove::<Brain>();
    app.world_mut().flush();
    assert_eq!(frame(&mut app), "abort Walk, abort Fire, give 1");
    app.world_mut().despawn(agent);
    assert_eq!(frames(&mut app), ["missed 2", ""]);
}

#[test]
fn a_brain_that_cleans_up_faster_than_frames_come_is_held_back() {
    let (mut app, agent) = fighting();
    get::<Blackboard>(&mut app, agent).fidgets = true;
    let mut log = frames::<200>(&mut app).join(", ");
    let blackboard = get::<Blackboard>(&mut app, agent).into_inner();
    let fidgeted = blackboard.fidgeted as usize;
    (blackboard.fidgets, blackboard.angry) = (false, false);
    log = format!("{log}, {}", frames::<40>(&mut app).join(", "));
    assert!((100..120).contains(&fidgeted), "{fidgeted}");
    assert_eq!(log.matches("give 8, give 9").count(), fidgeted);
    assert!(log.contains("start Rest"));
}

#[test]
fn an_event_is_triggered_written_or_given_to_the_brain() {
    let ways: [fn(&mut World, Entity); 3] = [
        |world, agent| world.trigger(Hit { damage: 0.5 }.to(agent)),
        |world, agent| _ = world.write_message(Hit { damage: 0.5 }.to(agent)),
        |world, agent| world.get_mut::<Brain>(agent).unwrap().send_hit(0.5),
    ];
    for send in ways {
        let (mut app, agent) = fighting();
        send(app.world_mut(), agent);
        assert_eq!(frames(&mut app), ["abort Walk, abort Fire, give 1", "give 2", "start Flinch"]);
        assert_eq!(get::<Running<Flinch>>(&mut app, agent).pain, 0.5);
    }
}

#[test]
fn an_event_for_an_entity_without_a_brain_is_ignored() {
    let (mut app, _) = fighting();
    let [crate_, gone] = [(); 2].map(|()| app.world_mut().spawn_empty().id());
    app.world_mut().despawn(gone);
    app.world_mut().write_message_batch([crate_, gone].map(|target| Hit { damage: 1.0 }.to(target)));
    assert_eq!(frame(&mut app), "");
}
