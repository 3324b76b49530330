//! The building: floors of one-metre cells, read from `level.txt`, and who can see whom.

use glam::{IVec3, Vec3};

pub const STOREY: f32 = 4.0;
/// Positions are at chest height.
const CHEST: f32 = 1.0;

/// A column, a row and a floor.
pub type Cell = IVec3;

pub const WALL: u8 = b'#';
/// An opening in the floor.
pub const VOID: u8 = b'~';
/// Stops feet but not bullets.
pub const GRATE: u8 = b'=';
pub const STAIRS_UP: u8 = b'^';
pub const STAIRS_DOWN: u8 = b'v';
pub const START: u8 = b'S';
pub const EXIT: u8 = b'E';
/// Where the shooter hides first, and then. It faces down the page.
pub const POSTS: [u8; 2] = *b"AB";

pub struct Level {
    /// The lowest first.
    pub floors: Vec<&'static str>,
    pub size: IVec3,
    tiles: Vec<u8>,
}

impl Level {
    pub fn load() -> Self {
        let blocks = include_str!("../level.txt").split("\n\n");
        let plans: Vec<Vec<&str>> = blocks.map(|block| block.lines().collect()).collect();
        let size = IVec3::new(plans[0][1].len() as i32, plans[0].len() as i32 - 1, plans.len() as i32);
        let tiles: Vec<u8> = plans.iter().flat_map(|plan| plan[1..].iter().flat_map(|row| row.bytes())).collect();
        assert_eq!(tiles.len() as i32, size.element_product(), "every floor of level.txt is the same rectangle");
        Self { floors: plans.iter().map(|plan| plan[0]).collect(), size, tiles }
    }

    pub fn index(&self, cell: Cell) -> usize {
        ((cell.z * self.size.y + cell.y) * self.size.x + cell.x) as usize
    }

    /// The outermost cells are walls, so no walk or ray leaves the level.
    pub fn tile(&self, cell: Cell) -> u8 {
        self.tiles[self.index(cell)]
    }

    /// In the order of [`Self::index`].
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let IVec3 { x: width, y: depth, .. } = self.size;
        (0..self.size.element_product()).map(move |at| Cell::new(at % width, at / width % depth, at / (width * depth)))
    }

    pub fn find(&self, tile: u8) -> Vec<Cell> {
        self.cells().filter(|&cell| self.tile(cell) == tile).collect()
    }

    pub fn is_walkable(&self, cell: Cell) -> bool {
        ![WALL, VOID, GRATE].contains(&self.tile(cell))
    }

    /// The cells one step away. A diagonal step may not cut a corner.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y))).filter(|&step| step != (0, 0));
        let clear = move |&(x, y): &(i32, i32)| {
            [(x, y), (x, 0), (0, y)].iter().all(|&(x, y)| self.is_walkable(cell + Cell::new(x, y, 0)))
        };
        let stairs = match self.tile(cell) {
            STAIRS_UP => Some(cell + Cell::Z),
            STAIRS_DOWN => Some(cell - Cell::Z),
            _ => None,
        };
        around.filter(clear).map(move |(x, y)| cell + Cell::new(x, y, 0)).chain(stairs)
    }

    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let steps = (from.distance(to) * 4.0).ceil() as u32;
        let mut previous = cell_at(from);
        (1..=steps).all(|step| {
            let cell = cell_at(from.lerp(to, step as f32 / steps as f32));
            let through_floor = cell.z != previous.z && self.tile(cell.with_z(cell.z.max(previous.z))) != VOID;
            previous = cell;
            !through_floor && self.tile(cell) != WALL
        })
    }
}

pub fn centre(cell: Cell) -> Vec3 {
    Vec3::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5, cell.z as f32 * STOREY + CHEST)
}

pub fn cell_at(position: Vec3) -> Cell {
    (position / Vec3::new(1.0, 1.0, STOREY)).floor().as_ivec3()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_post_sees_its_own_way_and_no_other() {
        let level = Level::load();
        let (hall, cellar, gallery) = (Cell::new(20, 7, 1), Cell::new(19, 12, 0), Cell::new(25, 1, 2));
        let seen = |post| [hall, cellar, gallery].map(|cell| level.sees(centre(level.find(post)[1]), centre(cell)));
        assert_eq!(POSTS.map(seen), [[true, false, false], [false, true, false]]);
    }
}
