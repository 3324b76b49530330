//! The graphs of the recipes, under longer trials than fit on their page.

use std::collections::BTreeMap;

use usgraph_compiler::check::MemoryLoader;
use usgraph_compiler::interpret::Activity;
use usgraph_compiler::play::script::{Ending, Happening, Place, Session, Tick, value};
use usgraph_runtime::Status;
use usgraph_tests::Trial;

use crate::manual::blocks;

struct Agent(Session);

impl Agent {
    /// Each of its tasks ends in this call.
    fn of(graph: &str, calls: u64) -> Self {
        let graphs = blocks(include_str!("../../../docs/recipes.md"), "usl");
        let text = graphs.iter().find(|text| text.contains(&format!("graph {graph}\n"))).unwrap();
        let mut session = Session::new(Trial::new(graph, "recipes.md", text, &mut MemoryLoader::default()).program, 0);
        session.world.endings.iter_mut().for_each(|ending| *ending = Ending { calls, success: true });
        Self(session)
    }

    fn set(&mut self, name: &str, to: impl ToString) {
        let interface = &self.0.program().interface;
        let place = Place::find(interface, name).unwrap();
        let word = value::parse(interface, place.ty(interface), &to.to_string()).unwrap();
        self.0.world.set(place, word);
    }

    fn key(&self, name: &str) -> String {
        let interface = &self.0.program().interface;
        let (id, key) = interface.keys.entries().find(|(_, key)| key.name == name).unwrap();
        value::text(interface, key.ty, &self.0.world.keys[id])
    }

    /// The tasks that a tick starts, each with its arguments after it.
    fn starts(&mut self, dt: f32) -> String {
        let (tick, interface) = (self.0.tick(dt), &self.0.program().interface);
        let mut words = Vec::new();
        for event in &tick.events {
            if let Happening::Start(activity, args) = event {
                words.push(activity.name(interface).to_owned());
                let args = activity.arguments(interface, args).into_iter();
                words.extend(args.map(|(param, parts)| value::text(interface, param.ty, parts)));
            }
        }
        words.join(" ")
    }
}

#[test]
fn jitter_causes_no_switch_but_a_higher_rank_breaks_in() {
    let mut agent = Agent::of("steady", u64::MAX);
    for tick in 0..1000 {
        let [hunger, thirst] = if tick % 2 == 0 { [0.51, 0.49] } else { [0.49, 0.51] };
        agent.set("hunger", hunger);
        agent.set("thirst", thirst);
        assert_eq!(agent.starts(0.1), if tick == 0 { "eat" } else { "" });
    }
    agent.set("on_fire", true);
    assert_eq!(agent.starts(0.1), "roll");
}

#[test]
fn a_committed_plan_outlives_its_cause() {
    let mut agent = Agent::of("waiter", 3);
    agent.set("ordered", true);
    assert_eq!([(); 6].map(|()| agent.starts(0.1)), ["cook", "", "serve", "", "", "idle"]);
}

/// Counts each task's starts less its endings, which must stay 0 or 1.
fn tally(open: &mut BTreeMap<u32, i32>, tick: &Tick) {
    for event in &tick.events {
        let (task, change) = match event {
            Happening::Start(Activity::Task(task), _) => (task, 1),
            Happening::Finish(Activity::Task(task), _) | Happening::Abort(Activity::Task(task)) => (task, -1),
            _ => continue,
        };
        *open.entry(task.0).or_default() += change;
        assert!(open.values().all(|&count| count >= 0) && open.values().sum::<i32>() <= 1, "{tick:?}");
    }
}

#[test]
fn an_interruption_at_any_tick_gives_each_start_one_ending() {
    let interruptions: [fn(&mut Agent); 3] = [
        |agent| agent.set("alarm", true),
        |agent| agent.0.abort(),
        |agent| {
            agent.0.finish(true);
            agent.set("alarm", true);
        },
    ];
    // Three steps of three calls take 7 ticks, since each hands over within a tick.
    for (moment, interrupt) in (0..9).flat_map(|moment| interruptions.map(|interrupt| (moment, interrupt))) {
        let (mut agent, mut open) = (Agent::of("porter", 3), BTreeMap::new());
        (0..moment).for_each(|_| tally(&mut open, &agent.0.tick(0.1)));
        interrupt(&mut agent);
        let mut passes = 0;
        for _ in 0..16 {
            let tick = agent.0.tick(0.1);
            tally(&mut open, &tick);
            if tick.status == Status::Running {
                assert_eq!(open.values().sum::<i32>(), 1, "the agent is doing something");
            } else {
                passes += 1;
            }
            let hauling = tick.status == Status::Running && agent.key("alarm") == "false";
            assert_eq!(agent.key("carrying"), hauling.to_string());
            agent.set("alarm", false);
        }
        assert!(passes >= 2, "the agent goes on after an interruption at tick {moment}");
    }
}

/// The ticks from one shout to the next, of which the first `away` are spent outside its choice.
fn ticks_between_shouts(rate: u8, pause: f32, away: usize) -> usize {
    let (mut agent, dt) = (Agent::of("crier", 1), 1.0 / f32::from(rate));
    agent.set("pause", pause);
    assert_eq!(agent.starts(dt), "shout");
    let shouts = |&tick: &usize| {
        agent.set("asleep", tick <= away);
        agent.starts(dt) == "shout"
    };
    (1..1000).find(shouts).unwrap()
}

#[test]
fn a_cooldown_counts_time_whether_its_choice_is_visited_or_not() {
    assert_eq!([0, 30, 59].map(|away| ticks_between_shouts(60, 1.0, away)), [60; 3]);
    assert_eq!([0, 1, 2].map(|away| ticks_between_shouts(3, 1.0, away)), [3; 3]);
}

#[test]
fn agents_take_their_cooldowns_from_their_blackboards() {
    assert_eq!([0.5, 2.0].map(|pause| ticks_between_shouts(60, pause, 0)), [30, 120]);
}

#[test]
fn a_turret_scores_any_number_of_targets_and_obeys_orders() {
    // 37 and 128 have no common factor, so the distances 1 to 128 come once each; 37 * 45 is 1 more than 13 * 128.
    for (count, expected) in [(0, "scan"), (1, "shoot 0"), (128, "shoot 45")] {
        let mut agent = Agent::of("turret", u64::MAX);
        for id in 0..count {
            agent.set(&format!("threats.{id}.id"), id);
            agent.set(&format!("threats.{id}.distance"), 1 + (id * 37 + 127) % 128);
            agent.set(&format!("threats.{id}.visible"), 1);
        }
        assert_eq!(agent.starts(0.1), expected);
        agent.set("ordered", 500);
        assert_eq!(agent.starts(0.1), "shoot 500");
    }
}
