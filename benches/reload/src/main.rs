//! `tick_all` on the `standard` workload: without the `reload` feature's code, with it, and after a reload. Then the
//! time from saving a file to the tick that takes it up.

#[allow(dead_code)]
#[path = "../../graphs/src/measure.rs"]
mod measure;
#[allow(dead_code)]
#[path = "../../graphs/src/plain.rs"]
mod plain;

use std::time::{Duration, Instant};

use usgraph::{Status, Step};

use crate::measure::{Best, drift, frames, header, rows};
use crate::plain::{Inputs, World};

const TEXT: &str = include_str!("../../graphs/standard.usl");

/// A copy of the graph, and its game.
macro_rules! contender {
    ($module:ident, $graph:item) => {
        contender!($module, $graph t0 0 t1 1 t2 2 t3 3 t4 4 t5 5 t6 6 t7 7);
    };
    ($module:ident, $graph:item $($task:ident $index:literal)*) => {
        mod $module {
            use super::*;
            pub use standard::*;

            $graph

            impl Tasks for World {
                $(fn $task(&mut self, _: &mut Step<Blackboard>) -> Status {
                    self.task::<$index>();
                    Status::Running
                })*

                fn abort(&mut self, _: &mut Step<Blackboard>, _: Task) {
                    self.aborts += 1;
                }
            }

            pub const BYTES: usize = size_of::<Brain>() + size_of::<Blackboard>();

            /// Gives a function that times one frame.
            pub fn crowd(agents: usize) -> impl FnMut(&[Inputs], &mut World, &mut Best) {
                let (mut brains, mut blackboards) = (vec![Brain::new(0); agents], Vec::new());
                move |inputs, world, best| {
                    let board = |&[i0, i1, i2, i3, i4, i5, i6, i7]: &Inputs| Blackboard { i0, i1, i2, i3, i4, i5, i6, i7 };
                    blackboards.clear();
                    blackboards.extend(inputs.iter().map(board));
                    best.time(agents, || tick_all(&mut brains, &mut blackboards, world, 1.0 / 60.0));
                }
            }
        }
    };
}

// The build script takes reloading out of this code.
contender!(plainly, include!(concat!(env!("OUT_DIR"), "/standard.rs")););
contender!(compiled, usgraph::usgraph!("../graphs/standard.usl"););
contender!(reloaded, usgraph::usgraph!("../graphs/standard.usl"););

fn main() -> std::io::Result<()> {
    let file = std::env::current_exe()?.with_file_name("standard.usl");
    let save = |edit: u32| std::fs::write(&file, format!("{TEXT}// Edit {edit}.\n"));
    save(0)?;
    reloaded::reloader().watch(&file);
    assert_eq!([compiled::reloader().reloads(), reloaded::reloader().reloads()], [0, 1]);

    header("standard, under the reload feature");
    for agents in [10_000, 100_000] {
        let random = &mut fastrand::Rng::with_seed(1);
        let mut inputs: Vec<Inputs> = (0..agents).map(|_| [0; 8].map(|_| random.f32())).collect();
        let (mut without, mut before, mut after) =
            (plainly::crowd(agents), compiled::crowd(agents), reloaded::crowd(agents));
        let (mut times, mut worlds) = ([Best::NONE; 3], [0; 3].map(|_| World::default()));
        for _ in 0..frames(agents) {
            inputs.as_flattened_mut().iter_mut().for_each(|input| drift(input, random));
            without(&inputs, &mut worlds[0], &mut times[0]);
            before(&inputs, &mut worlds[1], &mut times[1]);
            after(&inputs, &mut worlds[2], &mut times[2]);
        }
        assert!(worlds[0] == worlds[1] && worlds[1] == worlds[2]);
        let usual = ("without the feature", times[0], plainly::BYTES);
        rows(
            agents,
            &[usual, ("before a reload", times[1], compiled::BYTES), ("after a reload", times[2], reloaded::BYTES)],
        );
    }

    let (mut frame, mut slowest, mut unused) = (reloaded::crowd(1000), Duration::ZERO, Best::NONE);
    for edit in 1..=10 {
        save(edit)?;
        let saved = Instant::now();
        while reloaded::reloader().reloads() <= edit {
            std::thread::sleep(Duration::from_secs(1) / 60);
            frame(&[[0.5; 8]; 1000], &mut World::default(), &mut unused);
        }
        slowest = slowest.max(saved.elapsed());
    }
    println!("\nThe slowest of 10 edits took {} ms to reach 1,000 agents at 60 Hz.", slowest.as_millis());
    Ok(())
}
