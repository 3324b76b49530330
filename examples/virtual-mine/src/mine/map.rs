//! The tunnels, which every mine shares: their cells, the ways between them, and how the air moves.

use std::collections::VecDeque;
use std::sync::LazyLock;

/// `.` is tunnel, `F` a coal face, `C` the canteen, `S` the shaft where air comes in and `D` the drift where it leaves.
const PLAN: &str = include_str!("map.txt");

/// The side of a cell, in metres.
pub const CELL: f32 = 5.0;
pub const EXIT_NAMES: [&str; 2] = ["Shaft", "Drift"];

/// The share of a cell's air that the fan moves in a second, where all of it passes through one tunnel.
const FAN: f32 = 0.45;
/// The share that a cell trades with each neighbour in a second, even in still air.
const MIXING: f32 = 0.1;

pub static MAP: LazyLock<Map> = LazyLock::new(Map::read);

pub struct Map {
    /// Each cell's column and row.
    pub cells: Vec<[usize; 2]>,
    pub neighbours: Vec<Vec<usize>>,
    pub exits: [usize; 2],
    pub faces: Vec<usize>,
    pub canteen: usize,
    /// The shortest ways to each cell.
    pub ways_to: Vec<Ways>,
    /// Where each cell's air was a second ago: cells and their shares. What is missing from 1 is fresh air.
    pub draught: Vec<[(u16, f32); 5]>,
}

/// For each cell, the next on the way to some goal, and how far that goal is in metres.
#[derive(Clone)]
pub struct Ways(Vec<(u16, f32)>);

impl Ways {
    pub fn next(&self, from: usize) -> usize {
        self.0[from].0.into()
    }

    pub fn metres(&self, from: usize) -> f32 {
        self.0[from].1
    }

    /// The cells after `from`, up to the goal.
    pub fn route(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&cell| Some(self.next(cell)).filter(|&next| next != cell)).skip(1)
    }
}

impl Map {
    fn read() -> Self {
        let rows = PLAN.lines().enumerate();
        let marks = rows.flat_map(|(y, row)| row.chars().enumerate().map(move |(x, mark)| ([x, y], mark)));
        let (cells, marks): (Vec<[usize; 2]>, Vec<char>) = marks.filter(|(_, mark)| *mark != ' ').unzip();
        let marked = |wanted| (0..cells.len()).filter(|&cell| marks[cell] == wanted).collect::<Vec<_>>();
        let beside = |&[x, y]: &[usize; 2]| {
            (0..cells.len()).filter(|&other| x.abs_diff(cells[other][0]) + y.abs_diff(cells[other][1]) == 1).collect()
        };
        let mut map = Self {
            neighbours: cells.iter().map(beside).collect(),
            exits: [marked('S')[0], marked('D')[0]],
            faces: marked('F'),
            canteen: marked('C')[0],
            ways_to: Vec::new(),
            draught: Vec::new(),
            cells,
        };
        map.ways_to = (0..map.cells.len()).map(|goal| map.ways([goal], |_| 1)).collect();
        map.draught = map.draught();
        map
    }

    /// The cheapest ways to the nearest of `goals`, given what it costs to enter each cell.
    pub fn ways(&self, goals: impl IntoIterator<Item = usize>, cost: impl Fn(usize) -> u32) -> Ways {
        let mut ways: Vec<(u16, f32)> = (0..self.cells.len()).map(|cell| (cell as u16, f32::INFINITY)).collect();
        let mut costs = vec![u32::MAX; ways.len()];
        let mut pending: VecDeque<usize> = goals.into_iter().collect();
        pending.iter().for_each(|&goal| (costs[goal], ways[goal].1) = (0, 0.0));
        while let Some(cell) = pending.pop_front() {
            for &from in &self.neighbours[cell] {
                if costs[cell] + cost(cell) < costs[from] {
                    (costs[from], ways[from]) = (costs[cell] + cost(cell), (cell as u16, ways[cell].1 + CELL));
                    pending.push_back(from);
                }
            }
        }
        Ways(ways)
    }

    /// Air flows down the pressure from the shaft to the drift, as current does in a network of equal resistors. None
    /// flows into a dead end, which is why gas gathers at the faces.
    fn draught(&self) -> Vec<[(u16, f32); 5]> {
        let [shaft, drift] = self.exits;
        let mut pressure = vec![0.0; self.cells.len()];
        pressure[shaft] = 1.0;
        for _ in 0..600 {
            for (cell, around) in self.neighbours.iter().enumerate().filter(|(cell, _)| !self.exits.contains(cell)) {
                let mean = around.iter().map(|&other| pressure[other]).sum::<f32>() / around.len() as f32;
                // Overshooting settles in hundreds of rounds, not tens of thousands.
                pressure[cell] += 1.9 * (mean - pressure[cell]);
            }
        }
        let scale = FAN / pressure[self.neighbours[drift][0]];
        let shares = |cell: usize| {
            let mut shares = [(cell as u16, 0.0); 5];
            for (share, &other) in shares[1..].iter_mut().zip(&self.neighbours[cell]) {
                *share = (other as u16, MIXING + scale * (pressure[other] - pressure[cell]).max(0.0));
            }
            let fresh = if cell == shaft { FAN } else { 0.0 };
            shares[0].1 = 1.0 - fresh - shares.iter().map(|share| share.1).sum::<f32>();
            shares
        };
        (0..self.cells.len()).map(shares).collect()
    }

    /// The middle of a cell, in metres.
    pub fn centre(&self, cell: usize) -> [f32; 2] {
        self.cells[cell].map(|index| (index as f32 + 0.5) * CELL)
    }
}

#[test]
fn a_way_out_goes_round_a_costly_cell() {
    let [shaft, drift] = MAP.exits;
    assert_eq!(MAP.ways_to[shaft].metres(drift), 46.0 * CELL);
    let blocked = MAP.ways_to[shaft].route(drift).nth(22).unwrap();
    let detour = MAP.ways([shaft], |cell| if cell == blocked { 100 } else { 1 });
    // Five cells up to the next level, and five down again.
    assert_eq!(detour.metres(drift), 56.0 * CELL);
    assert!(detour.route(drift).all(|cell| cell != blocked));
}

#[test]
fn the_draught_makes_no_gas() {
    for shares in &MAP.draught {
        assert!(shares.iter().all(|share| share.1 >= 0.0) && shares.iter().map(|share| share.1).sum::<f32>() < 1.0001);
    }
}
