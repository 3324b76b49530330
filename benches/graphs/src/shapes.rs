//! Graphs that differ from `standard` as real ones do, in Rust and in C++. `build.rs` derives and compiles them.

use std::hint::black_box;

use usgraph::{Entity, Status, Step};

use crate::floor;
use crate::measure::{Best, drift, frames};
use crate::options::{DT, uniform};
use crate::plain::{Inputs, World};

#[repr(C)]
struct Threat {
    near: f32,
    weak: f32,
}

/// Every agent's list, end to end.
struct Lists {
    starts: Vec<u32>,
    threats: Vec<Threat>,
}

impl Lists {
    fn new(agents: usize, longest: u32, random: &mut fastrand::Rng) -> Self {
        let mut starts = vec![0];
        (0..agents).for_each(|agent| starts.push(starts[agent] + random.u32(..=longest)));
        Self {
            threats: (0..starts[agents]).map(|_| Threat { near: random.f32(), weak: random.f32() }).collect(),
            starts,
        }
    }
}

struct Game<'a> {
    world: &'a mut World,
    starts: &'a [u32],
    threats: &'a [Threat],
}

/// A crowd. It takes a frame's inputs, and then times its tick.
type Contender = Box<dyn FnMut(&[Inputs], Game, &mut Best)>;

type Maker = fn(usize) -> Contender;

/// Which graph of the family an agent runs.
fn graph_of(agent: u64) -> u8 {
    fastrand::Rng::with_seed(agent).u8(..3)
}

macro_rules! graphs {
    ($($graph:ident $tick:ident $new:expr),*) => {
        $(
            include!(concat!(env!("OUT_DIR"), "/rust/", stringify!($graph), ".rs"));

            impl $graph::Tasks for Game<'_> {
                graphs!(@tasks $graph t0 0 t1 1 t2 2 t3 3 t4 4 t5 5 t6 6 t7 7);
                graphs!(@tasks $graph u0 0 u1 1 u2 2 u3 3 u4 4 u5 5 u6 6 u7 7);

                fn abort(&mut self, _: &mut Step<$graph::Blackboard>, _: $graph::Task) {
                    self.world.aborts += 1;
                }
            }

            impl $graph::Senses for Game<'_> {
                fn heard(&self, _: usize, _: &$graph::Blackboard) -> f32 {
                    black_box(1.0)
                }

                fn threats(&self, agent: usize, _: &$graph::Blackboard, mut visit: impl FnMut($graph::targets::Threats)) {
                    for at in self.starts[agent]..self.starts[agent + 1] {
                        let Threat { near, weak } = self.threats[at as usize];
                        visit($graph::targets::Threats { id: Entity::new(at.into()), near, weak });
                    }
                }
            }
        )*

        /// Each graph's name, its bytes an agent, and what makes a crowd of it.
        const RUST: [(&str, usize, Maker); 9] = [$(
            (stringify!($graph), size_of::<$graph::Brain>() + size_of::<$graph::Blackboard>(), |agents| {
                let (mut brains, mut boards): (Vec<_>, _) = ((0..agents as u64).map($new).collect(), Vec::new());
                Box::new(move |inputs, mut game, best| {
                    boards.clear();
                    boards.extend(inputs.iter().map(|&[i0, i1, i2, i3, i4, i5, i6, i7]| $graph::Blackboard { i0, i1, i2, i3, i4, i5, i6, i7 }));
                    best.time(agents, || $graph::$tick(&mut brains, &mut boards, &mut game, DT));
                })
            }),
        )*];
    };
    (@tasks $graph:ident $($task:ident $index:literal)*) => {$(
        fn $task(&mut self, _: &mut Step<$graph::Blackboard>) -> Status {
            self.world.task::<$index>();
            Status::Running
        }
    )*};
}

graphs!(
    standard tick_all standard::Brain::new,
    sensed tick_all sensed::Brain::new,
    listed tick_all listed::Brain::new,
    weighted tick_all weighted::Brain::new,
    mixed tick_all mixed::Brain::new,
    real tick_all real::Brain::new,
    arms tick_all arms::Brain::new,
    kin tick_all |agent| kin::Brain::new(kin::Graph::ALL[usize::from(graph_of(agent))], agent),
    grouped tick_grouped grouped::Brain::new
);

#[repr(C)]
struct CppGame(*mut World, *const u32, *const Threat);

#[repr(C)]
struct CppWorkload {
    brain_size: usize,
    start: unsafe extern "C" fn(*mut u64, usize, *const u8),
    tick_all: unsafe extern "C" fn(*mut u64, *mut Inputs, usize, &CppGame, f32),
}

