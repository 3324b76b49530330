//! Records one game for the viewer.

use example_replay::{Colour, Frame, Icon, Kind as Look, Replay, Shape};
use glam::{DVec3, Vec3};
use usgraph::clustering::{Clustering, Kind};

use crate::game::{DT, Event, Game, MAX_AGE, Memory, RADIUS};
use crate::level::{self, Cell, Level, STOREY, centre};
use crate::runner::Task;

const SHOOTER_IDS: u32 = 1_000_000;

pub fn record(seed: u64, seconds: u32) -> Replay {
    let mut game = Game::new(Memory::On, seed, seconds);
    let level = &game.world.deaths.navigation().level;
    let mut replay = Replay::new("Ambush", [level.size.x as f32, level.size.y as f32], DT);
    replay.caption(format!(
        "Runners cross from west to east. They cannot see the shooter, only where others died and where the shots came \
         from. The shooter moves to the cellar halfway through, and a death is forgotten after {MAX_AGE} s."
    ));
    replay.speed(3.0);
    draw_level(&mut replay, level);
    let looks = [
        ("Crossing", Colour::WHITE),
        ("Going round", Colour::GREEN),
        ("Sneaking", Colour::CYAN),
        ("Attacking", Colour::YELLOW),
    ]
    .map(|(name, colour)| replay.kind(name, colour, Icon::Arrow, 0.5));
    let shooter = replay.kind("Shooter", Colour::ORANGE, Icon::Diamond, 0.55);
    replay.key("Cluster of deaths", Colour::RED);
    replay.key("Cluster of the shooter's positions", Colour::PURPLE);

    let (mut crossed, mut died) = (0.0, 0.0);
    while !game.is_over() {
        game.tick();
        let mut frame = replay.frame();
        draw_clusters(&mut frame, game.world.deaths.clustering());
        for event in &game.world.events {
            match event {
                Event::Shot { from, to } => draw_shot(&mut frame, *from, *to),
                Event::Ended(outcome) if outcome.died => {
                    died += 1.0;
                    frame.event(format!("Runner {} is killed", outcome.runner), None);
                }
                Event::Ended(_) => crossed += 1.0,
                Event::ShooterKilled { by } => frame.event(format!("Runner {by} kills the shooter"), Some(*by)),
                Event::ShooterMoved => frame.event("The shooter moves to the cellar", None),
            }
        }
        frame.counter("Crossed", crossed);
        frame.counter("Killed", died);
        frame.counter("Deadly areas", game.world.deaths.navigation().volumes.len() as f32);
        if let Some(position) = game.world.shooter.position {
            let mut character = frame.character(SHOOTER_IDS + game.world.shooter.post as u32, shooter, position.into());
            character.name("The shooter");
            character.doing("watch");
        }
        draw_runners(&mut frame, &game, looks);
    }
    replay
}

fn draw_level(replay: &mut Replay, level: &Level) {
    for (floor, name) in level.floors.iter().enumerate() {
        replay.floor(*name, floor as f32 * STOREY);
    }
    let colour = |cell: &Cell| match level.tile(*cell) {
        level::WALL => None,
        level::VOID => Some(Colour::hex(0x141A26)),
        level::GRATE => Some(Colour::WALL),
        _ => Some(Colour::FLOOR),
    };
    let cells: Vec<Cell> = level.cells().collect();
    for run in cells.chunk_by(|a, b| colour(a) == colour(b)) {
        let corner = centre(run[0]) - Vec3::new(0.5, 0.5, 0.0);
        if let Some(colour) = colour(&run[0]) {
            // The overlap hides the seams between rows.
            replay.scenery(Shape::rect(corner.into(), [run.len() as f32, 1.04]).colour(colour));
        }
    }
    replay.scenery(Shape::text(centre(Cell::new(20, 7, 2)).into(), "Open to the hall below"));
    let marks =
        [(level::START, "Start"), (level::EXIT, "Exit"), (level::STAIRS_UP, "Up"), (level::STAIRS_DOWN, "Down")];
    for (tile, label) in marks {
        for cell in level.find(tile) {
            replay.scenery(Shape::circle(centre(cell).into(), 0.45).colour(Colour::WALL).label(label));
        }
    }
}

fn draw_clusters(frame: &mut Frame, clustering: &Clustering) {
    let place = |point: [f64; 3]| DVec3::from(point).as_vec3();
    for (kind, colour) in [(Kind::Victim, Colour::RED), (Kind::Instigator, Colour::PURPLE)] {
        for cluster in clustering.clusters(kind) {
            let (middle, opacity) = (place(cluster.centre), 0.15 + 0.08 * cluster.count.min(8) as f32);
            frame.shape(Shape::sphere(middle.into(), RADIUS as f32).colour(colour.opacity(opacity)).outline(colour));
            if kind == Kind::Instigator {
                let tip = middle + place(cluster.direction).with_z(0.0) * 3.0;
                frame.shape(Shape::path([middle.into(), tip.into()], 0.12).colour(colour));
                continue;
            }
            for entry in clustering.members(cluster.id).into_iter().flatten().filter_map(|id| clustering.entry(id)) {
                frame.shape(Shape::cross(place(entry.position).into(), 0.2).colour(Colour::WHITE));
            }
        }
    }
}

/// A shot between floors shows on both.
fn draw_shot(frame: &mut Frame, from: Vec3, to: Vec3) {
    for ends in [[from, to], [to, from]] {
        frame.shape(Shape::path(ends.map(Into::into), 0.08).colour(Colour::ORANGE));
    }
}

fn draw_runners(frame: &mut Frame, game: &Game, looks: [Look; 4]) {
    for (index, runner) in game.world.runners.iter().enumerate() {
        let (brain, blackboard) = (&game.brains[index], &game.blackboards[index]);
        let look = match brain.running() {
            Some(Task::Cross) | None => looks[0],
            Some(Task::GoRound) => looks[1],
            Some(Task::Sneak) => looks[2],
            Some(Task::CloseIn | Task::Attack) => looks[3],
        };
        let mut character = frame.character(runner.id, look, runner.position.into());
        character.name(format!("Runner {}", runner.id));
        character.doing(brain.running().map_or("think", Task::name));
        character.gauge("Courage", blackboard.courage, 1.0);
        character.fact("Armed", if blackboard.armed { "yes" } else { "no" });
        character.fact("Stance", if runner.crouching { "crouching" } else { "upright" });
        brain.explain_as(index, blackboard, &game.world, |score| character.score(score));
    }
}
