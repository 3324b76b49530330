//! big-brain at its best: one hand-written scorer an option.

use bevy::prelude::*;
use big_brain::prelude::*;

use crate::harness::{Agent, Game, Workload};

#[derive(Clone, Component, Debug, ScorerBuilder)]
struct Scorer<const O: usize>;

#[derive(Clone, Component, Debug, ActionBuilder)]
struct Task<const O: usize>;

fn scorer<const O: usize>(agents: Query<&Agent>, mut scorers: Query<(&Actor, &mut Score), With<Scorer<O>>>) {
    for (Actor(agent), mut value) in &mut scorers {
        value.set_unchecked(agents.get(*agent).map_or(0.0, Agent::score::<O>));
    }
}

fn task<const O: usize>(
    mut game: ResMut<Game>,
    mut agents: Query<&mut Agent>,
    mut tasks: Query<(&Actor, &mut ActionState), With<Task<O>>>,
) {
    for (Actor(agent), mut state) in &mut tasks {
        match *state {
            ActionState::Requested => {
                *state = ActionState::Executing;
                agents.get_mut(*agent).unwrap().doing = Some(O as u8);
                game.0.calls[O % 8] += 1;
            }
            ActionState::Executing => game.0.calls[O % 8] += 1,
            ActionState::Cancelled => {
                *state = ActionState::Failure;
                game.0.aborts += 1;
            }
            _ => {}
        }
    }
}

pub fn set_up(app: &mut App, agents: &[Entity], workload: Workload) {
    app.add_plugins(BigBrainPlugin::new(PreUpdate));
    macro_rules! options {
        ($($o:literal)*) => {{
            $(app.add_systems(PreUpdate, (scorer::<$o>.in_set(BigBrainSet::Scorers), task::<$o>.in_set(BigBrainSet::Actions)));)*
            for &agent in agents {
                let thinker = Thinker::build().picker(Highest)$(.when(Scorer::<$o>, Task::<$o>))*;
                app.world_mut().entity_mut(agent).insert(thinker);
            }
        }};
    }
    with_options!(workload, options);
    crate::on_one_thread(app);
}
