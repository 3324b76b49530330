//! The `mine` workload: the virtual mine's own graph, tasks and senses, through a shift that ends in a fire.

use crate::crowd::Crowd;
use crate::measure::{Best, header, rows};
use crate::mine::{CREW, Mine, TICK};
use crate::miner;

const BOTS: usize = 2_000;
const SECONDS: u32 = 900;

/// Ticks the bots in crowds of each size. Each second's shortest time of three runs counts.
pub fn run(_: &[usize]) {
    header("mine, by the size of a crowd");
    for size in [1, 2, 8, 32, 64, 128, 256, BOTS] {
        let mut times = vec![[Best::NONE; 2]; SECONDS as usize];
        for _ in 0..3 {
            let mines = || (0..BOTS / CREW).map(|seed| Mine::new(seed as u64, 500..700, CREW)).collect();
            let mut crowds = [Crowd::new(mines()), Crowd::new(mines())];
            for times in &mut times {
                for (contender, crowd) in crowds.iter_mut().enumerate() {
                    crowd.sense();
                    times[contender].time(BOTS, || {
                        if contender == 0 { tick::<false>(crowd, size) } else { tick::<true>(crowd, size) }
                    });
                }
            }
            assert!(crowds[0].brains == crowds[1].brains);
        }
        let mean = |contender: usize| Best(times.iter().map(|it| it[contender].0).sum::<f64>() / f64::from(SECONDS));
        let bytes = size_of::<miner::Brain>() + size_of::<miner::Blackboard>();
        rows(size, &[("tick", mean(0), bytes), ("tick_all", mean(1), bytes)]);
    }
}

#[inline(never)]
fn tick<const ALL: bool>(crowd: &mut Crowd, size: usize) {
    for (index, (brains, blackboards)) in
        crowd.brains.chunks_mut(size).zip(crowd.blackboards.chunks_mut(size)).enumerate()
    {
        if ALL {
            miner::tick_all_from(index * size, brains, blackboards, &mut crowd.world, TICK);
        } else {
            for (agent, (brain, blackboard)) in (index * size..).zip(brains.iter_mut().zip(blackboards)) {
                brain.tick_as(agent, blackboard, &mut crowd.world, TICK);
            }
        }
    }
}
