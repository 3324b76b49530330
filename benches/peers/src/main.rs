//! The `standard` workload on other libraries, at 10,000 agents on one thread.

#[allow(dead_code)]
#[path = "../../graphs/src/measure.rs"]
mod measure;
#[allow(dead_code)]
#[path = "../../graphs/src/plain.rs"]
mod plain;

mod big_brain;
mod observed;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use bevy::ecs::schedule::{ExecutorKind, Schedules};
use bevy::prelude::*;

use crate::measure::{Best, drift, header, rows};

/// big-brain stops picking after this long in a frame, so it cannot decide for many more agents.
const PICKING_LIMIT: Duration = Duration::from_millis(10);
const AGENTS: usize = 10_000;

#[derive(Component)]
pub struct Inputs(plain::Inputs);

/// The task that was called last.
#[derive(Component, Default)]
pub struct Doing(Option<u8>);

#[derive(Resource, Default)]
pub struct Game(plain::World);

/// Option `O`, scored as fast as one agent's can be by hand.
pub fn score<const O: usize>(Inputs(inputs): &Inputs) -> f32 {
    plain::score::<true>(
        &plain::OPTIONS[O],
        [0, 1, 3, 5].map(|offset| plain::clamp(inputs[(O + offset) % 8], 0.0, 1.0)),
    )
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

fn run(name: &'static str, set_up: fn(&mut App, &[Entity])) -> (&'static str, Best, usize) {
    let (before, random) = (LIVE.load(Relaxed), &mut fastrand::Rng::with_seed(1));
    let mut app = App::new();
    app.add_plugins(bevy::time::TimePlugin).init_resource::<Game>();
    let agent = |_| (Inputs([0; 8].map(|_| random.f32())), Doing::default());
    let agents: Vec<Entity> = app.world_mut().spawn_batch((0..AGENTS).map(agent)).collect();
    set_up(&mut app, &agents);
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor_kind(ExecutorKind::SingleThreaded);
    }
    (0..10).for_each(|_| app.update());
    let bytes = (LIVE.load(Relaxed) - before) / AGENTS;

    let (mut best, mut inputs) = (Best::NONE, app.world_mut().query::<&mut Inputs>());
    let mut last_was_whole = false;
    for _ in 0..200 {
        for mut inputs in inputs.iter_mut(app.world_mut()) {
            inputs.0.iter_mut().for_each(|input| drift(input, random));
        }
        let (start, mut frame) = (Instant::now(), Best::NONE);
        frame.time(AGENTS, || app.update());
        // A frame that was cut short, and the one that takes up its rest, would flatter the library.
        let whole = start.elapsed() < PICKING_LIMIT;
        if whole && last_was_whole {
            best.0 = best.0.min(frame.0);
        }
        last_was_whole = whole;
    }
    assert!(best.0.is_finite(), "no frame of {name} was within the limit on picking");

    // Picks lag their inputs by a few frames.
    (0..10).for_each(|_| app.update());
    let mut agents = app.world_mut().query::<(&Inputs, &Doing)>();
    let expected = |inputs: &Inputs| Some(plain::pick::<true>(|i| inputs.0[i]) as u8);
    let wrong = agents.iter(app.world()).filter(|(inputs, doing)| doing.0 != expected(inputs)).count();
    assert_eq!(wrong, 0, "{name} picks differently");
    (name, best, bytes)
}

fn main() {
    header("standard, on other libraries");
    rows(AGENTS, &[run("big-brain", big_brain::set_up), run("bevy_observed_utility", observed::set_up)]);
}
