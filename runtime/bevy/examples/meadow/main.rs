//! Sheep and wolves in a window: `cargo run --example meadow --features clustering,reload`.
//! While it runs, edit `sheep.usl` beside this file and save it.

mod window;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Time, TimePlugin};
use sheep::tasks::{Flee, Graze, MoveOn};
use usgraph_bevy::clustering::{Clustering, Kind, Settings};
use usgraph_bevy::{AiSystems, DeadlyAreas, DeadlyAreasPlugin, Died, Running};

usgraph_bevy::usgraph!("examples/meadow/sheep.usl");

const SIZE: Vec2 = Vec2::new(900.0, 600.0);

#[derive(Component)]
struct Body {
    position: Vec2,
    heading: Vec2,
}

#[derive(Component)]
struct Wolf;

impl Body {
    /// Spread evenly over the meadow, without looking like a grid.
    fn scattered(index: u64) -> Self {
        let position = (Vec2::new(0.754_877_7, 0.569_840_3) * (index % 4096) as f32).fract() * SIZE;
        Self { position, heading: Vec2::from_angle(index as f32 * 2.4) }
    }

    fn advance(&mut self, distance: f32) {
        let wanted = self.position + self.heading * distance;
        self.position = wanted.clamp(Vec2::ZERO, SIZE);
        self.heading *= Vec2::select(wanted.cmpeq(self.position), Vec2::ONE, Vec2::NEG_ONE);
    }
}

fn main() -> AppExit {
    let areas = Clustering::new(Settings::default().radius(45.0).max_age(20.0)).expect("the settings are in range");
    let mut app = App::new();
    app.add_plugins((TimePlugin, sheep::Plugin::default(), DeadlyAreasPlugin::new(areas)));
    app.add_systems(Update, sense.in_set(AiSystems::Sense));
    app.add_systems(Update, (graze, flee, move_on, hunt).chain().in_set(AiSystems::Act));
    app.world_mut().spawn_batch((0..400).map(new_sheep));
    app.world_mut().spawn_batch((1000..1003).map(|index| (Wolf, Body::scattered(index))));
    app.set_runner(window::run).run()
}

fn new_sheep(index: u64) -> impl Bundle<Effect: bevy_ecs::bundle::NoBundleEffect> {
    let hunger = (index % 17) as f32 / 17.0;
    (sheep::Brain::new(index), sheep::Blackboard { hunger, ..Default::default() }, Body::scattered(index))
}

fn sense(
    mut flock: Query<(&Body, &mut sheep::Blackboard, &mut sheep::Sensed)>,
    wolves: Query<(Entity, &Body), With<Wolf>>,
    areas: Res<DeadlyAreas>,
    time: Res<Time>,
) {
    for (body, mut blackboard, mut sensed) in &mut flock {
        blackboard.hunger = (blackboard.hunger + 0.08 * time.delta_secs()).min(1.0);
        blackboard.danger = areas.danger(Kind::Victim, body.position.extend(0.0).to_array()).unwrap_or(0.0);
        let sight =
            |(id, wolf): (Entity, &Body)| sheep::sensed::Wolves { id, distance: wolf.position.distance(body.position) };
        sensed.wolves.clear();
        sensed.wolves.extend(wolves.iter().map(sight));
    }
}

fn graze(mut grazing: Query<(&mut Running<Graze>, &mut Body, &mut sheep::Blackboard)>, time: Res<Time>) {
    for (mut task, mut body, mut blackboard) in &mut grazing {
        if task.started() {
            body.heading = body.heading.rotate(Vec2::from_angle(2.0));
        }
        body.advance(task.speed * time.delta_secs());
        blackboard.hunger -= 0.25 * time.delta_secs();
        if blackboard.hunger <= 0.0 {
            task.succeed();
        }
    }
}

fn flee(
    mut fleeing: Query<(&mut Running<Flee>, &mut Body), Without<Wolf>>,
    wolves: Query<&Body, With<Wolf>>,
    time: Res<Time>,
) {
    for (mut task, mut body) in &mut fleeing {
        let Some(wolf) = task.from.and_then(|wolf| wolves.get(wolf).ok()) else {
            task.succeed();
            continue;
        };
        body.heading = (body.position - wolf.position).normalize_or(Vec2::X);
        body.advance(task.speed * time.delta_secs());
    }
}

fn move_on(mut moving: Query<&mut Body, With<Running<MoveOn>>>, time: Res<Time>) {
    moving.iter_mut().for_each(|mut body| body.advance(35.0 * time.delta_secs()));
}

/// The wolves need no graph: each runs at the nearest sheep. A sheep that is caught is replaced elsewhere.
fn hunt(
    mut wolves: Query<&mut Body, With<Wolf>>,
    flock: Query<(Entity, &Body), Without<Wolf>>,
    mut deaths: MessageWriter<Died>,
    mut commands: Commands,
    time: Res<Time>,
) {
    for mut wolf in &mut wolves {
        let gap = |body: &Body| body.position - wolf.position;
        let Some((prey, body)) = flock.iter().min_by_key(|(_, body)| gap(body).length_squared() as u32) else { return };
        let gap = gap(body);
        wolf.heading = gap.normalize_or(Vec2::X);
        wolf.advance(72.0 * time.delta_secs());
        if gap.length() < 6.0 {
            deaths.write(Died::at(body.position.extend(0.0)));
            commands.entity(prey).try_despawn();
            commands.spawn(new_sheep(time.elapsed().as_millis() as u64));
        }
    }
}
