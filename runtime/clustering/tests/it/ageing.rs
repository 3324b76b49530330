//! Entries that go by age or by number, and the memory that entries take.

use usgraph_clustering::{ClusterId, Clustering, Entry, EntryId, Kind, Settings};

use crate::scenes::Scene;

#[test]
fn entries_expire_on_reaching_the_age() {
    let mut clustering = Clustering::new(Settings::default().max_age(10.0)).unwrap();
    clustering.insert(Entry::victim([0, 0, 0]), 0.0).unwrap();
    clustering.insert(Entry::instigator([0, 0, 0]), 1.0).unwrap();
    clustering.insert(Entry::victim([100, 0, 0]), 5.0).unwrap();
    assert!(clustering.expire(9.5).unwrap().removed().is_empty());
    let changes = clustering.expire(11.0).unwrap();
    assert_eq!(changes.removed(), [EntryId(0), EntryId(1)]);
    assert_eq!((changes.changed(), changes.deleted()), (&[ClusterId(0)][..], &[ClusterId(1)][..]));
    assert_eq!(clustering.cluster(ClusterId(0)).unwrap().centre, [100.0, 0.0, 0.0]);
}

#[test]
fn nothing_expires_by_default() {
    let mut clustering = crate::examples::along_x(&[0]);
    assert!(clustering.expire(1e12).unwrap().removed().is_empty());
}

#[test]
fn a_window_counts_each_kind_and_is_the_same_as_removing_the_oldest() {
    let (mut window, mut by_id) =
        (Clustering::new(Settings::default().max_entries(50)).unwrap(), Clustering::default());
    for (index, point) in Scene::HotSpots.points(1, 600).into_iter().enumerate() {
        let entry = Entry::new([Kind::Victim, Kind::Instigator][index % 2], point);
        let (_, changes) = window.insert(entry, 0.0).unwrap();
        by_id.insert(entry, 0.0).unwrap();
        let oldest = (index as u64).checked_sub(100).map(EntryId);
        assert_eq!(changes.removed(), oldest.as_slice());
        if let Some(oldest) = oldest {
            by_id.remove(oldest).unwrap();
        }
        assert!(window.clusters(entry.kind).eq(by_id.clusters(entry.kind)));
    }
}

#[test]
fn an_entry_that_is_alone_takes_under_200_bytes() {
    let points = Scene::Cube.points(1, 10_000);
    let memory = allocation_counter::measure(|| {
        let mut clustering = Clustering::default();
        for point in &points {
            clustering.insert(Entry::victim(point.map(|part| part * 100.0)), 0.0).unwrap();
        }
        assert!(clustering.clusters(Kind::Victim).len() > 9_900);
    });
    assert!(memory.bytes_max < 200 * 10_000, "{memory:?}");
}

#[test]
fn a_window_keeps_memory_bounded() {
    let mut clustering = Clustering::new(Settings::default().max_entries(100)).unwrap();
    let mut walk = |range: std::ops::Range<i32>| {
        let insert = |step| drop(clustering.insert(Entry::victim([step * 90, 0, 0]), 0.0).unwrap());
        allocation_counter::measure(|| range.for_each(insert)).bytes_current
    };
    walk(0..5_000);
    assert!(walk(5_000..25_000) < 4_096);
}
