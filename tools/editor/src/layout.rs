//! The optional side file that says where nodes are drawn.
//!
//! It has a node a line, sorted, with a blank line between any two: Git then merges moves of neighbouring entries.

use std::collections::BTreeMap;
use std::fmt::Write;

const FORMAT: &str = "usgraph-layout";
const VERSION: u32 = 1;

/// By node id.
pub type Positions = BTreeMap<String, [i32; 2]>;

pub fn path_for(graph: &str) -> String {
    format!("{graph}.layout")
}

fn is_newer(text: &str) -> bool {
    let version = text.lines().find_map(|line| line.strip_prefix(FORMAT)?.trim().parse::<u32>().ok());
    version.is_some_and(|version| version > VERSION)
}

/// Positions are only a convenience, so a line that is not an entry, such as a conflict marker, is passed over.
pub fn read(bytes: &[u8]) -> Positions {
    let text = usgraph_dsl::decode(bytes).ok().filter(|text| !is_newer(text)).unwrap_or_default();
    let entry = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [id, x, y] => Some((id.to_owned(), [x.parse().ok()?, y.parse().ok()?])),
        _ => None,
    };
    text.split(['\n', '\r']).filter_map(entry).collect()
}

/// The new contents. None if nothing has moved, or if the file is from a later release and so not ours to replace.
pub fn rewrite(old: Option<&[u8]>, positions: &Positions) -> Option<Vec<u8>> {
    let old = old.unwrap_or_default();
    if read(old) == *positions || usgraph_dsl::decode(old).is_ok_and(|text| is_newer(&text)) {
        return None;
    }
    let mut text = format!("{FORMAT} {VERSION}\n");
    for (id, [x, y]) in positions.iter().filter(|(id, _)| !id.contains(char::is_whitespace)) {
        writeln!(text, "\n{id} {x} {y}").expect("a string takes any text");
    }
    Some(text.into())
}
