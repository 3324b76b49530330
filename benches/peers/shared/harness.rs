//! Times a library in a Bevy app on one thread, turn about with usgraph, and checks that both pick alike.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bevy::prelude::*;

use crate::measure::{Best, drift, header, rows};
use crate::{ours, plain, real};

#[derive(Clone, Copy, Debug)]
pub enum Workload {
    Standard,
    Real,
}

/// Calls a macro with the numbers of a workload's options, which follow on from one workload to the next.
macro_rules! with_options {
    ($workload:expr, $then:ident) => {
        match $workload {
            $crate::harness::Workload::Standard => $then!(0 1 2 3 4 5 6 7),
            $crate::harness::Workload::Real => {
                $then!(8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32)
            }
        }
    };
}

#[derive(Component, Default)]
pub struct Agent {
    inputs: plain::Inputs,
    threats: Vec<[f32; 2]>,
    /// The option whose task was called last.
    pub doing: Option<u8>,
}

#[derive(Resource, Default)]
pub struct Game(pub plain::World);

impl Agent {
    /// Option `O`, scored as fast as one agent's can be by hand, and within 0 to 1.
    pub fn score<const O: usize>(&self) -> f32 {
        if let Some(curves) = plain::OPTIONS.get(O) {
            let inputs = [0, 1, 3, 5].map(|offset| plain::clamp(self.inputs[(O + offset) % 8], 0.0, 1.0));
            return plain::score::<true>(curves, inputs);
        }
        real::score(O - 8, &self.inputs, &self.threats) * if self.doing == Some(O as u8) { 0.55 } else { 0.5 }
    }

    /// Whether no option of `real` beats the present one with its momentum.
    fn is_held(&self) -> bool {
        let raw = |option: u8| real::score(option.into(), &self.inputs, &self.threats);
        self.doing.is_some_and(|doing| (0..25).all(|option| raw(option) <= 1.1 * raw(doing - 8)))
    }

    /// Calls the option's task.
    pub fn act(&mut self, option: u8, game: &mut Game) {
        game.0.act(&mut self.doing.replace(option).map(|last| last % 8), option % 8);
    }
}

struct Counting;
static LIVE: AtomicUsize = AtomicUsize::new(0);

// SAFETY: it passes every call on to the system's allocator. The count needs no atomic addition on one thread.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE.store(LIVE.load(Relaxed).wrapping_add(layout.size()), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.store(LIVE.load(Relaxed).wrapping_sub(layout.size()), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub struct Library {
    pub name: &'static str,
    pub set_up: fn(&mut App, &[Entity], Workload),
}

pub fn compare(libraries: &[Library]) {
    // big-brain stops picking after 10 ms in a frame, so it cannot decide for many more agents.
    for (workload, agents) in [(Workload::Standard, 10_000), (Workload::Real, 2_000)] {
        header(&format!("{workload:?}, on other libraries"));
        libraries.iter().for_each(|library| run(library, workload, agents));
    }
}

fn run(library: &Library, workload: Workload, count: usize) {
    let (before, random) = (LIVE.load(Relaxed), &mut fastrand::Rng::with_seed(1));
    let (mut app, is_big_brain) = (App::new(), library.name == "big-brain");
    app.add_plugins(bevy::time::TimePlugin).init_resource::<Game>();
    let agents: Vec<Entity> = app.world_mut().spawn_batch((0..count).map(|_| Agent::default())).collect();
    (library.set_up)(&mut app, &agents, workload);
    (0..10).for_each(|_| app.update());
    let bytes = (LIVE.load(Relaxed) - before) / count;

    let (mut crowd, our_bytes) = match workload {
        Workload::Standard => ours::standard(count),
        Workload::Real => ours::real(count),
    };
    let mut inputs: Vec<plain::Inputs> = (0..count).map(|_| [0; 8].map(|_| random.f32())).collect();
    let (mut times, mut picks, mut last_was_whole) = ([Best::NONE; 2], Vec::new(), false);
    for frame in 0..240 {
        // Picks lag their inputs by a few frames, so the last frames hold still, and are not timed.
        let is_timed = frame < 230;
        if is_timed {
            inputs.as_flattened_mut().iter_mut().for_each(|input| drift(input, random));
        }
        for (&agent, &inputs) in agents.iter().zip(&inputs) {
            app.world_mut().get_mut::<Agent>(agent).expect("no agent is despawned").inputs = inputs;
        }
        let (start, mut theirs) = (std::time::Instant::now(), Best::NONE);
        theirs.time(count, || app.update());
        // A frame that big-brain cut short, and the one that takes up its rest, would flatter it.
        let whole = !is_big_brain || start.elapsed().as_millis() < 10;
        if is_timed && whole && last_was_whole {
            times[1].0 = times[1].0.min(theirs.0);
        }
        last_was_whole = whole;
        picks = crowd(&inputs, &mut times[0]);
    }
    assert!(times[1].0.is_finite(), "no frame of {} was within the limit on picking", library.name);

    let agents = agents.iter().filter_map(|&agent| app.world().get::<Agent>(agent));
    // big-brain's picks come late, and momentum then holds a different one.
    let is_held = |agent: &Agent| is_big_brain && matches!(workload, Workload::Real) && agent.is_held();
    let differs = |(agent, ours): &(&Agent, _)| agent.doing.map(|option| option % 8) != *ours && !is_held(agent);
    let different = agents.zip(picks).filter(differs).count();
    assert!(different <= count / 1000, "{different} agents of {} pick differently", library.name);
    rows(count, &[("tick_all", times[0], our_bytes), (library.name, times[1], bytes)]);
}