unsafe extern "C" {
    safe static workloads_gcc: [CppWorkload; RUST.len()];
    safe static workloads_clang: [CppWorkload; RUST.len()];
}

fn cpp(workload: &'static CppWorkload, agents: usize) -> Contender {
    let (mut brains, mut boards) = (vec![0_u64; (workload.brain_size * agents).div_ceil(8)], Vec::new());
    let graphs: Vec<u8> = (0..agents as u64).map(graph_of).collect();
    // SAFETY: there is aligned room, and a graph, for that many brains.
    unsafe { (workload.start)(brains.as_mut_ptr(), agents, graphs.as_ptr()) };
    Box::new(move |inputs, game, best| {
        inputs.clone_into(&mut boards);
        let game = CppGame(game.world, game.starts.as_ptr(), game.threats.as_ptr());
        // SAFETY: a blackboard is eight floats, and there is one and a list for each brain.
        best.time(agents, || unsafe {
            (workload.tick_all)(brains.as_mut_ptr(), boards.as_mut_ptr(), agents, &game, DT)
        });
    })
}

/// Each row's graph, its longest list, and the row that it is compared with; none for the floor.
const ROWS: [(usize, u32, Option<usize>); 11] = [
    (0, 0, None),
    (1, 0, Some(0)),
    (2, 0, Some(0)),
    (2, 8, Some(0)),
    (3, 0, Some(0)),
    (4, 0, Some(0)),
    (5, 0, Some(5)),
    (5, 8, Some(5)),
    (6, 0, Some(0)),
    (7, 0, Some(0)),
    (8, 0, None),
];

pub fn run(sizes: &[usize]) {
    for &agents in sizes {
        let random = &mut fastrand::Rng::with_seed(4);
        let mut inputs = uniform(agents, random);
        let mut rows = ROWS.map(|(graph, longest, _)| {
            let crowds =
                [RUST[graph].2(agents), cpp(&workloads_gcc[graph], agents), cpp(&workloads_clang[graph], agents)];
            (Lists::new(agents, longest, random), crowds.map(|crowd| (crowd, World::default(), Best::NONE)))
        });
        let (mut by_floor, mut copy, mut floor_time) = ((vec![None; agents], World::default()), Vec::new(), Best::NONE);
        for _ in 0..frames(agents) {
            inputs.as_flattened_mut().iter_mut().for_each(|input| drift(input, random));
            copy.clone_from(&inputs);
            floor_time.time(agents, || floor::standard(&copy, &mut by_floor.0, &mut by_floor.1));
            for (Lists { starts, threats }, crowds) in &mut rows {
                crowds
                    .iter_mut()
                    .for_each(|(crowd, world, best)| crowd(&inputs, Game { world, starts, threats }, best));
            }
        }

        println!("\nshapes, {agents} agents; the floor takes {:.1} ns", floor_time.0);
        println!(
            "{:<22}{:>6}{:>18}{:>8}{:>7}{:>8}{:>7}{:>7}",
            "workload", "Rust", "ratio", "GCC", "ratio", "Clang", "ratio", "bytes"
        );
        for ((graph, longest, base), (_, crowds)) in ROWS.into_iter().zip(&rows) {
            assert!(crowds.iter().all(|(_, world, _)| *world == crowds[0].1), "Rust and C++ call the same tasks");
            let [rust, gcc, clang] = crowds.each_ref().map(|(.., best)| best.0);
            let (of, base) = base.map_or(("floor", floor_time.0), |row| (RUST[ROWS[row].0].0, rows[row].1[0].2.0));
            let name = format!(
                "{}{}",
                RUST[graph].0,
                if longest > 0 { format!(", 0-{longest} records") } else { String::new() }
            );
            let (ratio, bytes) = (format!("{:.2} of {of}", rust / base), RUST[graph].1);
            println!(
                "{name:<22}{rust:>6.1}{ratio:>18}{gcc:>8.1}{:>7.2}{clang:>8.1}{:>7.2}{bytes:>7}",
                gcc / rust,
                clang / rust
            );
        }
        // Two thirds of the family have the shape of `standard`, and one that of `weighted`.
        let [standard, weighted, kin] = [0, 4, 9].map(|row| rows[row].1.each_ref().map(|(.., best)| best.0));
        let ratios = [0, 1, 2].map(|by| kin[by] / ((2.0 * standard[by] + weighted[by]) / 3.0));
        println!("kin beside sorted crowds, in Rust, GCC and Clang: {ratios:.2?}");
    }
}
