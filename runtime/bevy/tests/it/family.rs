//! Several graphs behind one plugin.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use usgraph_bevy::{AiSystems, Running};

use self::people::tasks::{Hide, Recharge, Roam, Work};
use self::people::{Blackboard, Brain, Graph, Sensed};
use crate::game::{bare, frame, get, watch};

usgraph_bevy::usgraph!(family people:
    "../usgraph/tests/it/people/adult.usl",
    "../usgraph/tests/it/people/child.usl",
    "../usgraph/tests/it/people/robot.usl",
);

#[test]
fn one_system_serves_every_graph_and_an_agent_can_change_its_own() {
    let mut app = bare();
    let systems = (watch::<Roam>, watch::<Hide>, watch::<Work>, watch::<Recharge>).chain();
    app.add_plugins(people::Plugin::default()).add_systems(Update, systems.in_set(AiSystems::Act));
    let agents =
        [Graph::Adult, Graph::Child, Graph::Robot].map(|graph| app.world_mut().spawn(Brain::new(graph, 0)).id());
    let [_, child, robot] = agents;
    assert_eq!(frame(&mut app), "start Roam, start Roam, start Roam");

    app.world_mut().write_message_batch(agents.map(|agent| people::events::Bang { loudness: 1.0 }.to(agent)));
    assert_eq!(frame(&mut app), "abort Roam, start Hide");
    assert!(app.world().entity(child).contains::<Running<Hide>>());

    get::<Blackboard>(&mut app, robot).battery = 0.0;
    get::<Sensed>(&mut app, robot).daylight = 1.0;
    assert_eq!(frame(&mut app), "abort Roam, start Recharge");

    get::<Sensed>(&mut app, child).jobs.push(people::sensed::Jobs { id: robot, pay: 1.0, nearby: 1.0 });
    *get::<Brain>(&mut app, child) = Brain::new(Graph::Adult, 0);
    assert_eq!(frame(&mut app), "abort Hide, start Work");
}
