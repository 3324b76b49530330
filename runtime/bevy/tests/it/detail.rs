//! Agents that tick less often.

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use usgraph_bevy::{Running, TickEvery};

use self::villager::tasks::{Flee, Rest, Stand};
use crate::game::{bare, get};

usgraph_bevy::usgraph! {
    graph villager
    event shout
    task stand(so_far: float)
    task rest
    task flee
    root -> day
    choice day {
        evaluator alarmed(on: shout, rank: 1) {} -> flee
        evaluator calm {} -> stand(so_far: elapsed) -> rest
    }
}

/// Each has had its first tick.
fn village(count: usize, marks: impl Bundle + Clone) -> (App, Vec<Entity>) {
    let mut app = bare();
    app.add_plugins(villager::Plugin::default());
    let agents = (0..count).map(|_| app.world_mut().spawn((villager::Brain::new(0), marks.clone())).id()).collect();
    app.update();
    (app, agents)
}

/// How many frames its brain knows of.
fn clock(app: &App, agent: Entity) -> u32 {
    (app.world().get::<Running<Stand>>(agent).unwrap().so_far * 10.0).round() as u32
}

fn take_turns(marks: impl Bundle + Clone) {
    let (mut app, agents) = village(320, (TickEvery(11), marks));
    for frame in 1..40 {
        app.update();
        let behind: Vec<u32> = agents.iter().map(|&agent| frame - clock(&app, agent)).collect();
        assert_eq!(behind.iter().filter(|&&frames| frames == 0).count(), 40);
        assert_eq!(behind.into_iter().max(), Some(frame.min(7)));
    }
}

#[test]
fn agents_take_turns_and_lose_no_time() {
    take_turns(());
    #[cfg(feature = "record")]
    take_turns(usgraph_bevy::Recorded::default());
}

#[test]
fn another_interval_or_none_loses_no_time_and_a_pause_adds_none() {
    let (mut app, agents) = village(3, TickEvery(128));
    (0..5).for_each(|_| app.update());
    assert_eq!(agents.iter().map(|&agent| clock(&app, agent)).collect::<Vec<_>>(), [0; 3]);
    app.world_mut().entity_mut(agents[0]).insert(TickEvery(0));
    app.world_mut().entity_mut(agents[1]).remove::<TickEvery>();
    app.world_mut().entity_mut(agents[2]).insert(Disabled);
    for frame in 6..9 {
        app.update();
        assert_eq!([clock(&app, agents[0]), clock(&app, agents[1])], [frame; 2]);
    }
    app.world_mut().entity_mut(agents[2]).remove::<Disabled>();
    app.update();
    assert_eq!(clock(&app, agents[2]), 6);
}

#[test]
fn an_event_a_finished_task_or_a_write_to_the_brain_wakes_an_agent() {
    let (mut app, agents) = village(5, TickEvery(128));
    (0..3).for_each(|_| app.update());
    app.world_mut().trigger(villager::events::Shout {}.to(agents[0]));
    app.world_mut().write_message(villager::events::Shout {}.to(agents[1]));
    get::<villager::Brain>(&mut app, agents[2]).send_shout();
    get::<Running<Stand>>(&mut app, agents[3]).succeed();
    app.update();
    assert!(agents[..3].iter().all(|&agent| app.world().entity(agent).contains::<Running<Flee>>()));
    assert!(app.world().entity(agents[3]).contains::<Running<Rest>>());
    assert_eq!(clock(&app, agents[4]), 0);
}
