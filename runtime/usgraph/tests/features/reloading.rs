//! Edits reach a running game; bad ones leave it running and say why.

use std::fs;
use std::time::{Duration, Instant};

use crate::game::{World, assert_as_usual, compile_game, reordered};

mod unchanged {
    use super::*;
    compile_game!();

    #[test]
    fn edits_that_change_no_meaning_change_nothing_that_the_game_can_see() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("everything.usl");
        let texts = reordered();
        assert_as_usual(&play(|tick, brains, _| {
            if tick % 10 == 5 {
                fs::write(&file, &texts[tick / 10 % 4]).unwrap();
                everything::reloader().watch(&file);
                assert_eq!(everything::reloader().problem(), None);
            } else if tick % 10 == 8 {
                brains[1] = Brain::load(&brains[1].save()).unwrap().0;
            }
        }));
        assert_eq!(everything::reloader().reloads(), 20);
    }
}

/// A graph whose tasks keep running, in a game that reads it from a scratch folder.
macro_rules! miner {
    () => {
        usgraph::usgraph! {
            graph miner
            blackboard { gas: float = 0.4, busy: bool, shift: enum { day, night } }
            task drill
            task flee(speed: float)
            root -> set(busy: gas > 0 && shift == day) -> drill -> flee(speed: 1)
        }

        struct Mine {
            folder: tempfile::TempDir,
            brain: miner::Brain,
            blackboard: miner::Blackboard,
        }

        impl miner::Tasks for Vec<String> {
            fn drill(&mut self, step: &mut usgraph::Step<miner::Blackboard>) -> usgraph::Status {
                self.push(if step.first { "start drill" } else { "drill" }.into());
                usgraph::Status::Running
            }

            fn flee(&mut self, step: &mut usgraph::Step<miner::Blackboard>, speed: f32) -> usgraph::Status {
                self.push(format!("{}flee {speed}", if step.first { "start " } else { "" }));
                usgraph::Status::Running
            }

            fn abort(&mut self, _: &mut usgraph::Step<miner::Blackboard>, task: miner::Task) {
                self.push(format!("abort {}", task.name()));
            }
        }

        impl Mine {
            fn new(text: &str) -> Self {
                let mine = Self {
                    folder: tempfile::tempdir().unwrap(),
                    brain: miner::Brain::new(0),
                    blackboard: Default::default(),
                };
                mine.write("miner.usl", text);
                miner::reloader().watch(mine.folder.path().join("miner.usl"));
                mine
            }

            fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
                fs::write(self.folder.path().join(name), contents).unwrap();
            }

            fn tick(&mut self) -> String {
                let mut log = Vec::new();
                self.brain.tick(&mut self.blackboard, &mut log, 0.1);
                log.join(", ")
            }

            #[allow(dead_code)]
            fn edit(&mut self, from: &str, to: &str) -> String {
                self.write("miner.usl", MINER.replace(from, to));
                miner::reloader().reload();
                self.tick()
            }
        }
    };
}

const MINER: &str = "graph miner
    blackboard { gas: float, busy: bool, shift: enum { day, night } }
    task drill
    task flee(speed: float)
    root -> plan
    choice plan(rethink: 0s) {
        evaluator work(weight: 0.5) {} -> set(busy: true) -> drill finally set(busy: false)
        evaluator escape { gas: rising } -> flee(speed: 2)
    }";

mod edits {
    use super::*;
    miner!();

    #[test]
    fn agents_keep_their_place_where_it_still_exists() {
        let mut mine = Mine::new(MINER);
        assert_eq!(mine.tick(), "start drill");
        let rollback = mine.brain;
        assert_eq!(mine.edit("rethink: 0s", "rethink: 1s, momentum: 0.5"), "drill");
        assert_eq!(mine.edit("-> plan", "-> do plan -> wait(1s)"), "abort drill, start drill");
        assert_eq!(mine.edit("-> drill finally set(busy: false)", "-> flee(speed: 1)"), "abort drill, start flee 1");
        assert_eq!(mine.edit("rising", "linear(offset: 0.2)"), "abort flee, start flee 2");
        assert_eq!(mine.edit("rising } -> flee(speed: 2", "falling } -> flee(speed: 3"), "flee 3");

        // The clean-up of the old graph runs, though the new one has none.
        (mine.brain, mine.blackboard.busy) = (rollback, true);
        assert_eq!(mine.edit("evaluator work", "//"), "abort drill, start flee 2");
        assert_eq!((mine.blackboard.busy, mine.blackboard.gas), (false, 0.4));
    }
}

