//! The `targets` workload: one evaluator over 32 records an agent.

use turret::targets::Threats;
use turret::{Blackboard, Brain, Task};
use usgraph::{Entity, Status, Step};

use crate::floor;
use crate::measure::{Best, assert_same_picks, drift, frames, header, rows};

usgraph::usgraph!("targets.usl");

pub const RECORDS: usize = 32;

/// The game.
pub struct Range<'a> {
    pub records: &'a [[Threats; RECORDS]],
    pub sliced: bool,
    pub hits: u64,
    pub aborts: u64,
}

impl Range<'_> {
    #[inline(never)]
    pub fn attack(&mut self, victim: Option<Entity>) {
        self.hits += victim.map_or(0, Entity::id);
    }
}

impl turret::Tasks for Range<'_> {
    fn attack(&mut self, _: &mut Step<Blackboard>, victim: Option<Entity>) -> Status {
        Range::attack(self, victim);
        Status::Running
    }

    fn abort(&mut self, _: &mut Step<Blackboard>, _: Task) {
        self.aborts += 1;
    }
}

impl turret::Senses for Range<'_> {
    fn threats(&self, agent: usize, _: &Blackboard, visit: impl FnMut(Threats)) {
        // A slice of unknown length, as a game's lists are.
        std::hint::black_box(self.records[agent].as_slice()).iter().copied().for_each(visit);
    }

    fn threats_slice(&self, agent: usize, _: &Blackboard) -> Option<&[Threats]> {
        self.sliced.then(|| std::hint::black_box(self.records[agent].as_slice()))
    }
}

/// The game of `targets.cpp`, which has one crowd for each way to give a list.
#[repr(C)]
struct Cpp {
    sense: unsafe extern "C" fn(*const [f32; 4], usize),
    /// Gives the frame's `hits`.
    tick: extern "C" fn(bool) -> u64,
}

unsafe extern "C" {
    safe static targets_gcc: Cpp;
    safe static targets_clang: Cpp;
}

pub fn run(sizes: &[usize]) {
    header("targets");
    for &agents in sizes {
        let random = &mut fastrand::Rng::with_seed(3);
        let mut record = |id: usize| {
            let [a, b, c, d] = [0; 4].map(|_| random.f32());
            Threats { id: Entity::new(id as u64), a, b, c, d }
        };
        let mut records: Vec<[Threats; RECORDS]> = (0..agents).map(|_| std::array::from_fn(&mut record)).collect();
        let mut crowds = [0; 2].map(|_| (vec![Brain::new(0); agents], vec![Blackboard::default(); agents]));
        let (mut victims, mut times, mut hits) = (vec![None; agents], [Best::NONE; 7], [0; 7]);
        for frame in 0..(frames(agents) / 4).max(6) {
            for record in records.as_flattened_mut() {
                [&mut record.a, &mut record.b, &mut record.c, &mut record.d]
                    .into_iter()
                    .for_each(|it| drift(it, random));
            }
            // All read the same records, so they take turns at going first.
            for contender in (frame..frame + 3).map(|turn| turn % 3) {
                let mut range = Range { records: &records, sliced: contender == 1, hits: 0, aborts: 0 };
                times[contender].time(agents, || match contender.checked_sub(1).map(|crowd| &mut crowds[crowd]) {
                    None => floor::targets(&mut range, &mut victims),
                    Some((brains, blackboards)) => turret::tick_all(brains, blackboards, &mut range, 0.01),
                });
                hits[contender] = range.hits;
            }
            let values: Vec<[f32; 4]> = records.as_flattened().iter().map(|it| [it.a, it.b, it.c, it.d]).collect();
            for (cpp, first) in [(&targets_gcc, 3), (&targets_clang, 5)] {
                // SAFETY: there are that many agents' records.
                unsafe { (cpp.sense)(values.as_ptr(), agents) };
                for way in [frame % 2, 1 - frame % 2] {
                    times[first + way].time(agents, || hits[first + way] = (cpp.tick)(way == 0));
                }
            }
            assert!(hits[1..].iter().all(|&sum| sum == hits[1]), "Rust and C++ pick alike");
        }
        assert!(crowds[0] == crowds[1]);
        assert_same_picks(crowds[0].1.iter().map(|blackboard| blackboard.victim), victims.into_iter());
        let bytes = size_of::<Brain>() + size_of::<Blackboard>();
        let names = ["floor", "slice", "visited", "GCC, slice", "GCC, visited", "Clang, slice", "Clang, visited"];
        rows(agents, &[0, 1, 2, 3, 4, 5, 6].map(|row| (names[row], times[row], if row == 0 { 8 } else { bytes })));
    }
}
