//! The hidden shooter: a fixed script, the same whatever the runners know.

use fastrand::Rng;
use glam::Vec3;

use crate::level::{Level, POSTS, centre};
use crate::runner::Runner;

const RANGE: f32 = 9.0;
const RELOAD: f32 = 1.5;
const HIT_CHANCE: f32 = 0.4;
const HIT_CHANCE_CROUCHING: f32 = 0.05;
/// Seconds until another takes the place of one who was killed.
const REPLACED_AFTER: f32 = 25.0;

#[derive(Default)]
pub struct Shooter {
    /// None while nobody is at the post.
    pub position: Option<Vec3>,
    pub post: usize,
    ready_at: f32,
}

pub struct Shot {
    pub from: Vec3,
    pub runner: usize,
    pub hits: bool,
}

impl Shooter {
    pub fn move_to(&mut self, post: usize) {
        (self.post, self.position) = (post, None);
    }

    pub fn kill(&mut self, now: f32) {
        (self.position, self.ready_at) = (None, now + REPLACED_AFTER);
    }

    /// Fires, when ready, at the nearest runner in sight, in range and in front.
    pub fn act(&mut self, level: &Level, runners: &[Runner], now: f32, rng: &mut Rng) -> Option<Shot> {
        if now < self.ready_at {
            return None;
        }
        let from = *self
            .position
            .get_or_insert_with(|| centre(rng.choice(level.find(POSTS[self.post])).expect("the level has both posts")));
        let exposed = |runner: &Runner| {
            !runner.dead
                && runner.position.y > from.y + 1.0
                && from.distance(runner.position) <= RANGE
                && level.sees(from, runner.position)
        };
        let targets = runners.iter().enumerate().filter(|(_, runner)| exposed(runner));
        let (runner, target) =
            targets.min_by(|(_, a), (_, b)| from.distance(a.position).total_cmp(&from.distance(b.position)))?;
        self.ready_at = now + RELOAD;
        Some(Shot { from, runner, hits: rng.f32() < if target.crouching { HIT_CHANCE_CROUCHING } else { HIT_CHANCE } })
    }
}
