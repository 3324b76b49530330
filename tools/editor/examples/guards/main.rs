//! Three guards and an intruder: a game just large enough to try the debugger on. The browser tests play it.
//!
//! `guards trace FILE` records a minute. `guards stream PORT GRAPH` plays until its input is closed, streams its
//! trace, and reloads GRAPH when it changes.

use std::time::Duration;

use usgraph::trace::Recorder;
use usgraph::{Status, Step};

usgraph::usgraph!("examples/guards/guard.usl");

const DT: f32 = 0.1;
const NAMES: [&str; 3] = ["Gate", "North wall", "Tower"];

/// How long each guard has been at the running task.
struct Castle([f32; 3]);

type Call<'a, 'b> = &'a mut Step<'b, guard::Blackboard>;

impl Castle {
    fn work(&mut self, step: Call, seconds: f32, effort: f32) -> Status {
        let spent = &mut self.0[step.agent];
        *spent = if step.first { 0.0 } else { *spent + step.dt };
        step.blackboard.fatigue = (step.blackboard.fatigue + effort * step.dt).clamp(0.0, 1.0);
        if *spent < seconds { Status::Running } else { Status::Success }
    }
}

impl guard::Tasks for Castle {
    fn patrol(&mut self, step: Call) -> Status {
        self.work(step, 4.0, 0.04)
    }

    fn rest(&mut self, step: Call) -> Status {
        self.work(step, 5.0, -0.15)
    }

    fn ring_bell(&mut self, step: Call) -> Status {
        self.work(step, 2.0, 0.0)
    }

    fn chase(&mut self, step: Call, speed: f32) -> Status {
        self.work(step, 3.0, 0.03 * speed)
    }

    fn hide(&mut self, step: Call) -> Status {
        self.work(step, 3.0, 0.0)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let (recorder, ticks, pause) = match &args[..] {
        [mode, file] if mode == "trace" => (Recorder::file(file)?, 600, 0),
        [mode, port, graph] if mode == "stream" => {
            guard::reloader().watch(graph);
            let recorder = Recorder::stream(port.parse()?)?;
            println!("{}", recorder.port().unwrap_or_default());
            std::thread::spawn(|| {
                std::io::stdin().lines().count();
                std::process::exit(0)
            });
            (recorder, u32::MAX, 100)
        }
        _ => return Err("usage: guards trace FILE, or guards stream PORT GRAPH".into()),
    };
    let mut castle = Castle([0.0; 3]);
    let mut guards = [0, 1, 2].map(|seed| (guard::Brain::new(seed), guard::Blackboard::default()));
    for ((brain, _), name) in guards.iter_mut().zip(NAMES) {
        brain.trace(&recorder, name);
    }
    for tick in 0..ticks {
        for (agent, (brain, blackboard)) in guards.iter_mut().enumerate() {
            // The intruder passes each guard once a minute: the first at 25 s, and the others 10 s apart.
            let late = (tick % 600) as f32 * DT - (25.0 + 10.0 * agent as f32);
            blackboard.distance = (3.0 * late.abs()).min(40.0);
            brain.tick_as(agent, blackboard, &mut castle, DT);
        }
        std::thread::sleep(Duration::from_millis(pause));
    }
    Ok(recorder.check()?)
}
