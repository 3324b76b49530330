//! bevy_observed_utility with one hand-written scorer an option, in ordinary systems.

use bevy::ecs::component::ComponentId;
use bevy::prelude::*;
use bevy_observed_utility::prelude::*;

use crate::harness::{Agent, Game, Workload};

#[derive(Component)]
struct Scorer<const O: usize>;

#[derive(Component)]
struct Task<const O: usize>;

#[derive(Resource)]
struct Tasks(Vec<(ComponentId, u8)>);

fn scorer<const O: usize>(agents: Query<&Agent>, mut scorers: Query<(&Parent, &mut Score), With<Scorer<O>>>) {
    for (agent, mut value) in &mut scorers {
        value.set(agents.get(agent.get()).map_or(0.0, Agent::score::<O>));
    }
}

fn pick(mut commands: Commands) {
    commands.trigger(RunPicking);
}

fn act(mut game: ResMut<Game>, tasks: Res<Tasks>, mut agents: Query<(&Picker, &mut Agent)>) {
    for (picker, mut agent) in &mut agents {
        agent.act(tasks.0.iter().find(|task| task.0 == picker.picked).map_or(0, |task| task.1), &mut game);
    }
}

pub fn set_up(app: &mut App, agents: &[Entity], workload: Workload) {
    app.add_plugins(ObservedUtilityPlugins::TurnBased).add_systems(Update, (pick, act).chain());
    macro_rules! options {
        ($($o:literal)*) => {{
            let tasks = vec![$((app.world_mut().register_component::<Task<$o>>(), $o)),*];
            $(app.add_systems(Update, scorer::<$o>.before(pick));)*
            for &agent in agents {
                let scorers = [$(app.world_mut().spawn((Scorer::<$o>, Score::default())).id()),*];
                let choices = scorers.iter().zip(&tasks);
                let picker = choices.fold(Picker::new(tasks[0].0), |picker, (&scorer, task)| picker.with(scorer, task.0));
                app.world_mut().entity_mut(agent).insert((picker, Highest::default())).add_children(&scorers);
            }
            app.insert_resource(Tasks(tasks));
        }};
    }
    with_options!(workload, options);
    crate::on_one_thread(app);
}
