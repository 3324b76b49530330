//! The graphs of the recipes, under longer trials than fit on their page.

use std::collections::BTreeMap;

use usgraph_compiler::check::MemoryLoader;
use usgraph_compiler::ids::ListId;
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
        Self::from_text(text, calls)
    }

    fn from_text(text: &str, calls: u64) -> Self {
        let mut session =
            Session::new(Trial::new("recipe", "recipes.md", text, &mut MemoryLoader::default()).program, 0);
        session.world.endings.iter_mut().for_each(|ending| *ending = Ending { calls, success: true });
        Self(session)
    }

    fn set(&mut self, name: &str, to: impl ToString) {
        let interface = &self.0.program().interface;
        let place = Place::find(interface, name).unwrap();
        let word = value::parse(interface, place.ty(interface), &to.to_string()).unwrap();
        self.0.world.set(place, word);
    }

    fn task_takes(&mut self, name: &str, calls: u64) {
        let task = self.0.program().interface.tasks.entries().find(|(_, task)| task.name == name).unwrap().0;
        self.0.world.endings[task].calls = calls;
    }

    /// How many tasks a tick aborts.
    fn aborts(&mut self) -> usize {
        self.0.tick(0.1).events.iter().filter(|event| matches!(event, Happening::Abort(_))).count()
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

#[test]
fn a_soldier_fires_bursts_as_he_closes_in() {
    let mut agent = Agent::of("soldier", 1);
    agent.task_takes("close_in", u64::MAX);
    agent.set("foes.0.id", 7);
    agent.set("shots", 4);
    let starts: Vec<String> = (0..14).map(|_| agent.starts(0.1)).filter(|starts| !starts.is_empty()).collect();
    assert_eq!(starts, ["take_token close_in vec3(0, 0, 0) aim 7 fire", "fire", "fire", "fire wait", "aim 7 fire"]);
}

#[test]
fn a_token_goes_back_at_whatever_tick_a_soldier_is_interrupted() {
    let interruptions: [fn(&mut Agent); 3] =
        [|agent| agent.0.rethink(), |agent| agent.0.abort(), |agent| _ = agent.0.finish(false)];
    for (moment, interrupt) in (1..40).flat_map(|moment| interruptions.map(|interrupt| (moment, interrupt))) {
        let mut agent = Agent::of("soldier", 2);
        agent.task_takes("close_in", u64::MAX);
        agent.set("foes.0.id", 7);
        let before: String = (0..moment).map(|_| agent.starts(0.1)).collect();
        agent.set("pinned", true);
        interrupt(&mut agent);
        let after: String = (0..4).map(|_| agent.starts(0.1)).collect();
        assert!(before.starts_with("take_token") && !before.contains("give_token_back"), "{before}");
        assert!(after.starts_with("give_token_back") && after.matches("token").count() == 1, "at {moment}: {after}");
    }
}

#[test]
fn a_rate_is_kept_at_any_frame_rate() {
    for rate in [144_u8, 60, 45, 10] {
        let mut agent = Agent::of("gunner", 1);
        let rounds = (0..60 * u32::from(rate)).filter(|_| agent.starts(1.0 / f32::from(rate)) == "fire").count();
        assert_eq!(rounds, 600, "at {rate} Hz");
    }
}

#[test]
fn three_hits_in_three_ticks_are_three_flinches() {
    for calls in [1, 2, u64::MAX] {
        let mut agent = Agent::of("sentry", calls);
        let hit = |tick: usize| {
            (tick < 3).then(|| agent.0.send(ListId(0), &[]));
            agent.starts(0.1).matches("flinch").count()
        };
        assert_eq!((0..20).map(hit).sum::<usize>(), 3);
    }
}

#[test]
fn one_sequence_serves_beds_meals_and_benches() {
    let mut agent = Agent::of("colonist", 1);
    agent.task_takes("work_at", u64::MAX);
    agent.set("bench", 1);
    assert_eq!(agent.starts(0.1), "go_to 1 reserve 1 work_at 1 2");
    agent.0.finish(true);
    assert_eq!(agent.starts(0.1), "release 1 go_to 1 reserve 1 work_at 1 2");
    agent.set("meals.0.id", 2);
    agent.set("meals.0.taste", 0.5);
    assert_eq!(agent.starts(0.1), "release 1 go_to 2 reserve 2 work_at 2 5");
    agent.set("beds.0.id", 3);
    agent.set("beds.0.comfort", 0.9);
    assert_eq!(agent.starts(0.1), "release 2 go_to 3 reserve 3 work_at 3 480");
}

#[test]
fn a_group_is_entered_and_left_once() {
    let mut agent = Agent::of("duelist", 1);
    let mut starts = |threatened: bool, open: bool| {
        agent.set("threatened", threatened);
        agent.set("open", open);
        agent.starts(0.1)
    };
    let found = [(true, false), (true, true), (true, false), (false, false)].map(|(a, b)| starts(a, b));
    assert_eq!(found, ["draw parry", "strike", "parry", "sheathe idle"]);
}

/// The aborts in some ticks under `commit: true` and under `commit: soft`. `#` in the text stands for which.
fn aborts(text: &str, ticks: u16, world: fn(&mut Agent, f32)) -> [usize; 2] {
    ["true", "soft"].map(|commit| {
        let mut agent = Agent::from_text(&text.replace('#', commit), u64::MAX);
        let tick = |tick: u16| {
            world(&mut agent, f32::from(tick));
            agent.aborts()
        };
        (0..ticks).map(tick).sum()
    })
}

#[test]
fn needs_that_rise_together_do_not_take_turns() {
    let text =
        "graph g blackboard { hunger: float, thirst: float } task eat task drink root -> c choice c(rethink: 1s) {
        evaluator food(commit: #) { hunger: rising } -> eat  evaluator water(commit: #) { thirst: rising } -> drink }";
    let rise = |agent: &mut Agent, tick: f32| {
        agent.set("hunger", 0.21 + tick * 0.005);
        agent.set("thirst", 0.2 + tick * 0.005);
    };
    assert_eq!(aborts(text, 150, rise), [14, 0]);
}

#[test]
fn the_nearer_of_two_beds_stays_picked() {
    let text = "graph g targets beds { distance: float(0, 50) } task walk root -> c
        choice c(rethink: 0s) { evaluator rest(each: beds, commit: #) { normalize(beds.distance): falling } -> walk }";
    let approach = |agent: &mut Agent, tick: f32| {
        for (bed, distance) in [(0, 40.0), (1, 40.5)] {
            agent.set(&format!("beds.{bed}.id"), bed);
            agent.set(&format!("beds.{bed}.distance"), distance - tick);
        }
    };
    assert_eq!(aborts(text, 30, approach), [29, 0]);
}

#[test]
fn a_meal_that_is_picked_up_is_eaten() {
    let text = "graph g targets meals {} task eat root -> c choice c(rethink: 0s) { evaluator food(each: meals, commit: #) {} -> eat }";
    assert_eq!(aborts(text, 5, |agent, tick| agent.set("meals.0.id", if tick < 2.0 { "1" } else { "none" })), [1, 0]);
}
