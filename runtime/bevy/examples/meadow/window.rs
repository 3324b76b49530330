//! Draws the meadow in a plain window. A game would use Bevy's renderer, which takes far longer to build.

use bevy_app::prelude::*;
use bevy_math::Vec2;
use minifb::{Key, Window, WindowOptions};
use usgraph_bevy::DeadlyAreas;
use usgraph_bevy::clustering::Kind;

use crate::{Body, SIZE, sheep};

const WIDTH: usize = SIZE.x as usize;
const HEIGHT: usize = SIZE.y as usize;
const TITLE: &str = "Sheep: white grazes, blue naps, yellow flees, pink leaves deadly ground";

pub fn run(mut app: App) -> AppExit {
    let Ok(mut window) =
        Window::new(TITLE, WIDTH, HEIGHT, WindowOptions::default()).map_err(|error| eprintln!("{error}"))
    else {
        return AppExit::error();
    };
    window.set_target_fps(60);
    let mut pixels = vec![0; WIDTH * HEIGHT];
    let mut bodies = app.world_mut().query::<(&Body, Option<&sheep::Brain>)>();
    while window.is_open() && !window.is_key_down(Key::Escape) {
        app.update();
        pixels.fill(0x3d_6b42);
        let areas = app.world().resource::<DeadlyAreas>();
        for area in areas.clusters(Kind::Victim) {
            disc(
                &mut pixels,
                Vec2::new(area.centre[0] as f32, area.centre[1] as f32),
                areas.settings().radius as f32,
                0x6b_4a36,
            );
        }
        for (body, brain) in bodies.iter(app.world()) {
            let (radius, colour) = match brain.map(|brain| brain.picked("day")) {
                None => (8.0, 0x15_171a),
                Some(Some("escape")) => (4.0, 0xff_d23f),
                Some(Some("leave")) => (4.0, 0xff_8fb0),
                Some(Some("eat")) => (4.0, 0xf4_f1e8),
                Some(_) => (4.0, 0x8f_b8de),
            };
            disc(&mut pixels, body.position, radius, colour);
        }
        if window.update_with_buffer(&pixels, WIDTH, HEIGHT).is_err() {
            return AppExit::error();
        }
    }
    AppExit::Success
}

fn disc(pixels: &mut [u32], centre: Vec2, radius: f32, colour: u32) {
    for y in (centre.y - radius) as usize..((centre.y + radius + 1.0) as usize).min(HEIGHT) {
        let half = (radius * radius - (y as f32 + 0.5 - centre.y).powi(2)).max(0.0).sqrt();
        let [from, to] = [centre.x - half, centre.x + half].map(|x| (x.round() as usize).min(WIDTH));
        pixels[y * WIDTH..][from..to].fill(colour);
    }
}
