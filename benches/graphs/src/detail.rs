//! The `detail` workload: a million agents of `standard`, of which a random 1% are near the player.

use usgraph::Schedule;

use crate::measure::Best;
use crate::options::{DT, every_tick, uniform};

const AGENTS: usize = 1_000_000;

pub fn run(_: &[usize]) {
    println!(
        "\ndetail, {AGENTS} agents of which 1% are ticked in every frame\n{:<34}{:>12}{:>8}",
        "the rest", "ms a frame", "ratio"
    );
    let random = &mut fastrand::Rng::with_seed(5);
    let (mut crowd, mut whole) = (every_tick::Crowd::new(AGENTS), Best::NONE);
    crowd.sense(&uniform(AGENTS, random));
    (0..8).for_each(|_| whole.time(1_000_000, || crowd.tick_all()));
    println!("{:<34}{:>12.2}{:>8.3}", "every frame, by tick_all", whole.0, 1.0);
    for interval in [16, 64, 128] {
        let (mut schedule, mut best) = (Schedule::new(AGENTS), Best::NONE);
        (0..AGENTS).filter(|_| random.u32(..100) > 0).for_each(|agent| schedule.set_interval(agent, interval));
        for _ in 0..4 {
            // A whole round, so that every agent counts.
            best.time(1_000_000 * interval as usize, || {
                (0..interval)
                    .for_each(|_| _ = schedule.tick(&mut crowd.brains, &mut crowd.blackboards, &mut crowd.world, DT));
            });
        }
        println!("{:<34}{:>12.2}{:>8.3}", format!("every {interval} frames"), best.0, best.0 / whole.0);
    }
}
