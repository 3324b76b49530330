//! How often the game is asked, and what is left when an answer is a panic.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use usgraph::{Entity, Status, Step};

usgraph::usgraph! {
    graph crowded
    blackboard { mood: float = 0.5, victim: entity }
    targets foes { near: float }
    factor visible(of: foes)
    task act
    root -> plan
    choice plan(pick: weighted) {
        evaluator t0(each: foes, into: victim) { foes.near: logistic(mid: 0.1), visible: rising } -> act
        evaluator t1(each: foes, into: victim) { foes.near: logistic(mid: 0.3), visible: rising } -> act
        evaluator t2(each: foes, into: victim) { foes.near: logistic(mid: 0.5), visible: rising } -> act
        evaluator idle { mood: rising } -> act
    }
}

usgraph::usgraph! {
    graph nervous
    blackboard { rounds: int }
    factor heard
    task work
    task listen
    root -> duty
    choice duty {
        evaluator shift {} -> work -> watch finally set(rounds: rounds + 1)
    }
    choice watch {
        evaluator alert { heard: rising } -> listen
    }
}

usgraph::usgraph! {
    graph thrifty
    blackboard { calm: float }
    factor heard
    task work
    root -> duty
    choice duty(rethink: 0s) {
        evaluator alert(weight: 0.5) { calm: 1 - x * x, heard: rising } -> work
        evaluator rest { calm: logistic } -> work
    }
}

#[derive(Default)]
struct World {
    foes: u64,
    asked: Cell<usize>,
    panics: bool,
    calls: Vec<(&'static str, bool)>,
}

impl World {
    fn ask(&self) -> f32 {
        assert!(!self.panics, "the game's own fault");
        self.asked.set(self.asked.get() + 1);
        1.0
    }
}

impl crowded::Tasks for World {
    fn act(&mut self, _: &mut Step<crowded::Blackboard>) -> Status {
        Status::Running
    }
}

impl crowded::Senses for World {
    fn foes(&self, _: usize, _: &crowded::Blackboard, visit: impl FnMut(crowded::targets::Foes)) {
        (0..self.foes).map(|id| crowded::targets::Foes { id: Entity::new(id), near: 0.5 }).for_each(visit);
    }

    fn visible(&self, _: usize, _: &crowded::Blackboard, _: &crowded::targets::Foes) -> f32 {
        self.ask()
    }
}

impl nervous::Tasks for World {
    fn work(&mut self, step: &mut Step<nervous::Blackboard>) -> Status {
        self.calls.push(("work", step.first));
        if step.first { Status::Running } else { Status::Success }
    }

    fn listen(&mut self, step: &mut Step<nervous::Blackboard>) -> Status {
        self.calls.push(("listen", step.first));
        Status::Running
    }

    fn abort(&mut self, _: &mut Step<nervous::Blackboard>, task: nervous::Task) {
        self.calls.push((task.name(), false));
    }
}

impl nervous::Senses for World {
    fn heard(&self, _: usize, _: &nervous::Blackboard) -> f32 {
        self.ask()
    }
}

impl thrifty::Tasks for World {
    fn work(&mut self, _: &mut Step<thrifty::Blackboard>) -> Status {
        Status::Running
    }
}

impl thrifty::Senses for World {
    fn heard(&self, _: usize, _: &thrifty::Blackboard) -> f32 {
        self.ask()
    }
}

#[test]
fn a_weighted_pick_asks_once_a_record_for_all_of_its_evaluators() {
    let mut world = World { foes: 200, ..World::default() };
    crowded::Brain::new(1).tick(&mut crowded::Blackboard::default(), &mut world, 0.1);
    assert_eq!(world.asked.get(), 200);
}

#[test]
fn a_crowd_asks_only_for_the_agents_whose_pick_it_could_change() {
    // At 0.1 the alert can reach 0.495, and rest has under 0.1. At 0.9 it can reach 0.095, and rest has over 0.9.
    let mut boards: Vec<_> = (0..300).map(|at| thrifty::Blackboard { calm: [0.1, 0.9, 0.9][at % 3] }).collect();
    let (mut brains, mut world) = (vec![thrifty::Brain::new(0); 300], World::default());
    for _ in 0..2 {
        thrifty::tick_all(&mut brains, &mut boards, &mut world, 0.1);
        assert_eq!(world.asked.take(), 100);
    }
}

#[test]
fn a_task_that_has_ended_is_not_called_again_after_a_panic() {
    let (mut brain, mut board, mut world) = (nervous::Brain::new(0), nervous::Blackboard::default(), World::default());
    brain.tick(&mut board, &mut world, 0.1);
    world.panics = true;
    assert!(catch_unwind(AssertUnwindSafe(|| brain.tick(&mut board, &mut world, 0.1))).is_err());
    assert_eq!((brain.running(), board.rounds), (None, 0));

    world.panics = false;
    brain.tick(&mut board, &mut world, 0.1);
    assert_eq!(world.calls, [("work", true), ("work", false), ("work", true)]);
    assert_eq!(board.rounds, 1, "the broken pass has had its clean-up");
}
