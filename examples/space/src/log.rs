//! Every action of every ship, as CSV that a spreadsheet can open safely.

use std::io::{self, Write};

use serde::Serialize;

use crate::pilot::Role;

/// What a ship did. The manual says what `what` and `amount` mean for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is its name")]
pub enum Action {
    Launch,
    Fly,
    FindMine,
    Mine,
    Smelt,
    Repair,
    Sell,
    Refuel,
    Upgrade,
    Buy,
    Fire,
    Destroy,
    Loot,
    Lost,
    ChangeClass,
}

/// One action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The second of the session.
    pub tick: u32,
    /// The ship's serial number.
    pub serial: u32,
    /// Its class.
    pub role: Role,
    /// Whether it is the player's.
    pub by_player: bool,
    /// Where it was.
    pub position: [f32; 2],
    /// What it did.
    pub action: Action,
    /// The serial number and position of the ship that it did it to.
    pub other: Option<(u32, [f32; 2])>,
    /// The good, module, class or kind of goal concerned.
    pub what: &'static str,
    /// How much.
    pub amount: f32,
}

/// The first line of a log. The byte-order mark makes Excel read a pilot's name as UTF-8.
pub const HEADER: &str = "\u{feff}second,ship,class,pilot,x,y,action,other_ship,what,amount\n";

/// Keeps a name from being read as a formula, also where a spreadsheet splits cells at semicolons or tabs.
fn as_text(name: &str) -> String {
    let guard = |cell: &str| {
        let risky = cell
            .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if risky { "'" } else { "" })
    };
    name.split_inclusive([';', ',', '\t', '\r', '\n']).map(guard).collect()
}

/// Writes a row for each entry. `pilot` is the player's name.
pub fn write(out: impl Write, entries: &[Entry], pilot: &str) -> io::Result<()> {
    let (mut csv, pilot) = (csv::Writer::from_writer(out), as_text(pilot));
    for &Entry { tick, serial, role, by_player, position: [x, y], action, other, what, amount } in entries {
        let (pilot, other) = (if by_player { &pilot[..] } else { "" }, other.map(|(serial, _)| serial));
        // Whole numbers read the same wherever the decimal mark is a comma.
        let [x, y, amount] = [x, y, amount].map(|value| value.round() as u32);
        csv.serialize((tick, serial, role.name(), pilot, x, y, action, other, what, amount))?;
    }
    csv.flush()
}
