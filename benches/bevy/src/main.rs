//! The `standard` workload inside a Bevy app, at 10,000 agents on one thread. Prints nanoseconds a decision: a whole
//! frame, with a system for each task that counts its calls and aborts, divided by the agents. Then the same with
//! all but 1% of the agents ticked every 64 frames.

#[allow(dead_code)]
#[path = "../../graphs/src/measure.rs"]
mod measure;
#[allow(dead_code)]
#[path = "../../graphs/src/plain.rs"]
mod plain;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use standard::tasks::{T0, T1, T2, T3, T4, T5, T6, T7};
use standard::{Blackboard, Brain};
use usgraph_bevy::{Aborted, AiSystems, Running, TickEvery};

use crate::measure::{Best, assert_same_picks, drift, frames};

usgraph_bevy::usgraph!("../graphs/standard.usl");

const AGENTS: usize = 10_000;

#[derive(Resource, Default)]
struct Counts {
    calls: usize,
    starts: usize,
    aborts: usize,
}

fn task<T: Copy + Send + Sync + 'static>(
    running: Query<&Running<T>>,
    mut aborted: MessageReader<Aborted<T>>,
    mut counts: ResMut<Counts>,
) {
    let counts = &mut *counts;
    counts.aborts += aborted.read().count();
    running.iter().for_each(|task| {
        counts.calls += 1;
        counts.starts += usize::from(task.started());
    });
}

fn main() {
    let mut app = App::new();
    app.add_plugins((bevy_time::TimePlugin, standard::Plugin::default())).init_resource::<Counts>();
    let tasks = (task::<T0>, task::<T1>, task::<T2>, task::<T3>, task::<T4>, task::<T5>, task::<T6>, task::<T7>);
    app.add_systems(Update, tasks.in_set(AiSystems::Act));
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    let agents: Vec<Entity> = app.world_mut().spawn_batch((0..AGENTS).map(|_| Brain::new(0))).collect();

    let random = &mut fastrand::Rng::with_seed(1);
    let mut inputs: Vec<plain::Inputs> = (0..AGENTS).map(|_| [0; 8].map(|_| random.f32())).collect();
    let mut blackboards = app.world_mut().query::<&mut Blackboard>();
    let mut play = |app: &mut App, inputs: &mut [plain::Inputs]| {
        let mut best = Best::NONE;
        for _ in 0..frames(AGENTS) {
            inputs.as_flattened_mut().iter_mut().for_each(|input| drift(input, random));
            for (mut board, &[i0, i1, i2, i3, i4, i5, i6, i7]) in blackboards.iter_mut(app.world_mut()).zip(&*inputs) {
                *board = Blackboard { i0, i1, i2, i3, i4, i5, i6, i7 };
            }
            best.time(AGENTS, || app.update());
        }
        best.0
    };
    let every_frame = play(&mut app, &mut inputs);

    let counts = app.world().resource::<Counts>();
    assert_eq!([counts.calls, counts.starts], [AGENTS * frames(AGENTS), AGENTS + counts.aborts]);
    let picks = agents.iter().map(|&agent| app.world().get::<Brain>(agent)?.running().map(|task| task as u32));
    assert_same_picks(picks, inputs.iter().map(|inputs| Some(plain::pick::<true>(|index| inputs[index]))));

    for (index, &agent) in agents.iter().enumerate() {
        app.world_mut().entity_mut(agent).insert(TickEvery(if index % 100 == 0 { 1 } else { 64 }));
    }
    println!("every frame {every_frame:.1}, with levels of detail {:.1}", play(&mut app, &mut inputs));
}
