//! Methane, smoke and fire, and how they spread from cell to cell each second.

use super::chance::{Chance, Luck};
use super::map::{MAP, Ways};

/// How many seconds a cell burns at full strength.
const FUEL: f32 = 300.0;
/// How far a detour may be, in cells, to avoid one that burns.
const FLAME_COST: u32 = 40;

pub struct Air {
    /// Percent.
    pub methane: Vec<f32>,
    /// This and the next are from 0 to 1.
    pub smoke: Vec<f32>,
    pub flames: Vec<f32>,
    pub burning: Vec<usize>,
    pub ways_to_fire: Ways,
    /// To each exit, round the flames if there is a way.
    pub ways_out: [Ways; 2],
    fuel: Vec<f32>,
    smoky: bool,
    fire_moved: bool,
    scratch: Vec<f32>,
}

impl Air {
    pub fn new() -> Self {
        let clean = vec![0.0; MAP.cells.len()];
        Self {
            methane: clean.clone(),
            smoke: clean.clone(),
            flames: clean.clone(),
            burning: Vec::new(),
            ways_to_fire: MAP.ways([], |_| 1),
            ways_out: MAP.exits.map(|exit| MAP.ways_to[exit].clone()),
            fuel: vec![FUEL; clean.len()],
            smoky: false,
            fire_moved: false,
            scratch: clean,
        }
    }

    pub fn ignite(&mut self, cell: usize, strength: f32) {
        if self.fuel[cell] > 0.0 && !self.burning.contains(&cell) {
            self.flames[cell] = strength;
            self.burning.push(cell);
            (self.smoky, self.fire_moved) = (true, true);
        }
    }

    pub fn advance(&mut self, luck: Luck) {
        // Methane creeps out of the coal, so every fourth second is often enough.
        if luck.second.is_multiple_of(4) {
            blow(&mut self.methane, &mut self.scratch);
        }
        if self.smoky {
            self.burn(luck);
            blow(&mut self.smoke, &mut self.scratch);
        }
        if std::mem::take(&mut self.fire_moved) {
            self.ways_to_fire = MAP.ways(self.burning.iter().copied(), |_| 1);
            let cost = |cell: usize| if self.flames[cell] > 0.0 { FLAME_COST } else { 1 };
            self.ways_out = MAP.exits.map(|exit| MAP.ways([exit], cost));
        }
    }

    fn burn(&mut self, luck: Luck) {
        for cell in self.burning.clone() {
            if self.flames[cell] <= 0.0 || self.fuel[cell] <= 0.0 {
                // What has burnt or been foamed does not catch again.
                (self.flames[cell], self.fuel[cell], self.fire_moved) = (0.0, 0.0, true);
                self.burning.retain(|&other| other != cell);
                continue;
            }
            let flames = (self.flames[cell] + 0.015).min(1.0);
            self.flames[cell] = flames;
            self.fuel[cell] -= flames;
            self.smoke[cell] = (self.smoke[cell] + 0.16 * flames).min(1.0);
            self.methane[cell] *= 0.8;
            for &next in &MAP.neighbours[cell] {
                if luck.roll(Chance::Spread, next) < 0.03 * flames * (1.0 + self.methane[next]) {
                    self.ignite(next, 0.2);
                }
            }
        }
    }

    /// The harm to expect from walking through these cells, where 1 is about enough to bring a bot down.
    pub fn danger(&self, route: impl Iterator<Item = usize>) -> f32 {
        route.map(|cell| 0.04 * self.smoke[cell] + 0.4 * self.flames[cell]).sum()
    }
}

fn blow(field: &mut Vec<f32>, scratch: &mut Vec<f32>) {
    for (new, shares) in scratch.iter_mut().zip(&MAP.draught) {
        let amount: f32 = shares.iter().map(|&(cell, share)| field[usize::from(cell)] * share).sum();
        // Traces would dwindle into subnormal numbers, which are slow.
        *new = if amount > 1e-5 { amount } else { 0.0 };
    }
    std::mem::swap(field, scratch);
}

#[test]
fn smoke_goes_with_the_draught() {
    let [shaft, drift] = MAP.exits;
    let mut air = Air::new();
    air.ignite(MAP.ways_to[shaft].route(drift).nth(22).unwrap(), 1.0);
    (0..240).for_each(|second| air.advance(Luck { seed: 0, second }));
    assert!(air.burning.len() > 1 && air.smoke[drift] > 0.1 && air.smoke[shaft] < 0.001);
}
