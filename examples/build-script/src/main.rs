//! Uses a graph that `build.rs` has compiled.

use usgraph::{Status, Step};

include!(concat!(env!("OUT_DIR"), "/fan.rs"));

struct Tunnel;

impl fan::Tasks for Tunnel {
    fn blow(&mut self, step: &mut Step<fan::Blackboard>) -> Status {
        step.blackboard.methane /= 2.0;
        Status::Running
    }
}

fn seconds_to_clear(methane: f32) -> usize {
    let (mut brain, mut blackboard) = (fan::Brain::new(0), fan::Blackboard { methane });
    (0..).take_while(|_| brain.tick(&mut blackboard, &mut Tunnel, 1.0) == Status::Running).count()
}

fn main() {
    println!("The fan clears 5% of methane in {} seconds.", seconds_to_clear(5.0));
}

#[test]
fn the_fan_runs_until_there_is_less_than_one_percent() {
    assert_eq!([0.5, 1.5, 5.0].map(seconds_to_clear), [0, 1, 3]);
}
