//! The `standard` workload on one thread and on two. This alone is timed by the clock on the wall.

use std::time::Instant;

use crate::floor;
use crate::measure::{Best, drift, header, rows};
use crate::options::{DT, every_tick, uniform};
use crate::plain::World;

const AGENTS: usize = 1_000_000;

pub fn run(_: &[usize]) {
    header("standard, on threads");
    let random = &mut fastrand::Rng::with_seed(1);
    let mut inputs = uniform(AGENTS, random);
    let [mut one, mut two] = [0; 2].map(|_| every_tick::Crowd::new(AGENTS));
    let (mut worlds, mut times) = ([World::default(), World::default()], [Best::NONE; 4]);
    let mut running = vec![None; AGENTS];
    let mut time = |contender: usize, frame: &mut dyn FnMut()| {
        let start = Instant::now();
        frame();
        times[contender].0 = times[contender].0.min(start.elapsed().as_nanos() as f64 / AGENTS as f64);
    };
    for _ in 0..20 {
        inputs.as_flattened_mut().iter_mut().for_each(|input| drift(input, random));
        one.sense(&inputs);
        time(0, &mut || one.tick_all());
        two.sense(&inputs);
        time(1, &mut || every_tick::par_tick_all(&mut two.brains, &mut two.blackboards, &mut worlds, DT));

        // What two threads can give on this machine at all.
        let [first, second] = &mut worlds;
        time(2, &mut || floor::standard(&inputs, &mut running, first));
        let (inputs, running) = (inputs.split_at(AGENTS / 2), running.split_at_mut(AGENTS / 2));
        time(3, &mut || {
            std::thread::scope(|scope| {
                scope.spawn(|| floor::standard(inputs.0, running.0, first));
                floor::standard(inputs.1, running.1, second);
            });
        });
    }
    assert!(one.brains == two.brains);
    rows(AGENTS, &[("par_tick_all, 2 parts", times[1], every_tick::BYTES), ("tick_all", times[0], every_tick::BYTES)]);
    rows(AGENTS, &[("floor, 2 threads", times[3], 34), ("floor", times[2], 34)]);
}
