//! Danger, nearby clusters and the cost of a segment, against formulas and brute force.

use usgraph_clustering::{Cluster, Clustering, Entry, Kind, Settings};

use crate::examples::{along_x, from_points};
use crate::plain::{Point, squared_distance};
use crate::scenes::{R, Scene};

/// Some hundreds of clusters of all sizes.
fn crowded() -> (Clustering, Vec<Cluster>) {
    let wide = Scene::Cube.points(1, 1500).into_iter().map(|point| point.map(|part| part * 2.5));
    let clustering = from_points(wide.chain(Scene::HotSpots.points(2, 300)));
    let clusters = clustering.clusters(Kind::Victim).collect();
    (clustering, clusters)
}

fn largest_covering(clusters: &[Cluster], point: Point) -> usize {
    clusters.iter().filter(|c| squared_distance(c.centre, point) <= R * R).map(|c| c.count).max().unwrap_or(0)
}

#[test]
fn a_segment_costs_its_pieces_times_their_tiers() {
    let two = along_x(&[0, 0]);
    assert_eq!(two.segment_cost([-500, 0, 0], [500, 0, 0]), Ok(105_650.0));
    assert_eq!(two.segment_cost([0, 0, 0], [0, 0, 10]), Ok(3_000.0));
    assert_eq!(two.segment_cost([-500, 175, 0], [500, 175, 0]), Ok(1_000.0));
    assert_eq!(two.segment_cost([1, 1, 1], [1, 1, 1]), Ok(0.0));
    assert_eq!(two.segment_cost([-175e6, 0.0, 0.0], [175e6, 0.0, 0.0]), Ok(350e6 + 350.0 * 299.0));
    assert_eq!(along_x(&[0; 20]).segment_cost([0, 0, 0], [1, 0, 0]), Ok(7_500.0));
    let overlapping = along_x(&[0, 0, 200]);
    assert_eq!(overlapping.segment_cost([0, 0, 0], [400, 0, 0]), Ok(175.0 * 300.0 + 200.0 * 100.0 + 25.0));
}

#[test]
fn costs_can_be_replaced_and_instigators_cost_nothing() {
    let mut clustering = Clustering::new(Settings::default().radius(1.0).costs([5.0]).full_danger(2)).unwrap();
    clustering.insert(Entry::victim([0, 0, 0]), 0.0).unwrap();
    clustering.insert(Entry::instigator([4, 0, 0]), 0.0).unwrap();
    assert_eq!(clustering.segment_cost([-2, 0, 0], [8, 0, 0]), Ok(8.0 + 2.0 * 5.0));
    assert_eq!(clustering.danger(Kind::Victim, [4, 0, 0]), Ok(0.0));
    assert_eq!(clustering.danger(Kind::Instigator, [4, 0, 0]), Ok(0.5));
}

#[test]
fn segment_cost_matches_a_fine_sum() {
    let (clustering, clusters) = crowded();
    let costs = [&[1.0], &Settings::default().costs[..]].concat();
    for ends in Scene::Cube.points(3, 12).chunks(2) {
        let (from, to) = (ends[0].map(|part| part * 2.0), ends[1]);
        let at = |step| [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * (f64::from(step) + 0.5) / 2000.0);
        let sum: f64 = (0..2000).map(|step| costs[largest_covering(&clusters, at(step)).min(8)]).sum();
        let expected = sum * squared_distance(from, to).sqrt() / 2000.0;
        let cost = clustering.segment_cost(from, to).unwrap();
        assert!((cost / expected - 1.0).abs() < 0.005, "{cost} against {expected}");
        assert!((clustering.segment_cost(to, from).unwrap() / cost - 1.0).abs() < 1e-9);
    }
}

#[test]
fn danger_and_near_match_brute_force() {
    let (clustering, mut clusters) = crowded();
    for (index, point) in Scene::Cube.points(4, 100).into_iter().enumerate() {
        let danger = largest_covering(&clusters, point).min(8) as f32 / 8.0;
        assert_eq!(clustering.danger(Kind::Victim, point), Ok(danger));
        let distance = [0.0, R, 3.0 * R, 6.0 * R, f64::INFINITY][index % 5];
        clusters.sort_by(|a, b| squared_distance(a.centre, point).total_cmp(&squared_distance(b.centre, point)));
        let expected = clusters.iter().copied().filter(|c| squared_distance(c.centre, point) <= distance * distance);
        assert!(clustering.near(Kind::Victim, point, distance).unwrap().eq(expected.clone()));
        let mut near = clustering.near(Kind::Victim, point, distance).unwrap();
        assert_eq!(near.by_ref().take(index).map(|_| 1).sum::<usize>() + near.count(), expected.count());
    }
}

#[test]
fn near_breaks_ties_by_id() {
    let lattice = (0..343).map(|i| [i % 7, i / 7 % 7, i / 49].map(|part| f64::from(part - 3) * 400.0));
    let clustering = from_points(lattice);
    let near = clustering.near(Kind::Victim, [0, 0, 0], 1e4).unwrap();
    let found: Vec<_> = near.map(|c| (squared_distance(c.centre, [0.0; 3]), c.id)).collect();
    assert!(found.len() == 343 && found.is_sorted_by(|a, b| a < b));
}

#[test]
fn queries_allocate_nothing() {
    let (clustering, clusters) = crowded();
    let allocations = allocation_counter::measure(|| {
        assert!(clustering.danger(Kind::Victim, clusters[0].centre).unwrap() > 0.0);
        assert!(clustering.segment_cost([-900, 0, 0], [900, 50, 0]).unwrap() > 1800.0);
        assert_eq!(clustering.near(Kind::Victim, [0, 0, 0], 1e9).unwrap().map(|_| 1).sum::<usize>(), clusters.len());
    });
    assert_eq!(allocations.count_total, 0);
}
