//! Making, changing and saving a clustering.

mod query;

use std::mem::MaybeUninit;

use usgraph_clustering::{Changes, ClusterId, Clustering, Death, Entry, EntryId, Kind, Settings};

use crate::arguments::{UsgraphVec3, array, required};
use crate::bytes::UsgraphBytes;
use crate::result::{Failure, Result, UsgraphResult, guard};

/// A kind of entry: where a character fell. Only clusters of these raise path costs.
pub const USGRAPH_VICTIM: u32 = 0;
/// A kind of entry: where the killer stood.
pub const USGRAPH_INSTIGATOR: u32 = 1;

/// Deaths, and the deadly areas that they form.
pub struct UsgraphClustering {
    inner: Clustering,
    last: Changes,
    /// The lists of `last` as plain numbers, in the order of [`UsgraphChanges`].
    lists: [Vec<u64>; 5],
}

/// What a game may choose about its clustering. Start from usgraph_clustering_default_settings().
#[repr(C)]
pub struct UsgraphClusteringSettings {
    /// The radius of every sphere. Default 175.
    pub radius: f64,
    /// The age at which usgraph_clustering_expire removes an entry, or 0 for never.
    pub max_age: f64,
    /// The most entries of each kind, or 0 for no limit.
    pub max_entries: usize,
    /// What travel costs among 1, 2, 3... deaths; copied. With a `cost_count` of 0, the default table.
    pub costs: *const f64,
    pub cost_count: usize,
    /// The number of members at which danger reaches 1. Default 8.
    pub full_danger: u32,
}

/// A sorted list of ids that the library owns.
#[repr(C)]
pub struct UsgraphIds {
    pub ids: *const u64,
    pub count: usize,
}

/// The net effect of one call. Its lists last until the clustering is next changed or freed.
#[repr(C)]
pub struct UsgraphChanges {
    /// Clusters that are new.
    pub created: UsgraphIds,
    /// Clusters that gained or lost a member.
    pub changed: UsgraphIds,
    /// Clusters that have gone.
    pub deleted: UsgraphIds,
    /// Entries that were added.
    pub inserted: UsgraphIds,
    /// Entries that were taken out.
    pub removed: UsgraphIds,
    /// How many times a cluster moved away from a member, which was then placed again.
    pub releases: usize,
    /// How many times a cluster was merged into another.
    pub merges: usize,
    /// False if the limit of 100 merges was reached.
    pub settled: bool,
}

impl UsgraphClustering {
    fn boxed(inner: Clustering) -> *mut Self {
        Box::into_raw(Box::new(Self { inner, last: Changes::default(), lists: Default::default() }))
    }

    fn remember(&mut self, changes: Changes) -> Result {
        self.lists.iter_mut().for_each(Vec::clear);
        for (list, ids) in self.lists.iter_mut().zip([changes.created(), changes.changed(), changes.deleted()]) {
            list.extend(ids.iter().map(|&ClusterId(id)| id));
        }
        for (list, ids) in self.lists[3..].iter_mut().zip([changes.inserted(), changes.removed()]) {
            list.extend(ids.iter().map(|&EntryId(id)| id));
        }
        self.last = changes;
        Ok(())
    }
}

fn parse_kind(kind: u32) -> Result<Kind> {
    match kind {
        USGRAPH_VICTIM => Ok(Kind::Victim),
        USGRAPH_INSTIGATOR => Ok(Kind::Instigator),
        _ => {
            Err(Failure(UsgraphResult::BadArgument, format!("{kind} is neither USGRAPH_VICTIM nor USGRAPH_INSTIGATOR")))
        }
    }
}

fn direction(facing: Option<&UsgraphVec3>) -> UsgraphVec3 {
    facing.copied().unwrap_or([0.0; 3].into())
}

/// The default settings.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_default_settings() -> UsgraphClusteringSettings {
    let Settings { radius, full_danger, .. } = Settings::default();
    UsgraphClusteringSettings {
        radius,
        max_age: 0.0,
        max_entries: 0,
        costs: std::ptr::null(),
        cost_count: 0,
        full_danger,
    }
}

