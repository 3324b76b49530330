//! Questions about a clustering.

use std::mem::MaybeUninit;

use usgraph_clustering::{Cluster, ClusterId, Clustering, EntryId, Error, Kind};

use super::{USGRAPH_INSTIGATOR, USGRAPH_VICTIM, UsgraphClustering, UsgraphClusteringSettings, parse_kind};
use crate::arguments::{UsgraphVec3, required, write_list};
use crate::result::{Failure, Result, UsgraphResult, guard};

/// A sphere that holds entries of one kind.
#[repr(C)]
pub struct UsgraphCluster {
    /// It stays the same as the cluster moves and grows.
    pub id: u64,
    /// The mean of its members' positions.
    pub centre: UsgraphVec3,
    /// The normalised sum of its members' directions, or zero.
    pub direction: UsgraphVec3,
    pub radius: f64,
    /// What travel inside it is multiplied by: 1 for instigators.
    pub cost: f64,
    /// How many members it has.
    pub count: usize,
    /// USGRAPH_VICTIM or USGRAPH_INSTIGATOR.
    pub kind: u32,
}

/// A clustering's size and clock.
#[repr(C)]
pub struct UsgraphClusteringInfo {
    /// Its `costs` last as long as the clustering.
    pub settings: UsgraphClusteringSettings,
    /// The latest time given to it, or minus infinity.
    pub time: f64,
    /// How many entries are USGRAPH_VICTIM.
    pub victims: usize,
    /// How many entries are USGRAPH_INSTIGATOR.
    pub instigators: usize,
}

fn convert(clustering: &Clustering, Cluster { id, kind, centre, direction, count, .. }: Cluster) -> UsgraphCluster {
    let settings = clustering.settings();
    let (kind, cost) = match kind {
        Kind::Victim => (USGRAPH_VICTIM, settings.cost(count)),
        Kind::Instigator => (USGRAPH_INSTIGATOR, 1.0),
    };
    UsgraphCluster {
        id: id.0,
        centre: centre.into(),
        direction: direction.into(),
        radius: settings.radius,
        cost,
        count,
        kind,
    }
}

fn known<T>(found: Option<T>, cluster: u64) -> Result<T> {
    found.ok_or_else(|| Failure(UsgraphResult::UnknownId, format!("there is no cluster {cluster}")))
}

/// The settings, the clock and the numbers of entries.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_info(
    clustering: Option<&UsgraphClustering>,
    out: Option<&mut MaybeUninit<UsgraphClusteringInfo>>,
) -> UsgraphResult {
    guard(|| {
        let clustering = &required(clustering, "clustering")?.inner;
        let settings = clustering.settings();
        required(out, "out")?.write(UsgraphClusteringInfo {
            settings: UsgraphClusteringSettings {
                radius: settings.radius,
                max_age: settings.max_age.unwrap_or(0.0),
                max_entries: settings.max_entries.unwrap_or(0),
                costs: settings.costs.as_ptr(),
                cost_count: settings.costs.len(),
                full_danger: settings.full_danger,
            },
            time: clustering.time().unwrap_or(f64::NEG_INFINITY),
            victims: clustering.entry_count(Kind::Victim),
            instigators: clustering.entry_count(Kind::Instigator),
        });
        Ok(())
    })
}

/// The cluster with this id.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_cluster(
    clustering: Option<&UsgraphClustering>,
    cluster: u64,
    out: Option<&mut MaybeUninit<UsgraphCluster>>,
) -> UsgraphResult {
    guard(|| {
        let clustering = &required(clustering, "clustering")?.inner;
        required(out, "out")?.write(convert(clustering, known(clustering.cluster(ClusterId(cluster)), cluster)?));
        Ok(())
    })
}

/// The cluster that holds an entry.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_cluster_of(
    clustering: Option<&UsgraphClustering>,
    entry: u64,
    out: Option<&mut MaybeUninit<UsgraphCluster>>,
) -> UsgraphResult {
    guard(|| {
        let (clustering, out) = (&required(clustering, "clustering")?.inner, required(out, "out")?);
        out.write(convert(
            clustering,
            clustering.cluster_of(EntryId(entry)).ok_or(Error::UnknownEntry(EntryId(entry)))?,
        ));
        Ok(())
    })
}

/// Lists the clusters of one kind, by rising id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_clustering_clusters(
    clustering: Option<&UsgraphClustering>,
    kind: u32,
    out: *mut UsgraphCluster,
    capacity: usize,
    total: Option<&mut MaybeUninit<usize>>,
) -> UsgraphResult {
    guard(|| {
        let clustering = &required(clustering, "clustering")?.inner;
        let clusters = clustering.clusters(parse_kind(kind)?);
        // SAFETY: the caller passes room for `capacity` items, or a null.
        unsafe { write_list(clusters, |cluster| convert(clustering, cluster), out, capacity, total) }
    })
}

/// Lists the clusters whose centres are within `distance`, nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_clustering_near(
    clustering: Option<&UsgraphClustering>,
    kind: u32,
    position: UsgraphVec3,
    distance: f64,
    out: *mut UsgraphCluster,
    capacity: usize,
    total: Option<&mut MaybeUninit<usize>>,
) -> UsgraphResult {
    guard(|| {
        let clustering = &required(clustering, "clustering")?.inner;
        let clusters = clustering.near(parse_kind(kind)?, position, distance)?;
        // SAFETY: the caller passes room for `capacity` items, or a null.
        unsafe { write_list(clusters, |cluster| convert(clustering, cluster), out, capacity, total) }
    })
}

/// Lists the ids of a cluster's members, rising.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_clustering_members(
    clustering: Option<&UsgraphClustering>,
    cluster: u64,
    out: *mut u64,
    capacity: usize,
    total: Option<&mut MaybeUninit<usize>>,
) -> UsgraphResult {
    guard(|| {
        let members = known(required(clustering, "clustering")?.inner.members(ClusterId(cluster)), cluster)?;
        // SAFETY: the caller passes room for `capacity` items, or a null.
        unsafe { write_list(members.iter(), |entry| entry.0, out, capacity, total) }
    })
}

/// How deadly a point is, from 0 to 1: the members of the largest cluster that covers it, over `full_danger`.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_danger(
    clustering: Option<&UsgraphClustering>,
    kind: u32,
    position: UsgraphVec3,
    out: Option<&mut MaybeUninit<f32>>,
) -> UsgraphResult {
    guard(|| {
        required(out, "out")?.write(required(clustering, "clustering")?.inner.danger(parse_kind(kind)?, position)?);
        Ok(())
    })
}

/// What it costs to travel a straight segment, where open ground costs its length.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_clustering_segment_cost(
    clustering: Option<&UsgraphClustering>,
    from: UsgraphVec3,
    to: UsgraphVec3,
    out: Option<&mut MaybeUninit<f64>>,
) -> UsgraphResult {
    guard(|| {
        required(out, "out")?.write(required(clustering, "clustering")?.inner.segment_cost(from, to)?);
        Ok(())
    })
}