mod many {
    use super::*;
    miner!();

    #[test]
    fn old_versions_are_freed_and_a_sleeper_still_wakes_in_its_place() {
        let mut mine = Mine::new(MINER);
        mine.tick();
        let sleeper = mine.brain;
        let mut reload = |weight| assert_eq!(mine.edit("weight: 0.5", &format!("weight: {weight}")), "drill");
        (1..=10).for_each(&mut reload);
        let growth = allocation_counter::measure(|| (11..=60).for_each(&mut reload)).bytes_current;
        assert!(growth < 1000, "{growth}");
        (1..5).for_each(|seconds| _ = mine.edit("rethink: 0s", &format!("rethink: {seconds}s")));
        mine.brain = sleeper;
        assert_eq!((mine.brain.picked("plan"), &*mine.tick()), (Some("work"), "drill"));
    }
}

mod refusals {
    use super::*;
    miner!();

    #[test]
    fn a_file_that_cannot_run_leaves_the_old_behaviour_and_says_why() {
        let mut mine = Mine::new(MINER);
        mine.tick();
        let many: String = (0..60).map(|n| format!("evaluator e{n}(cooldown: 1s) {{}} -> drill\n")).collect();
        for (from, to, why) in [
            ("gas: rising", "gaz: rising", "miner.usl:8:28"),
            ("task drill", "task drill task sing", "the task `sing` is new, which takes a rebuild"),
            ("gas: float", "gas: float, dust: float", "the key `dust` is new"),
            ("gas: float", "gas: int", "the type of the key `gas` has changed"),
            ("day, night", "night, day", "the type of the key `shift` has changed"),
            ("speed", "pace", "the parameters of the task `flee` have changed"),
            ("task drill", "task drill factor dark", "the game's factor `dark` is new"),
            ("graph miner", "graph digger", "now called `digger`"),
            ("evaluator escape", &format!("{many} evaluator escape"), "has room for 30"),
            (MINER, "", "does not start with `graph NAME`"),
        ] {
            assert_eq!(mine.edit(from, to), "drill");
            let problem = miner::reloader().problem().unwrap();
            assert!(problem.contains(why), "{problem}");
        }
        assert_eq!(mine.edit("", ""), "drill");
        assert_eq!((miner::reloader().problem(), miner::reloader().reloads()), (None, 1));
    }
}

mod watching {
    use super::*;
    miner!();

    /// The limit is only against a hang; the benchmark measures the delay.
    fn until(mine: &mut Mine, done: impl Fn(&str) -> bool) {
        let start = Instant::now();
        while !done(&mine.tick()) {
            assert!(start.elapsed() < Duration::from_secs(60), "{:?}", miner::reloader().problem());
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    #[test]
    fn ticks_notice_every_way_of_saving() {
        let text = |speed| format!("graph miner use \"pace.usl\" task flee(speed: float) root -> flee(speed: {speed})");
        let mut mine = Mine::new(&text("pace"));
        assert!(miner::reloader().problem().unwrap().contains("there is no file"));
        mine.write("pace.usl", "let pace = 4");
        until(&mut mine, |log| log.ends_with("flee 4"));
        mine.write("pace.usl", "let pace = 5");
        until(&mut mine, |log| log == "flee 5");

        let [file, temporary] = ["miner.usl", "new"].map(|name| mine.folder.path().join(name));
        mine.write("new", text("6"));
        fs::rename(&temporary, &file).unwrap();
        until(&mut mine, |log| log == "flee 6");
        fs::remove_file(&file).unwrap();
        until(&mut mine, |log| log == "flee 6" && miner::reloader().problem().is_some());
        mine.write(
            "miner.usl",
            format!("\u{feff}{}", text("7")).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        );
        until(&mut mine, |log| log == "flee 7");
    }
}
