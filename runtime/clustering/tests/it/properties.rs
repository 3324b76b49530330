//! After every operation on random scenes: the invariants hold, the report is true, and the plain version agrees.

use std::collections::BTreeMap;

use fastrand::Rng;
use usgraph_clustering::{Changes, ClusterId, Clustering, Entry, EntryId, Kind};

use crate::plain::{Plain, Point, squared_distance};
use crate::scenes::{R, SCENES, Scene};

type State = BTreeMap<ClusterId, (Point, Vec<u64>)>;

fn state(clustering: &Clustering) -> State {
    let members = |id| clustering.members(id).unwrap().iter().map(|entry| entry.0).collect();
    clustering.clusters(Kind::Victim).map(|cluster| (cluster.id, (cluster.centre, members(cluster.id)))).collect()
}

fn assert_invariants(state: &State, points: &[Point], live: &[u64]) {
    let mut held: Vec<u64> = state.values().flat_map(|(_, members)| members).copied().collect();
    held.sort_unstable();
    assert_eq!(held, live, "each entry is in exactly one cluster");
    let inside = |centre: Point, &entry: &u64| squared_distance(centre, points[entry as usize]) <= R * R * (1.0 + 1e-9);
    for (id, (centre, members)) in state {
        assert!(!members.is_empty(), "no cluster is empty");
        let mean = [0, 1, 2]
            .map(|axis| members.iter().map(|&entry| points[entry as usize][axis]).sum::<f64>() / members.len() as f64);
        assert!(squared_distance(mean, *centre).sqrt() < 1e-6 * R, "the centre is the mean");
        assert!(members.iter().all(|entry| inside(*centre, entry)), "every member is inside");
        for (other, (parent, others)) in state {
            let nested =
                other != id && members.len() <= others.len() && members.iter().all(|entry| inside(*parent, entry));
            assert!(!nested, "no cluster is a child of another");
        }
    }
}

fn assert_report(changes: &Changes, before: &State, after: &State) {
    let only_in = |a: &State, b: &State| a.keys().copied().filter(|id| !b.contains_key(id)).collect::<Vec<_>>();
    assert_eq!(changes.created(), only_in(after, before));
    assert_eq!(changes.deleted(), only_in(before, after));
    assert!(changes.changed().is_sorted_by(|a, b| a < b) && changes.settled());
    assert!(changes.changed().iter().all(|id| before.contains_key(id) && after.contains_key(id)));
    for (id, cluster) in after {
        assert!(before.get(id).is_none_or(|old| old == cluster || changes.changed().contains(id)));
    }
}

fn assert_agrees(state: &State, plain: &Plain) {
    let sorted = |members: &[u64]| {
        let mut members = members.to_vec();
        members.sort_unstable();
        members
    };
    let expected =
        plain.clusters.iter().map(|cluster| (ClusterId(cluster.id), (cluster.centre, sorted(&cluster.members))));
    assert_eq!(*state, expected.collect());
}

/// Inserts every point, removing some on the way and the rest at the end. Returns the releases and merges.
fn run(scene: Scene, seed: u64, count: usize, check_every: usize) -> (usize, usize) {
    println!("{scene:?}, seed {seed}");
    let (points, mut rng) = (scene.points(seed, count), Rng::with_seed(seed));
    let (mut clustering, mut plain) = (Clustering::default(), Plain::new(R));
    let (mut live, mut next, mut before, mut totals) = (Vec::new(), 0, State::new(), (0, 0));
    for step in 0..2 * count {
        let changes = if next < count && (live.is_empty() || rng.u8(..5) > 0) {
            plain.insert(points[next]);
            let (id, changes) = clustering.insert(Entry::victim(points[next]), 0.0).unwrap();
            live.push(id.0);
            next += 1;
            changes
        } else {
            let id = live.remove(rng.usize(..live.len()));
            plain.remove(id);
            clustering.remove(EntryId(id)).unwrap()
        };
        assert_eq!((changes.releases(), changes.merges()), (plain.releases, plain.merges));
        totals = (totals.0 + changes.releases(), totals.1 + changes.merges());
        if step % check_every == 0 {
            let after = state(&clustering);
            assert_invariants(&after, &points, &live);
            assert_agrees(&after, &plain);
            if check_every == 1 {
                assert_report(&changes, &before, &after);
            }
            before = after;
        }
    }
    assert_eq!(clustering.clusters(Kind::Victim).len(), 0);
    totals
}

#[test]
fn every_operation_keeps_the_invariants_and_matches_the_plain_version() {
    let totals = SCENES.iter().flat_map(|&scene| (0..10).map(move |seed| run(scene, seed, 150, 1)));
    let (releases, merges) = totals.fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
    assert!(releases > 300 && merges > 300, "the scenes exercise too little: {releases} releases, {merges} merges");
}

#[test]
fn large_clusters_and_large_grids_match_the_plain_version() {
    for scene in [Scene::OneSpot, Scene::HotSpots, Scene::Ring, Scene::Line] {
        run(scene, 11, 2000, 100);
    }
}
