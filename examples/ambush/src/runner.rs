//! A runner's body, and the tasks and senses that its graph asks of the game.

use glam::{DVec3, Vec3};
use usgraph::clustering::Kind;
use usgraph::{Entity, Status, Step};

use crate::game::World;
use crate::level::{Cell, cell_at, centre};
use crate::navigation::{self, CostMap, Route, Taste};

usgraph::usgraph!("ai/runner.usl");
pub use runner::{Blackboard, Brain, Task, tick_all};

const RUN_SPEED: f32 = 3.5;
const CROUCH_SPEED: f32 = 1.6;
/// A sneaking runner crouches this far from the centre of a deadly area.
const WARY_WITHIN: f64 = 6.0;
/// An attacker fights whoever is this near to the centre of the cluster.
const REACH: f32 = 3.0;
/// Seconds after which the way not taken is planned again from where the runner is.
const REPLAN_AFTER: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Usual,
    Safest,
    Assault,
}

pub struct Runner {
    pub id: u32,
    pub position: Vec3,
    pub started: f32,
    pub crouching: bool,
    pub dead: bool,
    pub way: Way,
    taste: Taste,
    /// By [`Way`].
    routes: [Route; 3],
    /// The cost map's revision and the time, when the routes to the exit were planned.
    planned: Option<(u32, f32)>,
}

impl Runner {
    pub fn new(id: u32, position: Vec3, started: f32, taste: Taste) -> Self {
        Self {
            id,
            position,
            started,
            crouching: false,
            dead: false,
            way: Way::Usual,
            taste,
            routes: Default::default(),
            planned: None,
        }
    }

    pub fn route(&self, way: Way) -> &Route {
        &self.routes[way as usize]
    }

    /// Plans both ways to the exit if the plans are stale, and says how they compare.
    pub fn survey(&mut self, map: &CostMap, exit: Cell, now: f32, blackboard: &mut Blackboard) {
        // Without a deadly area the two ways are one, and it never changes.
        let fresh = |time: f32| now - time < REPLAN_AFTER || map.volumes.is_empty();
        if self.planned.is_some_and(|(revision, time)| revision == map.revision && fresh(time)) {
            return;
        }
        let usual = map.usual(self.next_cell(), exit, self.taste);
        let safest =
            if map.volumes.is_empty() { usual.clone() } else { map.safest(self.next_cell(), exit, self.taste) };
        let [short, long] = [&usual, &safest].map(|route| navigation::length(self.position, route));
        blackboard.detour = (long / short.max(1.0) - 1.0).max(0.0);
        [self.routes[Way::Usual as usize], self.routes[Way::Safest as usize]] = [usual, safest];
        self.planned = Some((map.revision, now));
    }

    /// New routes start here, so that a runner always finishes the step that it is taking.
    fn next_cell(&self) -> Cell {
        self.route(self.way).front().copied().unwrap_or(cell_at(self.position))
    }

    /// Changes to another way, planned afresh since the old plan starts where the runner no longer is.
    fn take(&mut self, way: Way, goal: Cell, map: &CostMap) {
        if way != self.way || way == Way::Assault {
            let plan = if way == Way::Usual { CostMap::usual } else { CostMap::safest };
            self.routes[way as usize] = plan(map, self.next_cell(), goal, self.taste);
            (self.way, self.planned) = (way, None);
        }
    }

    /// Succeeds at the end of the route.
    fn advance(&mut self, dt: f32) -> Status {
        let mut stride = dt * if self.crouching { CROUCH_SPEED } else { RUN_SPEED };
        let route = &mut self.routes[self.way as usize];
        while let Some(next) = route.front().copied().map(centre) {
            let gap = self.position.distance(next);
            self.position = self.position.move_towards(next, stride);
            if gap > stride {
                return Status::Running;
            }
            stride -= gap;
            route.pop_front();
        }
        Status::Success
    }
}

impl World {
    fn follow(&mut self, step: &Step<Blackboard>, way: Way, goal: Cell, crouching: bool) -> Status {
        let runner = &mut self.runners[step.agent];
        if step.first {
            runner.take(way, goal, self.deaths.navigation());
        }
        runner.crouching = crouching;
        runner.advance(step.dt)
    }

    fn worst_danger(&self, route: &Route) -> f32 {
        let danger = |&cell| self.deaths.clustering().danger(Kind::Victim, centre(cell)).unwrap_or(0.0);
        route.iter().map(danger).fold(0.0, f32::max)
    }
}

impl runner::Tasks for World {
    fn cross(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.follow(step, Way::Usual, self.exit, false)
    }

    fn go_round(&mut self, step: &mut Step<Blackboard>) -> Status {
        self.follow(step, Way::Safest, self.exit, false)
    }

    fn sneak(&mut self, step: &mut Step<Blackboard>) -> Status {
        let near = self.deaths.clustering().near(Kind::Victim, self.runners[step.agent].position, WARY_WITHIN);
        let wary = near.is_ok_and(|mut areas| areas.next().is_some());
        self.follow(step, Way::Usual, self.exit, wary)
    }

    fn close_in(&mut self, step: &mut Step<Blackboard>, to: usgraph::Vec3) -> Status {
        self.follow(step, Way::Assault, cell_at(Vec3::new(to.x, to.y, to.z)), false)
    }

    fn attack(&mut self, step: &mut Step<Blackboard>, at: usgraph::Vec3) -> Status {
        match self.shooter.position {
            Some(shooter) if shooter.distance(Vec3::new(at.x, at.y, at.z)) <= REACH => self.fight(step.agent),
            _ => Status::Failure,
        }
    }
}

impl runner::Senses for World {
    fn nests(&self, agent: usize, _: &Blackboard, mut visit: impl FnMut(runner::targets::Nests)) {
        for cluster in self.deaths.clustering().clusters(Kind::Instigator) {
            let position = DVec3::from(cluster.centre).as_vec3();
            visit(runner::targets::Nests {
                id: Entity::new(cluster.id.0),
                position: position.to_array().into(),
                distance: position.distance(self.runners[agent].position),
                kills: cluster.count as i32,
            });
        }
    }

    fn danger_ahead(&self, agent: usize, _: &Blackboard) -> f32 {
        self.worst_danger(self.runners[agent].route(Way::Usual))
    }

    fn danger_round(&self, agent: usize, _: &Blackboard) -> f32 {
        self.worst_danger(self.runners[agent].route(Way::Safest))
    }
}
