//! The optional side file that says where nodes are drawn.
//!
//! It has a node a line, sorted, with a blank line between any two: Git then merges moves of neighbouring entries.

use std::collections::BTreeMap;
use std::fmt::Write;

const FORMAT: &str = "usgraph-layout";
const VERSION: u32 = 1;

/// By node id.
pub type Positions = BTreeMap<String, [i32; 2]>;

#[derive(Default)]
pub struct Layout {
    /// As many as could be read.
    pub positions: Positions,
    /// Why the file is not ours to replace: it holds something that `positions` does not.
    pub fault: Option<String>,
}

pub fn path_for(graph: &str) -> String {
    format!("{graph}.layout")
}

pub fn read(bytes: &[u8]) -> Layout {
    let unread = |fault| Layout { positions: Positions::new(), fault: Some(fault) };
    let text = match usgraph_dsl::decode(bytes) {
        Ok(text) => text.replace("\r\n", "\n"),
        Err(error) => return unread(error.to_string()),
    };
    let lines = (1..).zip(text.split(['\n', '\r']).map(|line| line.split_whitespace().collect::<Vec<_>>()));
    let mut lines = lines.filter(|(_, words)| !words.is_empty());
    let Some((number, header)) = lines.next() else { return Layout::default() };
    match header.strip_prefix(&[FORMAT]).and_then(|rest| rest.first()?.parse::<u32>().ok()) {
        Some(VERSION) if header.len() == 2 => {}
        Some(later) if later > VERSION => {
            return unread(format!("it has version {later} of the format, which needs a later usl"));
        }
        _ => return unread(format!("line {number}: a layout starts with `{FORMAT} {VERSION}`")),
    }
    let mut layout = Layout::default();
    for (number, words) in lines {
        if let Err(cause) = place(&words, &mut layout.positions) {
            layout.fault.get_or_insert_with(|| format!("line {number}: {cause}"));
        }
    }
    layout
}

fn place(words: &[&str], positions: &mut Positions) -> Result<(), String> {
    let malformed = || "expected a node and two whole numbers".to_owned();
    if words[0].starts_with("<<<<<<<") {
        return Err("a merge conflict starts here".into());
    }
    let [id, x, y] = *words else { return Err(malformed()) };
    let at = [x.parse().map_err(|_| malformed())?, y.parse().map_err(|_| malformed())?];
    match positions.insert(id.to_owned(), at) {
        Some(other) if other != at => Err(format!("`{id}` already has another place")),
        _ => Ok(()),
    }
}

pub fn write(positions: &Positions) -> String {
    let mut text = format!("{FORMAT} {VERSION}\n");
    for (id, [x, y]) in positions.iter().filter(|(id, _)| !id.is_empty() && !id.contains(char::is_whitespace)) {
        writeln!(text, "\n{id} {x} {y}").expect("a string takes any text");
    }
    text
}
