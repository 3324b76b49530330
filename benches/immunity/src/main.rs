//! Times a generation beside a plain version, on one thread. Each figure is the least CPU time of several runs.

mod plain;

use cpu_time::ThreadTime;
use usgraph_immunity::{Model, Network};

const SEED: u64 = 1;

fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e9
}

/// Uniform in [0, 1), from a linear congruential generator.
fn uniform(state: &mut u64) -> f32 {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*state >> 40) as f32 / 16_777_216.0
}

fn layout(name: &str, count: usize, mut state: u64) -> Vec<[f32; 2]> {
    let mut place = |id: usize| {
        let [x, y] = [uniform(&mut state), uniform(&mut state)];
        match name {
            "spread out" => [x * 1e4, y * 1e4],
            "ten towns" => [(id % 10) as f32 * 1e3 + x * x * 50.0, (id % 10 % 3) as f32 * 1e3 + y * y * 50.0],
            _ => [0.0, 0.0],
        }
    };
    (0..count).map(&mut place).collect()
}

fn network(positions: &[[f32; 2]]) -> Network {
    let mut network = Network::new(Model::space(), SEED);
    for (&position, id) in positions.iter().zip(0..) {
        network.spawn(id, position).expect("ids are distinct");
    }
    network
}

/// Nanoseconds a character: our generation, our refresh, and the plain generation.
fn measure(name: &str, count: usize) -> [f64; 3] {
    let (mut ours, mut plain) = (Network::new(Model::space(), SEED), Vec::new());
    for spawned in network(&layout(name, count, 0)).characters() {
        ours.spawn_with(spawned.id(), spawned.position(), spawned.traits()).expect("ids are distinct");
        plain.push(plain::Character::new(SEED, spawned.id(), spawned.traits(), spawned.class()));
    }
    let mut least = [f64::INFINITY; 3];
    for round in 0..(100_000 / count as u64).max(10) {
        // Characters move, as in a game. Otherwise the branch predictor learns the small layouts by heart.
        let positions = layout(name, count, round);
        for (&position, id) in positions.iter().zip(0..) {
            ours.set_position(id, position).expect("everyone was spawned");
        }
        least[0] = least[0].min(nanoseconds(|| ours.generation()));
        least[1] = least[1].min(nanoseconds(|| ours.refresh_neighbours()));
        // On one spot every neighbour is a tie, which kiddo breaks its own way, so there is nothing to compare.
        if name != "one spot" {
            least[2] = least[2].min(nanoseconds(|| plain::generation(&mut plain, &positions)));
        }
    }
    if least[2].is_finite() {
        let differ = ours.characters().zip(&plain).filter(|(ours, plain)| ours.class() != plain.class).count();
        assert!(differ * 1000 <= count, "the contenders disagree on {differ} classes");
    }
    least.map(|time| time / count as f64)
}

fn main() {
    println!(
        "| Layout | Characters | Generation (ns a character) | Refresh | Plain | Plain / ours | Ours / ours at 1,000 |"
    );
    println!("|---|---|---|---|---|---|---|");
    for name in ["spread out", "ten towns", "one spot"] {
        let mut smallest = None;
        for count in [1_000, 10_000, 100_000] {
            let [ours, refresh, plain] = measure(name, count);
            let growth = ours / *smallest.get_or_insert(ours);
            let plain = if plain.is_finite() { format!("{plain:.0} | {:.1}", plain / ours) } else { " | ".into() };
            println!("| {name} | {count} | {ours:.0} | {refresh:.0} | {plain} | {growth:.2} |");
        }
    }

    let mut network = network(&layout("spread out", 100_000, 0));
    let frames = |_| {
        let (mut times, mut done) = (Vec::new(), false);
        while !done {
            times.push(nanoseconds(|| done = network.advance_generation(1000)) / 1e6);
        }
        times
    };
    let least = (0..6).map(frames).reduce(|a, b| a.iter().zip(b).map(|(a, b)| a.min(b)).collect()).expect("six runs");
    let [first, middle @ .., last] = &least[..] else { unreachable!("a generation takes many frames") };
    let (frames, worst) = (least.len(), middle.iter().copied().fold(0.0, f64::max));
    println!(
        "\n100,000 characters over {frames} frames: first {first:.2} ms, last {last:.2} ms, others at most {worst:.2} ms"
    );
}
