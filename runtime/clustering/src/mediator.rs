//! From a death to path costs: records the death, and tells navigation about just the clusters that changed.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::{Changes, Cluster, ClusterId, Clustering, Entry, EntryId, Error, Kind};

/// A character's death, with whichever of the two positions the game wants recorded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Death {
    time: f64,
    victim: Option<Entry>,
    instigator: Option<Entry>,
}

impl Death {
    /// A death at this game time, with no position yet.
    pub fn at(time: f64) -> Self {
        Self { time, victim: None, instigator: None }
    }

    /// Adds where the character fell.
    #[must_use]
    pub fn victim<S: Into<f64>>(self, position: impl Into<[S; 3]>) -> Self {
        Self { victim: Some(Entry::victim(position)), ..self }
    }

    /// Adds where the killer stood, and which way it faced (zero if unknown).
    #[must_use]
    pub fn instigator<S: Into<f64>>(self, position: impl Into<[S; 3]>, facing: impl Into<[S; 3]>) -> Self {
        Self { instigator: Some(Entry::instigator(position).facing(facing)), ..self }
    }
}

impl Clustering {
    /// Records a death: inserts the victim's position, then the killer's.
    ///
    /// # Errors
    /// As [`insert`](Self::insert). Then neither position is recorded.
    pub fn report(&mut self, death: Death) -> Result<Changes, Error> {
        let entries: SmallVec<[Entry; 2]> = death.victim.into_iter().chain(death.instigator).collect();
        self.insert_all(&entries, death.time)
    }
}

/// A sphere in which travel costs more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volume {
    /// The cluster of victims that it stands for.
    pub id: ClusterId,
    /// The sphere's centre.
    pub centre: [f64; 3],
    /// The sphere's radius.
    pub radius: f64,
    /// How many died there.
    pub count: usize,
    /// The index of its cost in [`Settings::costs`](field@crate::Settings::costs), for engines with a class a cost.
    pub tier: usize,
    /// What travel inside it is multiplied by.
    pub cost: f64,
}

/// A game's navigation data, as the [`Mediator`] needs it.
pub trait Navigation {
    /// Adds a volume, or replaces the one with the same id.
    fn set_volume(&mut self, volume: Volume);

    /// Removes a volume that was set earlier.
    fn remove_volume(&mut self, id: ClusterId);
}

/// No volumes: for a game whose path finder asks [`Clustering::segment_cost`] instead.
impl Navigation for () {
    fn set_volume(&mut self, _: Volume) {}

    fn remove_volume(&mut self, _: ClusterId) {}
}

/// A clustering, and navigation that always has one volume for each of its clusters of victims.
#[derive(Clone, Debug)]
pub struct Mediator<N> {
    clustering: Clustering,
    navigation: N,
    volumes: BTreeSet<ClusterId>,
}

impl<N: Navigation> Mediator<N> {
    /// Joins the two, and sets a volume for each cluster of victims that there already is, as after loading.
    pub fn new(clustering: Clustering, navigation: N) -> Self {
        let clusters: Vec<_> = clustering.clusters(Kind::Victim).collect();
        let mut mediator = Self { clustering, navigation, volumes: BTreeSet::new() };
        clusters.into_iter().for_each(|cluster| mediator.set_volume(cluster));
        mediator
    }

    /// Records a death: the victim's position, then the killer's.
    ///
    /// # Errors
    /// As [`Clustering::report`].
    pub fn report(&mut self, death: Death) -> Result<Changes, Error> {
        self.clustering.report(death).inspect(|changes| self.publish(changes))
    }

    /// Takes an entry out.
    ///
    /// # Errors
    /// As [`Clustering::remove`].
    pub fn remove(&mut self, id: EntryId) -> Result<Changes, Error> {
        self.clustering.remove(id).inspect(|changes| self.publish(changes))
    }

    /// Removes the entries that have reached `max_age`.
    ///
    /// # Errors
    /// As [`Clustering::expire`].
    pub fn expire(&mut self, now: f64) -> Result<Changes, Error> {
        self.clustering.expire(now).inspect(|changes| self.publish(changes))
    }

    /// The clustering, for queries and saving.
    pub fn clustering(&self) -> &Clustering {
        &self.clustering
    }

    /// The navigation.
    pub fn navigation(&self) -> &N {
        &self.navigation
    }

    /// The navigation, for the game's own changes to it.
    pub fn navigation_mut(&mut self) -> &mut N {
        &mut self.navigation
    }

    fn publish(&mut self, changes: &Changes) {
        for &id in changes.deleted() {
            if self.volumes.remove(&id) {
                self.navigation.remove_volume(id);
            }
        }
        for &id in changes.changed().iter().chain(changes.created()) {
            if let Some(cluster) = self.clustering.cluster(id).filter(|cluster| cluster.kind == Kind::Victim) {
                self.set_volume(cluster);
            }
        }
    }

    fn set_volume(&mut self, Cluster { id, centre, count, .. }: Cluster) {
        let settings = self.clustering.settings();
        let tier = settings.tier(count);
        self.volumes.insert(id);
        self.navigation.set_volume(Volume {
            id,
            centre,
            radius: settings.radius,
            count,
            tier,
            cost: settings.costs[tier],
        });
    }
}
