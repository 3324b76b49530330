//! Three guards and an intruder: a game just large enough to try the debugger on. The browser tests play it.
//!
//! `guards trace FILE` traces a minute. `guards stream PORT GRAPH` plays until its input is closed, streams its
//! recording, and reloads GRAPH when it changes.

use std::time::Duration;

use usgraph::{Status, Step, record, trace};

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
    let mut brains = [0, 1, 2].map(guard::Brain::new);
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [mode, file] if mode == "trace" => {
            let recorder = trace::Recorder::file(file)?;
            brains.iter_mut().zip(NAMES).for_each(|(brain, name)| brain.trace(&recorder, name));
            play(600, |blackboards, castle| guard::tick_all(&mut brains, blackboards, castle, DT));
            Ok(recorder.check()?)
        }
        [mode, port, graph] if mode == "stream" => {
            guard::reloader().watch(graph);
            let recorder = record::Recorder::stream(port.parse()?)?;
            let mut tapes = [0, 1, 2].map(|agent| recorder.tape(agent, NAMES[agent]));
            println!("{}", recorder.port().unwrap_or_default());
            std::thread::spawn(|| {
                std::io::stdin().lines().count();
                std::process::exit(0)
            });
            play(u32::MAX, |blackboards, castle| {
                record::tick_all(&mut tapes, &mut brains, blackboards, castle, DT);
                std::thread::sleep(Duration::from_millis(100));
            });
            Ok(())
        }
        _ => Err("usage: guards trace FILE, or guards stream PORT GRAPH".into()),
    }
}

fn play(ticks: u32, mut think: impl FnMut(&mut [guard::Blackboard], &mut Castle)) {
    let (mut castle, mut blackboards) = (Castle([0.0; 3]), [guard::Blackboard::default(); 3]);
    for tick in 0..ticks {
        for (agent, blackboard) in blackboards.iter_mut().enumerate() {
            // The intruder passes each guard once a minute: the first at 25 s, and the others 10 s apart.
            let late = (tick % 600) as f32 * DT - (25.0 + 10.0 * agent as f32);
            blackboard.distance = (3.0 * late.abs()).min(40.0);
        }
        think(&mut blackboards, &mut castle);
    }
}
