//! Small cases whose results can be worked out on paper, with a radius of 175.

use usgraph_clustering::{ClusterId, Clustering, Entry, EntryId, Kind};

pub fn from_points(points: impl IntoIterator<Item = [f64; 3]>) -> Clustering {
    let mut clustering = Clustering::default();
    for point in points {
        assert!(clustering.insert(Entry::victim(point), 0.0).unwrap().1.settled());
    }
    clustering
}

pub fn along_x(xs: &[i32]) -> Clustering {
    from_points(xs.iter().map(|&x| [f64::from(x), 0.0, 0.0]))
}

/// Each cluster as `id [members] x`.
fn describe(clustering: &Clustering) -> String {
    let members = |id| clustering.members(id).unwrap().iter().map(|entry| entry.0).collect::<Vec<_>>();
    let clusters = clustering.clusters(Kind::Victim).map(|c| format!("{} {:?} {}", c.id, members(c.id), c.centre[0]));
    clusters.collect::<Vec<_>>().join("; ")
}

#[test]
fn the_centre_is_the_mean() {
    let clustering = from_points([[0.0, 0.0, 0.0], [60.0, 0.0, 0.0], [0.0, 90.0, 30.0]]);
    assert_eq!(clustering.cluster(ClusterId(0)).unwrap().centre, [20.0, 30.0, 10.0]);
}

#[test]
fn only_lone_entries_pair_and_up_to_two_radii() {
    assert_eq!(describe(&along_x(&[0, 350])), "0 [0, 1] 175");
    assert_eq!(describe(&along_x(&[0, 351])), "0 [0] 0; 1 [1] 351");
    assert_eq!(describe(&along_x(&[0, 0, 200])), "0 [0, 1] 0; 1 [2] 200");
}

#[test]
fn mass_beats_nearness_and_a_tie_goes_to_the_lower_id() {
    assert_eq!(describe(&along_x(&[0, 0, 0, 0, 250, 150])), "0 [0, 1, 2, 3, 5] 30; 1 [4] 250");
    assert_eq!(describe(&along_x(&[0, 0, 300, 300, 150])), "0 [0, 1, 4] 50; 1 [2, 3] 300");
}

#[test]
fn a_member_left_behind_is_released() {
    assert_eq!(describe(&along_x(&[0, 340, 300])), "0 [1, 2] 320; 1 [0] 0");
    let mut clustering = along_x(&[40, 280, 0, 280]);
    assert_eq!(describe(&clustering), "0 [0, 1, 2, 3] 150");
    assert_eq!(clustering.remove(EntryId(0)).unwrap().releases(), 1);
    assert_eq!(describe(&clustering), "0 [1, 3] 280; 1 [2] 0");
}

#[test]
fn a_cluster_within_a_larger_one_is_merged() {
    assert_eq!(describe(&along_x(&[0, 0, 0, 190, 90])), "0 [0, 1, 2, 3, 4] 56");
    assert_eq!(describe(&along_x(&[300, 80, 0, 100])), "0 [1, 2, 3] 60; 2 [0] 300");
}

#[test]
fn a_larger_cluster_may_lie_within_a_smaller_one() {
    let clustering = from_points([[166.0, 0.0, 0.0]; 40].into_iter().chain([[0.0, 85.0, 0.0], [0.0, -85.0, 0.0]]));
    let found: Vec<_> = clustering.clusters(Kind::Victim).map(|c| (c.id.0, c.count, c.centre)).collect();
    assert_eq!(found, [(0, 40, [166.0, 0.0, 0.0]), (1, 2, [0.0; 3])]);
}

#[test]
fn a_line_breaks_into_runs_and_duplicates_stay_together() {
    let shape =
        |clustering: Clustering| clustering.clusters(Kind::Victim).map(|c| (c.centre[0], c.count)).collect::<Vec<_>>();
    let line = along_x(&[0, 100, 200, 300, 400, 500, 600, 700, 800, 900]);
    assert_eq!(shape(line), [(100.0, 3), (400.0, 3), (700.0, 3), (900.0, 1)]);
    assert_eq!(shape(from_points([[5.0; 3]; 50])), [(5.0, 50)]);
}

#[test]
fn kinds_share_ids_but_never_a_cluster() {
    let mut clustering = along_x(&[0]);
    let (id, changes) = clustering.insert(Entry::instigator([0.0_f32; 3]), 0.0).unwrap();
    assert_eq!((id, changes.created()), (EntryId(1), &[ClusterId(1)][..]));
    assert_eq!(clustering.cluster_of(id).unwrap().kind, Kind::Instigator);
    assert_eq!(describe(&clustering), "0 [0] 0");
}

#[test]
fn direction_is_the_normalised_sum_of_unit_directions() {
    let mut clustering = Clustering::default();
    let mut face = |direction: [f64; 3]| {
        let (id, _) = clustering.insert(Entry::instigator([0, 0, 0]).facing(direction), 0.0).unwrap();
        clustering.cluster_of(id).unwrap().direction.map(|part| (part * 1e6).round())
    };
    assert_eq!(face([0.0; 3]), [0.0; 3]);
    assert_eq!(face([1e300, 0.0, 0.0]), [1e6, 0.0, 0.0]);
    assert_eq!(face([0.0, 1e-300, 0.0]), [707_107.0, 707_107.0, 0.0]);
    face([-1.0, 0.0, 0.0]);
    assert_eq!(face([0.0, -3.0, 0.0]), [0.0; 3]);
    clustering.remove(EntryId(4)).unwrap();
    assert_eq!(clustering.cluster(ClusterId(0)).unwrap().direction, [0.0, 1.0, 0.0]);
    assert_eq!(clustering.entry(EntryId(1)), Some(Entry::instigator([0, 0, 0]).facing([1, 0, 0])));
}

#[test]
fn direction_follows_a_cluster_as_it_grows_and_shrinks() {
    let mut clustering = Clustering::default();
    // Entry 0 faces along y, and the others along x.
    let expect = |clustering: &Clustering, along_x: u64| {
        let [x, y, _] = clustering.cluster(ClusterId(0)).unwrap().direction;
        assert!((x / y - along_x as f64).abs() < 1e-9, "{along_x}: {x}, {y}");
    };
    for id in 0..20 {
        clustering.insert(Entry::victim([0, 0, 0]).facing(if id == 0 { [0, 1, 0] } else { [1, 0, 0] }), 0.0).unwrap();
        expect(&clustering, id);
    }
    for id in 1..20 {
        clustering.remove(EntryId(id)).unwrap();
        expect(&clustering, 19 - id);
    }
}
