//! What recording costs the virtual mine's bots, in time and in bytes. It leaves the recording at the path that it is
//! given, for timing the tools.

#[allow(dead_code)]
#[path = "../../../examples/virtual-mine/src/crowd.rs"]
mod crowd;
#[allow(dead_code, unused_imports)]
#[path = "../../../examples/virtual-mine/src/mine/mod.rs"]
mod mine;

use std::time::{Duration, Instant};

use usgraph::record::{self, Recorder, Tape};

use crate::crowd::Crowd;
use crate::mine::{CREW, Mine, TICK};

usgraph::usgraph!("../../examples/virtual-mine/ai/miner.usl");

/// As many ticks as 100 agents make in ten minutes, at ten a second.
const BOTS: usize = 400;
const TICKS: usize = 1500;
const RUNS: usize = 7;
const WAYS: [&str; 5] =
    ["tick", "tick_all", "record::tick_all, to a ring", "record::tick_all, to a file", "Tape::tick, to a ring"];

/// The time of each tick of a shift that has a fire, tasks included.
fn shift(mut tick: impl FnMut(&mut Crowd)) -> Vec<Duration> {
    let mut crowd = Crowd::new((0..BOTS / CREW).map(|seed| Mine::new(seed as u64, 1020..1380, CREW)).collect());
    let timed = |_| {
        crowd.sense();
        let start = Instant::now();
        tick(&mut crowd);
        start.elapsed()
    };
    (0..TICKS).map(timed).collect()
}

fn alone(Crowd { world, brains, blackboards }: &mut Crowd) {
    for (agent, (brain, blackboard)) in brains.iter_mut().zip(blackboards).enumerate() {
        brain.tick_as(agent, blackboard, world, TICK);
    }
}

fn recorded(recorder: Recorder, together: bool) -> Vec<Duration> {
    let mut tapes: Vec<Tape<miner::Brain>> = (0..BOTS).map(|bot| recorder.tape(bot, format!("bot {bot}"))).collect();
    shift(|Crowd { world, brains, blackboards }| {
        if together {
            return record::tick_all(&mut tapes, brains, blackboards, world, TICK);
        }
        for ((tape, brain), blackboard) in tapes.iter_mut().zip(brains).zip(blackboards) {
            tape.tick(brain, blackboard, world, TICK);
        }
    })
}

fn main() -> std::io::Result<()> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "target/mine.recording".into());
    let mut least = [[Duration::MAX; TICKS]; WAYS.len()];
    for _ in 0..RUNS {
        let [ring, other] = [(); 2].map(|()| Recorder::ring(4 << 20));
        let file = Recorder::file(&path)?;
        let runs =
            [shift(alone), shift(Crowd::tick), recorded(ring, true), recorded(file, true), recorded(other, false)];
        for (least, run) in least.iter_mut().zip(runs) {
            least.iter_mut().zip(run).for_each(|(least, time)| *least = time.min(*least));
        }
    }
    let nanos = least.map(|times| times.iter().sum::<Duration>().as_nanos() as f64 / (BOTS * TICKS) as f64);
    for (way, time) in WAYS.into_iter().zip(nanos) {
        println!("{way:30} {time:6.1} ns a tick, {:.2} times `tick`", time / nanos[0]);
    }
    println!("{:.1} bytes a tick, in {path}", std::fs::metadata(&path)?.len() as f64 / (BOTS * TICKS) as f64);
    Ok(())
}
