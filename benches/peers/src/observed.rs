//! bevy_observed_utility with one hand-written scorer an option, in ordinary systems.

use bevy::ecs::component::ComponentId;
use bevy::prelude::*;
use bevy_observed_utility::prelude::*;

use crate::{Doing, Game, Inputs, score};

#[derive(Component)]
struct Scorer<const O: usize>;

#[derive(Component)]
struct Task<const O: usize>;

#[derive(Resource)]
struct Tasks([ComponentId; 8]);

fn scorer<const O: usize>(agents: Query<&Inputs>, mut scorers: Query<(&Parent, &mut Score), With<Scorer<O>>>) {
    for (agent, mut value) in &mut scorers {
        value.set(agents.get(agent.get()).map_or(0.0, score::<O>));
    }
}

fn pick(mut commands: Commands) {
    commands.trigger(RunPicking);
}

fn act(mut game: ResMut<Game>, tasks: Res<Tasks>, mut agents: Query<(&Picker, &mut Doing)>) {
    for (picker, mut doing) in &mut agents {
        game.0.act(&mut doing.0, tasks.0.iter().position(|&task| task == picker.picked).unwrap_or(0) as u8);
    }
}

pub fn set_up(app: &mut App, agents: &[Entity]) {
    app.add_plugins(ObservedUtilityPlugins::TurnBased);
    macro_rules! options {
        ($($o:literal)*) => {
            let tasks = [$(app.world_mut().register_component::<Task<$o>>()),*];
            app.insert_resource(Tasks(tasks)).add_systems(Update, (($(scorer::<$o>),*), pick, act).chain());
            for &agent in agents {
                let scorers = [$(app.world_mut().spawn((Scorer::<$o>, Score::default())).id()),*];
                let picker = Picker::new(tasks[0])$(.with(scorers[$o], tasks[$o]))*;
                app.world_mut().entity_mut(agent).insert((picker, Highest::default())).add_children(&scorers);
            }
        };
    }
    options!(0 1 2 3 4 5 6 7);
}
