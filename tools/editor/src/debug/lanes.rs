//! A timeline's lanes, in a screen's width of columns. However short a stay is, it shows in its column.

use serde::Serialize;

const COLUMNS: usize = 700;
/// More than a lane is high in pixels.
const NAMES: usize = 64;

/// Some moments in a row. It has several names where they take turns within a column.
#[derive(Serialize)]
pub struct Block<Name> {
    from: usize,
    /// Exclusive.
    to: usize,
    names: Vec<Name>,
}

/// `names` gives those of one moment.
pub fn lane<Name: Ord, Names: IntoIterator<Item = Name>>(
    [from, to]: [usize; 2],
    names: impl Fn(usize) -> Names,
) -> Vec<Block<Name>> {
    let width = (to - from) / COLUMNS + 1;
    let mut blocks: Vec<Block<Name>> = Vec::new();
    for start in (from..=to).step_by(width) {
        let (end, mut here) = ((start + width).min(to + 1), Vec::new());
        for name in (start..end).flat_map(&names) {
            if here.len() < NAMES && !here.contains(&name) {
                here.push(name);
            }
        }
        here.sort();
        match blocks.last_mut() {
            Some(last) if last.to == start && last.names == here => last.to = end,
            _ if here.is_empty() => {}
            _ => blocks.push(Block { from: start, to: end, names: here }),
        }
    }
    blocks
}
