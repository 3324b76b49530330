//! Seeded sets of positions, for a radius of 175.

use std::f64::consts::TAU;

use fastrand::Rng;

pub const R: f64 = 175.0;

#[derive(Clone, Copy, Debug)]
pub enum Scene {
    Square,
    Cube,
    HotSpots,
    OneSpot,
    Line,
    Ring,
    /// Few distinct points at round distances, so that ties and exact edges are common.
    Duplicates,
    /// As far from the origin as is allowed, where rounding is worst.
    FarCorner,
}

pub const SCENES: [Scene; 8] = [
    Scene::Square,
    Scene::Cube,
    Scene::HotSpots,
    Scene::OneSpot,
    Scene::Line,
    Scene::Ring,
    Scene::Duplicates,
    Scene::FarCorner,
];

impl Scene {
    pub fn points(self, seed: u64, count: usize) -> Vec<[f64; 3]> {
        let rng = &mut Rng::with_seed(seed);
        let uniform = |rng: &mut Rng, side: f64| [(); 3].map(|()| (rng.f64() - 0.5) * side * R);
        // Twelve uniform draws are close to a Gaussian, and need no function that differs between platforms.
        let about = |rng: &mut Rng, spot: [f64; 3]| {
            spot.map(|part| part + ((0..12).map(|_| rng.f64()).sum::<f64>() - 6.0) * R / 2.0)
        };
        let spots = [(); 5].map(|()| uniform(rng, 5.0));
        let lattice = [(); 12].map(|()| [rng.i8(-3..=3), rng.i8(-2..=2), 0].map(|part| f64::from(part) * R / 2.0));
        let size = rng.f64();
        let point = |index: usize| match self {
            Self::Square => [uniform(rng, 8.0)[0], uniform(rng, 8.0)[1], 0.0],
            Self::Cube => uniform(rng, 5.0),
            Self::HotSpots => about(rng, spots[index % 5]),
            Self::OneSpot => about(rng, spots[0]),
            Self::Line => [index as f64 * size * R, 0.0, 0.0],
            Self::Ring => {
                let (sin, cos) = (rng.f64() * TAU).sin_cos();
                [cos, sin, 0.0].map(|part| part * R * if seed.is_multiple_of(2) { 1.0 } else { 0.8 + size })
            }
            Self::Duplicates => lattice[rng.usize(..12)],
            Self::FarCorner => uniform(rng, 4.0).map(|part| part - (1e6 - 2.0) * R),
        };
        (0..count).map(point).collect()
    }
}
