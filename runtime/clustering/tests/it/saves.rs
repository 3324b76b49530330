//! Saves go on identically, stay readable, and are refused when damaged.

use usgraph_clustering::{Clustering, Entry, EntryId, Error, Kind, Settings};

use crate::scenes::SCENES;

/// Written by release 0.1.0 from [`sample`]. Never write it again: every later release must read it.
const VERSION_1: &[u8] = include_bytes!("version-1.clusters");

fn sample() -> Clustering {
    let settings = Settings::default().radius(10.0).max_age(60.0).max_entries(9).costs([2.0, 4.0]).full_danger(3);
    let mut clustering = Clustering::new(settings).unwrap();
    for (time, x) in [0.1, 0.2, 7.3, 100.0, 50.0].into_iter().enumerate() {
        clustering.insert(Entry::victim([x, 1.0, -2.0]), time as f64).unwrap();
    }
    clustering.insert(Entry::instigator([5, 5, 5]).facing([3, 4, 0]), 7.0).unwrap();
    clustering.remove(EntryId(3)).unwrap();
    clustering
}

#[test]
fn the_stored_file_of_version_1_loads() {
    assert_eq!(Clustering::load(VERSION_1).unwrap().save(), sample().save());
}

#[test]
fn a_loaded_game_goes_on_to_the_bit() {
    for scene in SCENES {
        let mut original = Clustering::new(Settings::default().max_age(150.0).max_entries(90)).unwrap();
        let mut loaded = original.clone();
        for (index, point) in scene.points(7, 400).into_iter().enumerate() {
            if index % 37 == 0 {
                loaded = Clustering::load(&loaded.save()).unwrap();
            }
            let kind = if index % 3 == 0 { Kind::Instigator } else { Kind::Victim };
            let (entry, time) = (Entry::new(kind, point).facing(point), index as f64);
            assert_eq!(loaded.insert(entry, time), original.insert(entry, time));
            assert_eq!(loaded.expire(time), original.expire(time));
            assert!(loaded.near(kind, point, 900.0).unwrap().eq(original.near(kind, point, 900.0).unwrap()));
            assert_eq!(
                loaded.segment_cost(point, point.map(|p| p + 400.0)),
                original.segment_cost(point, point.map(|p| p + 400.0))
            );
        }
        assert_eq!(loaded.save(), original.save());
    }
}

fn with_each_bit_flipped(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..bytes.len() * 8).map(|bit| {
        let mut damaged = bytes.to_vec();
        damaged[bit / 8] ^= 1 << (bit % 8);
        damaged
    })
}

#[test]
fn any_flipped_bit_cut_or_tail_is_refused() {
    let cuts = (0..VERSION_1.len()).map(|length| VERSION_1[..length].to_vec());
    for damaged in with_each_bit_flipped(VERSION_1).chain(cuts).chain([[VERSION_1, &[0]].concat()]) {
        assert!(matches!(Clustering::load(&damaged), Err(Error::DamagedSave(_) | Error::SaveVersion(_))));
    }
}

#[test]
fn a_cluster_whose_sum_has_drifted_still_loads_once_it_has_shrunk() {
    let mut clustering = Clustering::new(Settings::default().radius(10.0)).unwrap();
    (0..10).for_each(|_| drop(clustering.insert(Entry::victim([3, 0, 0]), 0.0).unwrap()));
    let mut bytes = clustering.save();
    let sum = bytes.windows(8).position(|bytes| bytes == 30_f64.to_le_bytes()).unwrap();
    bytes[sum..sum + 8].copy_from_slice(&30.5_f64.to_le_bytes());
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());

    let mut drifted = Clustering::load(&bytes).unwrap();
    (0..8).for_each(|id| drop(drifted.remove(EntryId(id)).unwrap()));
    let loaded = Clustering::load(&drifted.save()).unwrap();
    assert_eq!(
        loaded.clusters(Kind::Victim).map(|it| (it.centre, it.count)).collect::<Vec<_>>(),
        [([3.25, 0.0, 0.0], 2)]
    );
}

#[test]
fn a_later_version_is_named() {
    let later = [b"USGC\x02\0\0\0", &VERSION_1[8..]].concat();
    assert_eq!(Clustering::load(&later).unwrap_err(), Error::SaveVersion(2));
}

#[test]
fn damage_under_a_correct_checksum_is_refused_or_harmless() {
    let mut refused = 0;
    for mut bytes in with_each_bit_flipped(&VERSION_1[..VERSION_1.len() - 4]) {
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let Ok(mut loaded) = Clustering::load(&bytes) else {
            refused += 1;
            continue;
        };
        loaded.insert(Entry::victim([0, 0, 0]), f64::MAX).unwrap();
        loaded.expire(f64::MAX).unwrap();
        assert_eq!(loaded.entry_count(Kind::Victim), loaded.clusters(Kind::Victim).map(|c| c.count).sum());
    }
    assert!(refused > 500);
}
