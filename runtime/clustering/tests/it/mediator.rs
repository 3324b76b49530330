//! Navigation follows the clusters of victims, and hears only of those that change.

use std::collections::BTreeMap;

use usgraph_clustering::{ClusterId, Clustering, Death, EntryId, Kind, Mediator, Navigation, Settings, Volume};

use crate::scenes::Scene;

#[derive(Default)]
struct Volumes {
    by_id: BTreeMap<ClusterId, Volume>,
    calls: usize,
}

impl Navigation for Volumes {
    fn set_volume(&mut self, volume: Volume) {
        self.by_id.insert(volume.id, volume);
        self.calls += 1;
    }

    fn remove_volume(&mut self, id: ClusterId) {
        assert!(self.by_id.remove(&id).is_some(), "volume {id} was never set");
        self.calls += 1;
    }
}

#[test]
fn volumes_follow_the_victims_through_deaths_ageing_and_loading() {
    let clustering = Clustering::new(Settings::default().max_age(60.0)).unwrap();
    let mut mediator = Mediator::new(clustering, Volumes::default());
    for (second, places) in Scene::HotSpots.points(5, 600).chunks(2).enumerate() {
        mediator.report(Death::at(second as f64).victim(places[0]).instigator(places[1], [1.0, 0.0, 0.0])).unwrap();
        mediator.expire(second as f64).unwrap();
        let costs = Settings::default().costs;
        let expected =
            mediator.clustering().clusters(Kind::Victim).map(|c| (c.id, c.centre, costs[c.count.min(8) - 1]));
        assert!(mediator.navigation().by_id.values().map(|v| (v.id, v.centre, v.cost)).eq(expected));
    }
    let loaded = Mediator::new(Clustering::load(&mediator.clustering().save()).unwrap(), Volumes::default());
    assert_eq!(loaded.navigation().by_id, mediator.navigation().by_id);
}

#[test]
fn only_changed_volumes_are_replaced() {
    let mut mediator = Mediator::new(crate::examples::along_x(&[0, 1000, 2000]), Volumes::default());
    mediator.navigation_mut().calls = 0;
    let changes = mediator.report(Death::at(1.0).victim([1010, 0, 0]).instigator([0, 0, 0], [0, 0, 0])).unwrap();
    assert_eq!(changes.inserted(), [EntryId(3), EntryId(4)]);
    assert_eq!((mediator.navigation().calls, mediator.navigation().by_id[&ClusterId(1)].tier), (1, 1));
    mediator.remove(EntryId(0)).unwrap();
    assert_eq!((mediator.navigation().calls, mediator.navigation().by_id.len()), (2, 2));
}

#[test]
fn a_death_with_one_bad_position_records_neither() {
    let mut mediator = Mediator::new(Clustering::default(), ());
    assert!(mediator.report(Death::at(1.0).victim([0, 0, 0]).instigator([f64::NAN; 3], [0.0; 3])).is_err());
    assert_eq!(mediator.clustering().save(), Clustering::default().save());
}
