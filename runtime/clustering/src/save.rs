//! Saved state: `USGC`, the version (u32, little-endian), a postcard body, and a CRC-32 of all that.
//!
//! The running sums are saved with their rounding, so a loaded game goes on to the bit. Grid and heaps are rebuilt.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::geometry::{HEADING_UNIT, Heading, Point};
use crate::layer::{Layer, Record};
use crate::store::Slot;
use crate::{ClusterId, Clustering, Error, Settings};

const MAGIC: [u8; 4] = *b"USGC";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Body {
    radius: f64,
    max_age: Option<f64>,
    max_entries: Option<usize>,
    costs: Vec<f64>,
    full_danger: u32,
    time: Option<f64>,
    next_entry: u64,
    next_cluster: u64,
    layers: [SavedLayer; 2],
}

/// Both lists are by rising id.
#[derive(Serialize, Deserialize)]
struct SavedLayer {
    entries: Vec<SavedEntry>,
    /// Each cluster's id and running sum.
    clusters: Vec<(u64, Point)>,
}

#[derive(Serialize, Deserialize)]
struct SavedEntry {
    id: u64,
    cluster: u64,
    position: Point,
    heading: Heading,
    time: f64,
}

impl Clustering {
    /// The whole state, settings included. Equal states give equal bytes, on every platform.
    pub fn save(&self) -> Vec<u8> {
        let Settings { radius, max_age, max_entries, costs, full_danger } = self.settings.clone();
        let Self { time, next_entry, next_cluster, .. } = *self;
        let layers = self.layers.each_ref().map(save_layer);
        let body = Body { radius, max_age, max_entries, costs, full_danger, time, next_entry, next_cluster, layers };
        let header = [MAGIC, VERSION.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(&body, header).expect("writing to a vector cannot fail");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`save`](Self::save) wrote. The result goes on exactly as the original would have.
    ///
    /// # Errors
    /// If the bytes are damaged, or are in a later version of the format.
    pub fn load(bytes: &[u8]) -> Result<Self, Error> {
        let Body { radius, max_age, max_entries, costs, full_danger, time, next_entry, next_cluster, layers } =
            read_body(bytes)?;
        let settings = Settings { radius, max_age, max_entries, costs, full_danger };
        let mut loaded = Self::new(settings).map_err(|_| Error::DamagedSave("a setting is out of range"))?;
        require(time.is_none_or(f64::is_finite), "its clock is not finite")?;
        require(next_entry.max(next_cluster) < 1 << 63, "an id counter is out of range")?;
        (loaded.time, loaded.next_entry, loaded.next_cluster) = (time, next_entry, next_cluster);
        for (index, saved) in layers.iter().enumerate() {
            loaded.check_layer(saved)?;
            restore_layer(&mut loaded.layers[index], saved)?;
        }
        Ok(loaded)
    }

    /// Checks what can be checked before `saved` joins the layers that are already loaded.
    fn check_layer(&self, SavedLayer { entries, clusters }: &SavedLayer) -> Result<(), Error> {
        let in_order = entries.is_sorted_by(|a, b| a.id < b.id && a.time <= b.time);
        require(in_order && clusters.is_sorted_by(|a, b| a.0 < b.0), "its ids or times are out of order")?;
        require(self.settings.max_entries.is_none_or(|most| entries.len() <= most), "it has too many entries")?;
        for entry in entries {
            let unused = self.layers.iter().all(|layer| layer.entries.slot(entry.id).is_none());
            require(entry.id < self.next_entry && unused, "an entry's id is not its own")?;
            let in_range = self.check_position(entry.position).is_ok()
                && entry.heading.iter().all(|&part| f64::from(part).abs() <= HEADING_UNIT)
                && entry.time.is_finite()
                && Some(entry.time) <= self.time;
            require(in_range, "an entry is out of range")?;
        }
        let own = |id| id < self.next_cluster && self.cluster(ClusterId(id)).is_none();
        require(clusters.iter().all(|&(id, _)| own(id)), "a cluster's id is not its own")
    }
}

fn require(condition: bool, cause: &'static str) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(Error::DamagedSave(cause)) }
}

fn read_body(bytes: &[u8]) -> Result<Body, Error> {
    const SHORT: Error = Error::DamagedSave("it is cut short");
    let rest = bytes.strip_prefix(&MAGIC).ok_or(Error::DamagedSave("it does not start as a clustering save does"))?;
    let (version, rest) = rest.split_first_chunk().ok_or(SHORT)?;
    if u32::from_le_bytes(*version) != VERSION {
        return Err(Error::SaveVersion(u32::from_le_bytes(*version)));
    }
    let (body, checksum) = rest.split_last_chunk().ok_or(SHORT)?;
    let intact = crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) == u32::from_le_bytes(*checksum);
    require(intact, "its checksum does not match")?;
    match postcard::take_from_bytes(body) {
        Ok((body, [])) => Ok(body),
        _ => Err(Error::DamagedSave("its contents cannot be read")),
    }
}

fn save_layer(layer: &Layer) -> SavedLayer {
    let entry = |slot: Slot| {
        let Record { id, cluster, position, heading, time, .. } = layer.entries[slot];
        SavedEntry { id, cluster: layer.clusters[cluster].id, position, heading, time }
    };
    SavedLayer {
        entries: layer.entries.slots().map(entry).collect(),
        clusters: layer.clusters.slots().map(|slot| (layer.clusters[slot].id, layer.clusters[slot].sum)).collect(),
    }
}

fn restore_layer(layer: &mut Layer, saved: &SavedLayer) -> Result<(), Error> {
    let mut groups = BTreeMap::<u64, Vec<Slot>>::new();
    for &SavedEntry { id, cluster, position, heading, time } in &saved.entries {
        let slot = layer.store(Record { id, position, heading, time, ..Record::default() });
        groups.entry(cluster).or_default().push(slot);
    }
    require(groups.keys().eq(saved.clusters.iter().map(|(id, _)| id)), "its entries and clusters do not match")?;
    for (members, &(id, sum)) in groups.values().zip(&saved.clusters) {
        // The sum is not held to its members' own: its rounding weighs ever more as a cluster shrinks.
        let centre = sum.map(|part| part / members.len() as f64);
        let covered = members.iter().all(|&slot| layer.radius.covers(centre, layer.entries[slot].position));
        require(covered, "a cluster does not fit its members")?;
        layer.create(id, sum, members);
    }
    Ok(())
}
