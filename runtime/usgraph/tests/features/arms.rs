//! Arms and events, as a game meets them: compiled, saved, and reloaded.

use usgraph::{Status, Step, Vec3};

macro_rules! scout {
    () => {
        usgraph::usgraph! {
            graph scout
            blackboard { place: vec3 }
            event heard(keep: 1s) { at: vec3, sound: enum { step, shot } }
            task walk(to: vec3)
            task hum
            task duck
            root -> all { legs, hum }
            choice legs {
                evaluator look(on: heard, into: { place: at }) { when heard.sound == shot } -> walk(to: place) finally duck
            } -> wait(9s)
        }

        use scout::{Blackboard, Brain, Task, fields::heard::Sound};

        impl scout::Tasks for Vec<String> {
            fn walk(&mut self, _: &mut Step<Blackboard>, to: Vec3) -> Status {
                self.push(format!("walk {}", to.x));
                Status::Running
            }

            fn hum(&mut self, _: &mut Step<Blackboard>) -> Status {
                self.push("hum".into());
                Status::Running
            }

            fn duck(&mut self, _: &mut Step<Blackboard>) -> Status {
                self.push("duck".into());
                Status::Success
            }
        }

        /// `between` is given the brain before each tick.
        fn play(mut between: impl FnMut(&mut Brain)) {
            let (mut brain, mut blackboard) = (Brain::new(0), Blackboard::default());
            let mut tick = |brain: &mut Brain| {
                let mut log = Vec::new();
                between(brain);
                brain.tick(&mut blackboard, &mut log, 0.1);
                log.join(", ")
            };
            assert_eq!(tick(&mut brain), "hum");
            brain.send_heard(Vec3::new(3.0, 0.0, 0.0), Sound::Shot);
            brain.send_heard(Vec3::new(5.0, 0.0, 0.0), Sound::Step);
            assert_eq!(tick(&mut brain), "walk 3, hum");
            let (tasks, tickets): (Vec<_>, Vec<_>) = brain.all_running().unzip();
            assert_eq!(tasks, [Task::Walk, Task::Hum]);
            assert_eq!((brain.running(), brain.picked("legs")), (Some(Task::Walk), Some("look")));
            assert!(brain.finish(tickets[0], true));
            assert_eq!(tick(&mut brain), "duck, hum");
            assert_eq!(brain.all_running().collect::<Vec<_>>(), [(Task::Hum, tickets[1])]);
        }
    };
}

mod saved {
    use super::*;
    scout!();

    #[test]
    fn a_save_holds_events_and_every_arm() {
        play(|brain| {
            let loaded = serde_json::from_str(&serde_json::to_string(brain).unwrap()).unwrap();
            assert_eq!(*brain, loaded);
        });
    }
}

mod reloaded {
    use super::*;
    scout!();

    #[test]
    fn a_reloaded_graph_takes_the_game_s_events_by_their_fields_names() {
        let text = "graph scout
            blackboard { place: vec3 }
            event heard(keep: 2s) { sound: enum { step, shot }, at: vec3 }
            task hum task duck task walk(to: vec3)
            root -> all { legs, hum, wait(1s) }
            choice legs {
                evaluator look(on: heard, into: { place: at }) { when heard.sound == shot } -> walk(to: place) finally duck
            } -> wait(9s)";
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("scout.usl"), text).unwrap();
        scout::reloader().watch(folder.path().join("scout.usl"));
        assert_eq!((scout::reloader().problem(), scout::reloader().reloads()), (None, 1));
        play(|_| {});
    }
}

/// A game that panics in one of its calls.
macro_rules! shaky {
    ($module:ident: $($text:tt)*) => {
        mod $module {
            use super::*;
            usgraph::usgraph! { $($text)* }

            struct Game(usize, Vec<String>);

            impl Game {
                fn note(&mut self, what: &str, step: &Step<shaky::Blackboard>, status: Status) -> Status {
                    self.1.push(format!("{what} {} {}", step.ticket.to_bits(), step.first));
                    assert_ne!(self.1.len(), self.0, "the game's own fault");
                    status
                }
            }

            impl shaky::Tasks for Game {
                fn walk(&mut self, step: &mut Step<shaky::Blackboard>) -> Status {
                    self.note("walk", step, Status::Running)
                }

                fn hum(&mut self, step: &mut Step<shaky::Blackboard>) -> Status {
                    self.note("hum", step, if step.first { Status::Running } else { Status::Success })
                }

                fn duck(&mut self, step: &mut Step<shaky::Blackboard>) -> Status {
                    self.note("duck", step, Status::Success)
                }

                fn abort(&mut self, step: &mut Step<shaky::Blackboard>, _: shaky::Task) {
                    self.note("abort", step, Status::Success);
                }
            }

            pub fn log(fault: usize) -> Vec<String> {
                let (mut brain, mut game) = (shaky::Brain::new(0), Game(fault, Vec::new()));
                for _ in 0..12 {
                    let tick = || brain.tick(&mut Default::default(), &mut game, 0.1);
                    _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(tick));
                }
                game.1
            }
        }
    };
}

shaky!(compiled: graph shaky task walk task hum task duck
    root -> { race { within(300ms) { walk finally duck }, loop { hum finally duck } } finally duck });
shaky!(interpreted: graph shaky task walk task hum task duck root -> walk -> hum -> duck);

#[test]
fn a_panic_at_any_call_ends_no_task_twice_whether_compiled_or_reloaded() {
    let text = "graph shaky task walk task hum task duck
        root -> { race { within(300ms) { walk finally duck }, loop { hum finally duck } } finally duck }";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("shaky.usl"), text).unwrap();
    interpreted::shaky::reloader().watch(folder.path().join("shaky.usl"));
    for fault in 0..20 {
        let log = compiled::log(fault);
        assert_eq!(log, interpreted::log(fault), "{fault}");
        let aborts: Vec<_> = log.iter().filter(|line| line.starts_with("abort")).collect();
        assert!(aborts.len() > 1 && aborts.iter().collect::<std::collections::BTreeSet<_>>().len() == aborts.len());
    }
}
