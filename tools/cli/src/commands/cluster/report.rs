//! The areas as a table for people, and as JSON for programs.

use std::cmp::Reverse;

use serde_json::json;
use usgraph_clustering::{Cluster, Clustering, Kind};

use super::log::Columns;
use crate::numbers::fixed;
use crate::terminal::counted;

pub fn deadliest_first(clustering: &Clustering) -> Vec<Cluster> {
    let mut clusters: Vec<_> = clustering.clusters(Kind::Victim).chain(clustering.clusters(Kind::Instigator)).collect();
    clusters.sort_by_key(|cluster| (cluster.kind, Reverse(cluster.count)));
    clusters
}

pub fn summary(clustering: &Clustering) -> String {
    let part = |kind, noun| {
        format!(
            "{} in {}",
            counted(clustering.entry_count(kind), noun),
            counted(clustering.clusters(kind).len(), "area")
        )
    };
    let mut text = part(Kind::Victim, "death");
    if clustering.entry_count(Kind::Instigator) > 0 {
        text = format!("{text}, {}", part(Kind::Instigator, "instigator"));
    }
    format!("{text} of radius {}", clustering.settings().radius)
}

/// A coordinate to about a thousandth of the radius, whatever the log's units.
pub fn coordinate(value: f64, radius: f64) -> String {
    fixed(value, (3.0 - radius.log10().floor()).clamp(0.0, 12.0) as usize)
}

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Victim => "victim",
        Kind::Instigator => "instigator",
    }
}

pub fn table(clustering: &Clustering, columns: &Columns) -> String {
    let settings = clustering.settings();
    let mut rows = vec![["id", "kind", "count", "x", "y", "z", "cost", "facing"].map(String::from)];
    for Cluster { id, kind, count, centre, direction, .. } in deadliest_first(clustering) {
        let [x, y, z] = centre.map(|part| coordinate(part, settings.radius));
        let cost = settings.cost(count);
        let cost = if kind == Kind::Victim { cost.to_string() } else { "-".into() };
        let facing = if direction == [0.0; 3] { "-".into() } else { direction.map(|part| fixed(part, 2)).join(" ") };
        rows.push([id.to_string(), kind_name(kind).into(), count.to_string(), x, y, z, cost, facing]);
    }
    let shown = [true, columns.kind.is_some(), true, true, true, true, true, columns.facing.is_some()];
    let widths = (0..shown.len()).filter(|&column| shown[column]);
    let widths: Vec<_> =
        widths.map(|column| (column, rows.iter().map(|row| row[column].len()).fold(0, usize::max))).collect();
    let mut text = String::new();
    for row in rows.iter().filter(|_| rows.len() > 1) {
        let cells: Vec<_> = widths.iter().map(|&(column, width)| format!("{:>width$}", row[column])).collect();
        text += &(cells.join("  ") + "\n");
    }
    text + &summary(clustering) + "\n"
}

pub fn json(clustering: &Clustering, columns: &Columns) -> String {
    let mut clusters = deadliest_first(clustering);
    clusters.sort_by_key(|cluster| cluster.id);
    let object = |cluster: &Cluster| {
        let members: Vec<_> = clustering.members(cluster.id).into_iter().flatten().map(|entry| entry.0).collect();
        let mut object = json!({ "id": cluster.id.0, "centre": cluster.centre, "members": members });
        if columns.kind.is_some() {
            object["kind"] = kind_name(cluster.kind).into();
        }
        if columns.facing.is_some() {
            object["facing"] = json!(cluster.direction);
        }
        object.to_string()
    };
    format!("{{\"clusters\":[{}]}}", clusters.iter().map(object).collect::<Vec<_>>().join(","))
}
