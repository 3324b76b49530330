//! The `standard` and `staggered` workloads: 8 options of 4 curves.

use usgraph::{Status, Step};

use crate::floor::{self, Timed};
use crate::measure::{Best, assert_same_picks, drift, frames, header, rows};
use crate::plain::{Inputs, World, plain};

pub const DT: f32 = 1.0 / 60.0;
const MICROS: u32 = 16_667;

/// Compiles a graph, with `World` as its game, and a `Crowd` of its agents.
macro_rules! workload {
    ($module:ident, $path:literal, $graph:ident) => {
        pub mod $module {
            use super::*;
            pub use $graph::*;

            usgraph::usgraph!($path);

            impl Tasks for World {
                workload!(t0 0, t1 1, t2 2, t3 3, t4 4, t5 5, t6 6, t7 7);

                fn abort(&mut self, _: &mut Step<Blackboard>, _: Task) {
                    self.aborts += 1;
                }
            }

            pub const BYTES: usize = size_of::<Brain>() + size_of::<Blackboard>();

            pub struct Crowd {
                pub brains: Vec<Brain>,
                pub blackboards: Vec<Blackboard>,
                pub world: World,
            }

            impl Crowd {
                pub fn new(agents: usize) -> Self {
                    Self { brains: vec![Brain::new(0); agents], blackboards: Vec::new(), world: World::default() }
                }

                pub fn sense(&mut self, inputs: &[Inputs]) {
                    self.blackboards.clear();
                    let board = |&[i0, i1, i2, i3, i4, i5, i6, i7]: &Inputs| Blackboard { i0, i1, i2, i3, i4, i5, i6, i7 };
                    self.blackboards.extend(inputs.iter().map(board));
                }

                #[inline(never)]
                pub fn tick_all(&mut self) {
                    tick_all(&mut self.brains, &mut self.blackboards, &mut self.world, DT);
                }

                #[allow(dead_code, reason = "only `standard` is timed in groups")]
                #[inline(never)]
                pub fn tick_grouped(&mut self) {
                    tick_grouped(&mut self.brains, &mut self.blackboards, &mut self.world, DT);
                }

                #[inline(never)]
                pub fn tick_each(&mut self) {
                    for (brain, blackboard) in self.brains.iter_mut().zip(&mut self.blackboards) {
                        brain.tick(blackboard, &mut self.world, DT);
                    }
                }

                pub fn picks(&self) -> impl Iterator<Item = Option<u8>> {
                    self.brains.iter().map(|brain| brain.running().map(|task| task as u8))
                }
            }
        }
    };
    ($($task:ident $index:literal),*) => {$(
        fn $task(&mut self, _: &mut Step<Blackboard>) -> Status {
            self.task::<$index>();
            Status::Running
        }
    )*};
}

workload!(every_tick, "standard.usl", standard);
workload!(timed, "staggered.usl", staggered);

pub fn uniform(agents: usize, random: &mut fastrand::Rng) -> Vec<Inputs> {
    (0..agents).map(|_| [0; 8].map(|_| random.f32())).collect()
}

pub fn standard(sizes: &[usize]) {
    header("standard");
    for &agents in sizes {
        let random = &mut fastrand::Rng::with_seed(1);
        let mut inputs = uniform(agents, random);
        let [mut all, mut each, mut grouped] = [0; 3].map(|_| every_tick::Crowd::new(agents));
        let [mut by_floor, mut by_plain] = [0; 2].map(|_| (vec![None; agents], World::default()));
        let (mut times, mut copy) = ([Best::NONE; 5], Vec::new());
        for _ in 0..frames(agents) {
            inputs.as_flattened_mut().iter_mut().for_each(|input| drift(input, random));
            // Every contender's inputs are written just before its turn, so all meet the same state of the caches.
            copy.clone_from(&inputs);
            times[0].time(agents, || floor::standard(&copy, &mut by_floor.0, &mut by_floor.1));
            all.sense(&inputs);
            times[1].time(agents, || all.tick_all());
            copy.clone_from(&inputs);
            let (running, world) = &mut by_plain;
            times[2]
                .time(agents, || copy.iter().zip(running).for_each(|(inputs, running)| plain(inputs, running, world)));
            each.sense(&inputs);
            times[3].time(agents, || each.tick_each());
            grouped.sense(&inputs);
            times[4].time(agents, || grouped.tick_grouped());
        }
        assert!(all.brains == grouped.brains && all.world == grouped.world);
        assert!(all.brains == each.brains && all.world == each.world);
        assert_same_picks(all.picks(), by_floor.0.into_iter());
        assert_same_picks(all.picks(), by_plain.0.into_iter());
        let by_hand = size_of::<Inputs>() + size_of::<Option<u8>>();
        let crowds = [("tick_all", times[1], every_tick::BYTES), ("tick_grouped", times[4], every_tick::BYTES)];
        rows(agents, &[("floor", times[0], by_hand), crowds[0], crowds[1]]);
        rows(agents, &[("plain", times[2], by_hand), ("tick", times[3], every_tick::BYTES)]);
    }
}

pub fn staggered(sizes: &[usize]) {
    header("staggered");
    for &agents in sizes {
        let random = &mut fastrand::Rng::with_seed(2);
        let mut inputs = uniform(agents, random);
        let [mut all, mut each] = [0; 2].map(|_| timed::Crowd::new(agents));
        let (mut by_hand, mut world) = (vec![Timed::default(); agents], World::default());
        all.sense(&inputs);
        for (agent, by_hand) in by_hand.iter_mut().enumerate() {
            for _ in 0..random.usize(1..=6) {
                all.brains[agent].tick(&mut all.blackboards[agent], &mut World::default(), DT);
                floor::staggered(&inputs[agent..=agent], std::slice::from_mut(by_hand), &mut world, MICROS);
            }
        }
        each.brains.clone_from(&all.brains);
        let (mut times, mut copy) = ([Best::NONE; 3], Vec::new());
        for _ in 0..frames(agents) {
            inputs.as_flattened_mut().iter_mut().for_each(|input| drift(input, random));
            copy.clone_from(&inputs);
            times[0].time(agents, || floor::staggered(&copy, &mut by_hand, &mut world, MICROS));
            all.sense(&inputs);
            times[1].time(agents, || all.tick_all());
            each.sense(&inputs);
            times[2].time(agents, || each.tick_each());
        }
        assert!(all.brains == each.brains && all.world == each.world);
        assert_same_picks(all.picks(), by_hand.iter().map(|agent| agent.running));
        let floor = ("floor", times[0], size_of::<Inputs>() + size_of::<Timed>());
        rows(agents, &[floor, ("tick_all", times[1], timed::BYTES), ("tick", times[2], timed::BYTES)]);
    }
}
