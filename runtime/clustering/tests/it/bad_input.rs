//! Bad input is an error that changes nothing.

use usgraph_clustering::{Clustering, Entry, EntryId, Error, Kind, Settings};

#[test]
fn settings_out_of_range_are_refused() {
    let default = Settings::default;
    let radii = [0.0, -1.0, f64::NAN, f64::INFINITY, 1e-200, 1e200].map(|radius| default().radius(radius));
    let others = [
        default().max_age(0.0),
        default().max_age(f64::NAN),
        default().max_entries(0),
        default().costs([]),
        default().costs([2.0, 0.5]),
        default().costs([f64::INFINITY]),
        default().full_danger(0),
    ];
    for settings in radii.into_iter().chain(others) {
        assert!(matches!(Clustering::new(settings.clone()), Err(Error::OutOfRange { .. })), "{settings:?}");
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut clustering = Clustering::new(Settings::default().max_age(1.0)).unwrap();
    clustering.insert(Entry::victim([175e6, -175e6, 0.0]), 5.0).unwrap();
    let (gone, _) = clustering.insert(Entry::victim([0, 0, 0]), 5.0).unwrap();
    clustering.remove(gone).unwrap();
    let before = clustering.save();
    for bad in [f64::NAN, f64::INFINITY, -175e6 - 1.0] {
        let position = [0.0, bad, 0.0];
        assert!(matches!(clustering.insert(Entry::victim(position), 9.0), Err(Error::BadPosition { .. })));
        assert!(matches!(clustering.insert(Entry::victim([0, 0, 0]), bad), Err(Error::BadTime { .. })));
        assert!(matches!(clustering.expire(bad), Err(Error::BadTime { .. })));
        assert!(clustering.danger(Kind::Victim, position).is_err());
        assert!(clustering.near(Kind::Victim, position, 1.0).is_err());
        assert!(clustering.segment_cost([0.0; 3], position).is_err());
    }
    assert!(matches!(
        clustering.insert(Entry::victim([0, 0, 0]).facing([f64::NAN; 3]), 9.0),
        Err(Error::BadDirection(_))
    ));
    assert!(clustering.near(Kind::Victim, [0, 0, 0], -1.0).is_err());
    assert_eq!(clustering.remove(gone), Err(Error::UnknownEntry(EntryId(1))));
    assert_eq!(clustering.expire(4.0).unwrap_err().to_string(), "time went backwards, from 5.0 to 4.0");
    assert_eq!(clustering.save(), before);
}