/// Makes an empty clustering.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_clustering_new(
    settings: Option<&UsgraphClusteringSettings>,
    out: Option<&mut MaybeUninit<*mut UsgraphClustering>>,
) -> UsgraphResult {
    guard(|| {
        let (given, out) = (required(settings, "settings")?, required(out, "out")?);
        let mut settings = Settings::default().radius(given.radius).full_danger(given.full_danger);
        settings.max_age = Some(given.max_age).filter(|age| *age != 0.0);
        settings.max_entries = Some(given.max_entries).filter(|count| *count != 0);
        if given.cost_count > 0 {
            // SAFETY: the caller passes a valid array or a null.
            settings = settings.costs(unsafe { array(given.costs, given.cost_count, "costs") }?);
        }
        out.write(UsgraphClustering::boxed(Clustering::new(settings)?));
        Ok(())
    })
}

/// Frees a clustering. A null is left alone.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_free(clustering: Option<Box<UsgraphClustering>>) {
    drop(clustering);
}

/// Adds an entry at the game's `time`, which must not go backwards. `facing` and `out_entry` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_insert(
    clustering: Option<&mut UsgraphClustering>,
    kind: u32,
    position: UsgraphVec3,
    facing: Option<&UsgraphVec3>,
    time: f64,
    out_entry: Option<&mut MaybeUninit<u64>>,
) -> UsgraphResult {
    guard(|| {
        let clustering = required(clustering, "clustering")?;
        let entry = Entry::new(parse_kind(kind)?, position).facing(direction(facing));
        let (id, changes) = clustering.inner.insert(entry, time)?;
        if let Some(out) = out_entry {
            out.write(id.0);
        }
        clustering.remember(changes)
    })
}

/// Records a death: the victim's position, then the killer's, or neither if one is refused. Pass null for what
/// is not to be recorded.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_report_death(
    clustering: Option<&mut UsgraphClustering>,
    victim: Option<&UsgraphVec3>,
    instigator: Option<&UsgraphVec3>,
    instigator_facing: Option<&UsgraphVec3>,
    time: f64,
) -> UsgraphResult {
    guard(|| {
        let clustering = required(clustering, "clustering")?;
        required(victim.or(instigator), "victim")?;
        let death = victim.map_or(Death::at(time), |&victim| Death::at(time).victim(victim));
        let death = instigator.map_or(death, |&position| death.instigator(position, direction(instigator_facing)));
        let changes = clustering.inner.report(death)?;
        clustering.remember(changes)
    })
}

/// Takes an entry out.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_remove(clustering: Option<&mut UsgraphClustering>, entry: u64) -> UsgraphResult {
    guard(|| {
        let clustering = required(clustering, "clustering")?;
        let changes = clustering.inner.remove(EntryId(entry))?;
        clustering.remember(changes)
    })
}

/// Removes the entries that have reached `max_age`.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_expire(clustering: Option<&mut UsgraphClustering>, now: f64) -> UsgraphResult {
    guard(|| {
        let clustering = required(clustering, "clustering")?;
        let changes = clustering.inner.expire(now)?;
        clustering.remember(changes)
    })
}

/// What the last successful insert, report, removal or expiry did.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_changes(
    clustering: Option<&UsgraphClustering>,
    out: Option<&mut MaybeUninit<UsgraphChanges>>,
) -> UsgraphResult {
    guard(|| {
        let UsgraphClustering { last, lists, .. } = required(clustering, "clustering")?;
        let [created, changed, deleted, inserted, removed] =
            lists.each_ref().map(|list| UsgraphIds { ids: list.as_ptr(), count: list.len() });
        let (releases, merges, settled) = (last.releases(), last.merges(), last.settled());
        let changes = UsgraphChanges { created, changed, deleted, inserted, removed, releases, merges, settled };
        required(out, "out")?.write(changes);
        Ok(())
    })
}

/// Saves the whole state, settings included, in the same format as the Rust crate.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_save(
    clustering: Option<&UsgraphClustering>,
    out: Option<&mut MaybeUninit<UsgraphBytes>>,
) -> UsgraphResult {
    guard(|| {
        required(out, "out")?.write(required(clustering, "clustering")?.inner.save().into());
        Ok(())
    })
}

/// Makes a clustering that goes on exactly as the saved one would have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_clustering_load(
    data: *const u8,
    size: usize,
    out: Option<&mut MaybeUninit<*mut UsgraphClustering>>,
) -> UsgraphResult {
    guard(|| {
        // SAFETY: the caller passes a valid array or a null.
        let bytes = unsafe { array(data, size, "data") }?;
        required(out, "out")?.write(UsgraphClustering::boxed(Clustering::load(bytes)?));
        Ok(())
    })
}
