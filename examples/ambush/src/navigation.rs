//! Path finding over the level, with the costs that the mediator keeps up to date.

use std::collections::{BTreeMap, VecDeque};

use glam::{DVec3, Vec3};
use pathfinding::prelude::astar;
use usgraph::clustering::{ClusterId, Navigation, Volume};

use crate::level::{Cell, Level, centre};

/// The cells still to visit.
pub type Route = VecDeque<Cell>;

/// What each floor's distance is multiplied by for one runner, so that all the ways across are used.
pub type Taste = [f32; 3];

pub struct CostMap {
    pub level: Level,
    pub volumes: BTreeMap<ClusterId, Volume>,
    /// Counts changes, so that a runner knows when to plan again.
    pub revision: u32,
    costs: Vec<f32>,
    /// Each cell's neighbours, and their distances.
    steps: Vec<Vec<(Cell, f32)>>,
}

impl Navigation for CostMap {
    fn set_volume(&mut self, volume: Volume) {
        if let Some(old) = self.volumes.insert(volume.id, volume) {
            self.repaint(&old);
        }
        self.repaint(&volume);
    }

    fn remove_volume(&mut self, id: ClusterId) {
        if let Some(old) = self.volumes.remove(&id) {
            self.repaint(&old);
        }
    }
}

fn covers(volume: &Volume, cell: Cell) -> bool {
    DVec3::from(volume.centre).distance(centre(cell).into()) <= volume.radius
}

impl CostMap {
    pub fn new(level: Level) -> Self {
        let steps = |cell| level.neighbours(cell).map(|next| (next, centre(cell).distance(centre(next)))).collect();
        let steps: Vec<_> =
            level.cells().map(|cell| if level.is_walkable(cell) { steps(cell) } else { Vec::new() }).collect();
        Self { costs: vec![1.0; steps.len()], steps, level, volumes: BTreeMap::new(), revision: 0 }
    }

    fn repaint(&mut self, changed: &Volume) {
        for cell in self.level.cells().filter(|&cell| covers(changed, cell)) {
            let covering = self.volumes.values().filter(|volume| covers(volume, cell));
            self.costs[self.level.index(cell)] = covering.map(|volume| volume.cost as f32).fold(1.0, f32::max);
        }
        self.revision += 1;
    }

    /// The way that the runner would take if nobody had died.
    pub fn usual(&self, from: Cell, to: Cell, taste: Taste) -> Route {
        self.search(from, to, |cell| taste[cell.z as usize])
    }

    /// The way that costs least, deadly areas counted.
    pub fn safest(&self, from: Cell, to: Cell, taste: Taste) -> Route {
        self.search(from, to, |cell| taste[cell.z as usize] * self.costs[self.level.index(cell)])
    }

    /// Empty if there is no way. Costs are in whole centimetres, since A* needs a total order.
    fn search(&self, from: Cell, to: Cell, multiplier: impl Fn(Cell) -> f32) -> Route {
        let cost = |&(next, length): &(Cell, f32)| (next, (length * multiplier(next) * 100.0).ceil() as u64);
        let successors = |&cell: &Cell| self.steps[self.level.index(cell)].iter().map(cost);
        let estimate = |&cell: &Cell| (centre(cell).distance(centre(to)) * 100.0) as u64;
        astar(&from, successors, estimate, |&cell| cell == to).map(|(cells, _)| cells.into()).unwrap_or_default()
    }
}

pub fn length(from: Vec3, route: &Route) -> f32 {
    let points = || route.iter().copied().map(centre);
    std::iter::once(from).chain(points()).zip(points()).map(|(a, b)| a.distance(b)).sum()
}

#[cfg(test)]
mod tests {
    use usgraph::clustering::{Clustering, Death, Mediator, Settings};

    use super::*;
    use crate::level::{EXIT, START};

    #[test]
    fn deaths_close_the_hall_until_they_age_out() {
        let level = Level::load();
        let (start, exit) = (level.find(START)[0], level.find(EXIT)[0]);
        let clustering = Clustering::new(Settings::default().radius(1.75).max_age(60.0)).unwrap();
        let mut mediator = Mediator::new(clustering, CostMap::new(level));
        let keeps_to_the_hall = |map: &CostMap| map.safest(start, exit, [1.0; 3]).iter().all(|cell| cell.z == 1);
        assert!(keeps_to_the_hall(mediator.navigation()));
        mediator.report(Death::at(0.0).victim(centre(Cell::new(10, 7, 1)))).unwrap();
        assert!(!keeps_to_the_hall(mediator.navigation()));
        mediator.expire(60.0).unwrap();
        assert!(keeps_to_the_hall(mediator.navigation()));
    }
}
