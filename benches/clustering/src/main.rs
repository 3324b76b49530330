//! How an insert's cost and memory grow with the number of entries, and how it compares with the plain version.
//!
//! Run with `cargo run --release`; add `-- --plain` for the comparison, which takes a minute.

#[path = "../../../runtime/clustering/tests/it/plain.rs"]
mod plain;

use std::hint::black_box;
use std::time::Instant;

use cpu_time::ThreadTime;
use fastrand::Rng;
use plain::{Plain, Point};
use usgraph_clustering::{Clustering, Entry, Kind};

const R: f64 = 175.0;
const ROUNDS: usize = 3;

#[derive(Clone, Copy, Debug)]
enum Scene {
    /// One entry per R², on flat ground.
    Square,
    /// One entry per R³.
    Cube,
    /// A Gaussian with σ = R/2.
    HotSpot,
    /// So far apart that nearly every entry is a cluster: the worst case for memory.
    Lone,
}

fn points(scene: Scene, count: usize) -> Vec<Point> {
    let rng = &mut Rng::with_seed(1);
    let size = count as f64;
    let point = |_| match scene {
        Scene::Square => [rng.f64(), rng.f64(), 0.0].map(|part| part * size.sqrt() * R),
        Scene::Cube => [(); 3].map(|()| rng.f64() * size.cbrt() * R),
        Scene::HotSpot => [(); 3].map(|()| gaussian(rng) * R / 2.0),
        Scene::Lone => [(); 3].map(|()| rng.f64() * size.cbrt() * R * 20.0),
    };
    (0..count).map(point).collect()
}

fn gaussian(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos()
}

fn insert(clustering: &mut Clustering, point: Point) {
    black_box(clustering.insert(Entry::victim(point), 0.0).expect("the scenes are in range"));
}

fn build(points: &[Point]) -> Clustering {
    let mut clustering = Clustering::default();
    points.iter().for_each(|&point| insert(&mut clustering, point));
    clustering
}

/// Nanoseconds of this thread's processor time for each of `count` items. Dropping the result is not timed.
fn nanoseconds_each<T>(count: usize, work: impl FnOnce() -> T) -> f64 {
    let start = ThreadTime::now();
    let result = work();
    let elapsed = start.elapsed();
    black_box(result);
    elapsed.as_secs_f64() * 1e9 / count as f64
}

/// The slowest insert in microseconds. Each insert counts its best round, which leaves out the system's pauses.
fn worst_insert(points: &[Point]) -> f64 {
    let mut best = vec![f64::INFINITY; points.len()];
    for _ in 0..ROUNDS {
        let mut clustering = Clustering::default();
        for (&point, best) in points.iter().zip(&mut best) {
            let start = Instant::now();
            insert(&mut clustering, point);
            *best = best.min(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    best.into_iter().fold(0.0, f64::max)
}

fn peak_bytes_each(points: &[Point]) -> u64 {
    allocation_counter::measure(|| drop(build(points))).bytes_max / points.len() as u64
}

fn growth(scene: Scene) {
    let (small, large) = (points(scene, 10_000), points(scene, 1_000_000));
    let (mut at_small, mut at_large) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        for _ in 0..10 {
            at_small = at_small.min(nanoseconds_each(small.len(), || build(&small)));
        }
        at_large = at_large.min(nanoseconds_each(large.len(), || build(&large)));
    }
    println!(
        "{scene:?}: mean insert {at_small:.0} ns to 10,000 and {at_large:.0} ns to 1,000,000 ({:.2}x); worst {:.0} µs; {} and {} bytes an entry",
        at_large / at_small,
        worst_insert(&large),
        peak_bytes_each(&small),
        peak_bytes_each(&large),
    );
}

fn against_plain(scene: Scene) {
    let points = points(scene, 100_000);
    let (mut ours, mut plain, mut reference) = (f64::INFINITY, f64::INFINITY, Plain::new(R));
    for _ in 0..2 {
        for _ in 0..10 {
            ours = ours.min(nanoseconds_each(points.len(), || build(&points)));
        }
        reference = Plain::new(R);
        plain = plain.min(nanoseconds_each(points.len(), || points.iter().for_each(|&point| reference.insert(point))));
    }
    let centres = reference.clusters.iter().map(|cluster| cluster.centre);
    assert!(build(&points).clusters(Kind::Victim).map(|cluster| cluster.centre).eq(centres), "the results differ");
    println!("{scene:?}: mean insert to 100,000 is {ours:.0} ns, and {plain:.0} ns plain ({:.0}x)", plain / ours);
}

fn main() {
    if std::env::args().any(|argument| argument == "--plain") {
        [Scene::Square, Scene::HotSpot].into_iter().for_each(against_plain);
    } else {
        [Scene::Square, Scene::Cube, Scene::HotSpot, Scene::Lone].into_iter().for_each(growth);
    }
}
