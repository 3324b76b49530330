//! The clustering itself: checks each call, then hands it to the layer of its kind.

use std::fmt;

use crate::geometry::{Point, Radius, heading};
use crate::layer::{Layer, Record};
use crate::settle::{Agenda, Operation};
use crate::{Changes, ClusterId, Entry, EntryId, Error, Kind, Settings};

/// Entries, and the clusters that they form. After every call:
///
/// 1. each entry is in exactly one cluster, and no cluster is empty;
/// 2. a cluster's centre is the mean of its members, and each member is within the radius of it;
/// 3. no cluster has all its members inside another that has at least as many (see [`Changes::settled`]).
#[derive(Clone)]
pub struct Clustering {
    pub(crate) settings: Settings,
    pub(crate) layers: [Layer; 2],
    agendas: Box<[Agenda; 2]>,
    pub(crate) next_entry: u64,
    pub(crate) next_cluster: u64,
    pub(crate) time: Option<f64>,
}

impl Clustering {
    /// An empty clustering.
    ///
    /// # Errors
    /// If a setting is out of its range.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        let layers = [Kind::Victim, Kind::Instigator].map(|kind| Layer::new(kind, Radius::new(settings.radius)));
        Ok(Self { settings, layers, agendas: Box::default(), next_entry: 0, next_cluster: 0, time: None })
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The latest time given to it, if any.
    pub fn time(&self) -> Option<f64> {
        self.time
    }

    /// Adds an entry, stamped with the game's time. Beyond `max_entries`, the oldest of its kind then goes.
    ///
    /// # Errors
    /// If the position is out of range, the direction or time is not finite, or time has gone backwards.
    pub fn insert(&mut self, entry: Entry, time: f64) -> Result<(EntryId, Changes), Error> {
        let id = EntryId(self.next_entry);
        Ok((id, self.insert_all(&[entry], time)?))
    }

    /// Takes an entry out.
    ///
    /// # Errors
    /// If there is no such entry.
    pub fn remove(&mut self, id: EntryId) -> Result<Changes, Error> {
        let kind = self.cluster_of(id).ok_or(Error::UnknownEntry(id))?.kind;
        Ok(self.with_changes(|this, changes| this.operation(kind, changes).remove(id)))
    }

    /// Removes the entries that have reached `max_age`, oldest first. Call it as game time passes: nothing else
    /// removes by age.
    ///
    /// # Errors
    /// If the time is not finite, or has gone backwards.
    pub fn expire(&mut self, now: f64) -> Result<Changes, Error> {
        self.advance(now)?;
        let Some(max_age) = self.settings.max_age else { return Ok(Changes::default()) };
        let expired = |layer: &Layer| Some((layer.oldest().filter(|(_, time)| now - time >= max_age)?.0, layer.kind));
        Ok(self.with_changes(|this, changes| {
            while let Some((id, kind)) = this.layers.iter().filter_map(expired).min() {
                this.operation(kind, changes).remove(id);
            }
        }))
    }

    /// Inserts all of the entries, or none.
    #[inline(always)]
    pub(crate) fn insert_all(&mut self, entries: &[Entry], time: f64) -> Result<Changes, Error> {
        for entry in entries {
            self.check_position(entry.position)?;
            if !entry.direction.iter().all(|part| part.is_finite()) {
                return Err(Error::BadDirection(entry.direction));
            }
        }
        self.advance(time)?;
        Ok(self.with_changes(|this, changes| entries.iter().for_each(|entry| this.add(entry, time, changes))))
    }

    pub(crate) fn layer(&self, kind: Kind) -> &Layer {
        &self.layers[kind as usize]
    }

    pub(crate) fn check_position(&self, position: Point) -> Result<Point, Error> {
        let limit = 1e6 * self.settings.radius;
        if position.iter().all(|part| part.abs() <= limit) {
            Ok(position)
        } else {
            Err(Error::BadPosition { position, limit })
        }
    }

    fn advance(&mut self, time: f64) -> Result<(), Error> {
        if !time.is_finite() || self.time.is_some_and(|latest| time < latest) {
            return Err(Error::BadTime { time, latest: self.time });
        }
        self.time = Some(time);
        Ok(())
    }

    fn add(&mut self, &Entry { kind, position, direction }: &Entry, time: f64, changes: &mut Changes) {
        let record = Record { id: self.next_entry, position, heading: heading(direction), time, ..Record::default() };
        self.next_entry += 1;
        self.operation(kind, changes).insert(record);
        if self.settings.max_entries.is_some_and(|most| self.entry_count(kind) > most) {
            let (oldest, _) = self.layer(kind).oldest().expect("an entry has just been inserted");
            self.operation(kind, changes).remove(oldest);
        }
    }

    #[inline(always)]
    fn with_changes(&mut self, work: impl FnOnce(&mut Self, &mut Changes)) -> Changes {
        let (first_new, mut changes) = (ClusterId(self.next_cluster), Changes::default());
        work(self, &mut changes);
        changes.reduce(first_new);
        changes
    }

    fn operation<'a>(&'a mut self, kind: Kind, changes: &'a mut Changes) -> Operation<'a> {
        let (layer, agenda) = (&mut self.layers[kind as usize], &mut self.agendas[kind as usize]);
        Operation { layer, agenda, next_cluster: &mut self.next_cluster, changes }
    }
}

impl Default for Clustering {
    fn default() -> Self {
        Self::new(Settings::default()).expect("the default settings are in range")
    }
}

impl fmt::Debug for Clustering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clustering")
            .field("settings", &self.settings)
            .field("time", &self.time)
            .field("victims", &self.entry_count(Kind::Victim))
            .field("instigators", &self.entry_count(Kind::Instigator))
            .finish_non_exhaustive()
    }
}
