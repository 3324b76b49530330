//! `par_tick_all` against `tick_all`.

use usgraph::{Status, Step};

usgraph::usgraph! {
    graph walker
    blackboard { hunger: float }
    task eat
    task roam
    root -> live
    choice live(rethink: 200ms, momentum: 0.1) {
        evaluator dine { hunger: logistic } -> eat -> set(hunger: random(0, 0.4))
        evaluator stroll(weight: 0.5) { hunger: falling } -> roam
    }
}

#[derive(Clone, Default)]
struct Log(Vec<(usize, &'static str)>);

impl walker::Tasks for Log {
    fn eat(&mut self, step: &mut Step<walker::Blackboard>) -> Status {
        self.0.push((step.agent, "eat"));
        Status::Success
    }

    fn roam(&mut self, step: &mut Step<walker::Blackboard>) -> Status {
        self.0.push((step.agent, "roam"));
        step.blackboard.hunger += 0.05;
        Status::Running
    }
}

#[test]
fn any_number_of_parts_gives_the_same_calls_in_the_same_order() {
    for (agents, parts) in [(0, 0), (1, 4), (1001, 1), (1001, 7)] {
        let mut serial =
            ((0..agents).map(walker::Brain::new).collect::<Vec<_>>(), vec![Default::default(); agents as usize]);
        let mut parallel = serial.clone();
        for _ in 0..30 {
            let (mut log, mut logs) = (Log::default(), vec![Log::default(); parts]);
            walker::tick_all(&mut serial.0, &mut serial.1, &mut log, 0.1);
            walker::par_tick_all(&mut parallel.0, &mut parallel.1, &mut logs, 0.1);
            assert_eq!(log.0.len(), agents as usize);
            assert_eq!(log.0, logs.into_iter().flat_map(|log| log.0).collect::<Vec<_>>());
        }
        assert_eq!(serial, parallel);
    }
}
