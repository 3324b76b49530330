//! `tick_grouped` and a `Schedule` against single ticks, and the traits that every brain has.

use usgraph::{GraphBrain, Schedule, Status, Step, TickWith};

use self::walker::{Blackboard, Brain, choices};

usgraph::usgraph! {
    graph walker
    blackboard { hunger: float }
    task eat
    task roam
    root -> live
    choice live(rethink: 200ms, momentum: 0.1) {
        evaluator dine(cooldown: 1s) { hunger: logistic } -> eat -> set(hunger: random(0, 0.4))
        evaluator stroll(weight: 0.5) { hunger: falling } -> roam
    } -> roam
}

/// The agent, the task and the tick's length.
#[derive(Clone, Default)]
struct Log(Vec<(usize, &'static str, f32)>);

impl Log {
    fn by_agent(mut self) -> Vec<(usize, &'static str, f32)> {
        self.0.sort_by_key(|call| call.0);
        self.0
    }
}

impl walker::Tasks for Log {
    fn eat(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.0.push((step.agent, "eat", step.dt));
        if step.first { Status::Running } else { Status::Success }
    }

    fn roam(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.0.push((step.agent, "roam", step.dt));
        step.blackboard.hunger += step.dt;
        Status::Running
    }

    fn abort(&mut self, step: &mut Step<Blackboard>, _: walker::Task) {
        self.0.push((step.agent, "abort", step.dt));
    }
}

fn crowd(agents: u64) -> (Vec<Brain>, Vec<Blackboard>) {
    (0..agents).map(|agent| (Brain::new(agent), Blackboard { hunger: (agent % 7) as f32 / 7.0 })).unzip()
}

#[test]
fn in_groups_each_agent_gets_the_same_calls() {
    let (mut plain, mut grouped, mut reordered) = (crowd(700), crowd(700), false);
    for _ in 0..30 {
        let (mut expected, mut found) = (Log::default(), Log::default());
        walker::tick_all(&mut plain.0, &mut plain.1, &mut expected, 0.1);
        walker::tick_grouped(&mut grouped.0, &mut grouped.1, &mut found, 0.1);
        reordered |= found.0 != expected.0;
        assert_eq!(found.by_agent(), expected.0);
    }
    assert!(reordered && plain == grouped);
}

#[test]
fn a_schedule_ticks_each_agent_at_its_interval_and_loses_no_time() {
    const AGENTS: usize = 1003;
    const FRAME: f32 = 1.0 / 64.0;
    let (mut scheduled, mut single) = (crowd(AGENTS as u64), crowd(AGENTS as u64));
    let (mut schedule, intervals) = (Schedule::new(AGENTS), [(0, 1), (3, 2), (16, 16), (1000, 128)]);
    (0..AGENTS).for_each(|agent| schedule.set_interval(agent, intervals[agent % 4].0));
    let (mut last, mut ticks) = ([0; AGENTS], [0; AGENTS]);
    for frame in 1..=256 {
        let (mut found, mut expected) = (Log(Vec::with_capacity(4 * AGENTS)), Log::default());
        let mut count = 0;
        let made = allocation_counter::measure(|| {
            count = schedule.tick(&mut scheduled.0, &mut scheduled.1, &mut found, FRAME)
        });
        let found = found.by_agent();
        let mut agents: Vec<usize> = found.iter().map(|call| call.0).collect();
        agents.dedup();
        for &agent in &agents {
            let dt = (frame - std::mem::replace(&mut last[agent], frame)) as f32 * FRAME;
            single.0[agent].tick_as(agent, &mut single.1[agent], &mut expected, dt);
            ticks[agent] += 1;
        }
        assert_eq!((found, count, made.count_total), (expected.0, agents.len(), 0));
    }
    assert!(scheduled == single);
    assert!((0..AGENTS).all(|agent| ticks[agent] == 256 / intervals[agent % 4].1), "{ticks:?}");
}

#[test]
fn an_agent_that_is_woken_is_ticked_in_the_next_frame_alone() {
    let ((mut brains, mut boards), mut schedule) = (crowd(20), Schedule::new(21));
    schedule.swap_remove(4);
    (0..20).for_each(|agent| schedule.set_interval(agent, 128));
    let mut frame = |schedule: &mut Schedule, brains: &mut [Brain]| {
        let mut log = Log::default();
        schedule.tick(brains, &mut boards, &mut log, 0.25);
        log.by_agent().iter().map(|&(agent, _, dt)| (agent, dt)).collect::<Vec<_>>()
    };
    assert_eq!(frame(&mut schedule, &mut brains), []);
    [3, 19].into_iter().for_each(|agent| schedule.wake(&mut brains, agent).rethink());
    assert_eq!(frame(&mut schedule, &mut brains), [(3, 0.5), (19, 0.5)]);
    assert_eq!(frame(&mut schedule, &mut brains), []);
}

#[test]
fn code_for_any_graph_can_run_a_brain() {
    fn describe<B: TickWith<Log>>(brain: &mut B) -> String {
        brain.tick_as(0, &mut B::Blackboard::default(), &mut Log::default(), 0.1);
        format!("{} {:?} {:?}", brain.graph_name(), brain.picked("live"), brain.running().map(B::task_name))
    }
    let mut brain = Brain::new(0);
    assert_eq!(brain.picked_in::<choices::Live>(), None);
    assert_eq!(describe(&mut brain), r#"walker Some("stroll") Some("roam")"#);
    assert_eq!((brain.picked_in(), brain.graph_name()), (Some(choices::Live::Stroll), "walker"));
}
