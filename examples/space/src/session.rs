//! Saves a game so that it resumes identically: a line with a version and a checksum, then the state as JSON.

use std::io::Read;
use std::path::Path;

use crate::game::Game;
use crate::game::rules::{FULL_HULL, Good, MAX_LEVEL};
use crate::game::ship::Work;
use crate::{Result, migrate};

const TAG: &str = "usgraph space session";
const MAX_BYTES: u64 = 64 << 20;

/// The contents of a session's file.
pub fn to_text(game: &Game) -> String {
    let state = serde_json::to_string(game).expect("a game is plain data");
    format!("{TAG} 2 {:08x}\n{state}\n", crc32fast::hash(state.as_bytes()))
}

/// Reads what [`to_text`] wrote, in this release or an earlier one.
pub fn from_text(text: &str) -> Result<Game> {
    let (header, state) = text.trim_start_matches('\u{feff}').split_once('\n').unwrap_or_default();
    let (header, state) = (header.strip_prefix(TAG).ok_or("it is not a saved session")?, state.trim_end());
    let (version, checksum) = header.trim().split_once(' ').unwrap_or_default();
    if !["1", "2"].contains(&version) {
        return Err(format!("it has version {version:?}, and this release reads versions 1 and 2").into());
    }
    if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(state.as_bytes())) {
        return Err("it is damaged: its checksum does not match".into());
    }
    let game =
        if version == "1" { migrate::from_version_1(state) } else { serde_json::from_str(state).map_err(Into::into) };
    let game = game.map_err(|error| format!("it is damaged: {error}"))?;
    if is_consistent(&game) { Ok(game) } else { Err("it is damaged: its parts do not fit together".into()) }
}

/// Reads a session's file.
pub fn load(path: &Path) -> Result<Game> {
    let read = || from_text(&String::from_utf8_lossy(&read_limited(path, MAX_BYTES)?));
    read().map_err(|error| format!("cannot resume {}: {error}", path.display()).into())
}

pub(crate) fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(format!("it is larger than {} MiB", limit >> 20).into()) } else { Ok(bytes) }
}

fn is_consistent(Game { world, player, pilots, blackboards }: &Game) -> bool {
    let (flown, ships, mines) = (world.setup.ships as usize, world.ships.len(), world.mines.len());
    let on_map = |position: [f32; 2]| position.iter().all(|at| (0.0..=world.setup.side as f32).contains(at));
    world.setup.check().is_ok()
        && world.tick.max(world.launched) < u32::MAX / 2
        && [pilots.len(), blackboards.len()] == [flown; 2]
        && [ships, world.network.len()] == [flown + usize::from(player.is_some()); 2]
        && (0..ships as u64).all(|id| world.network.character(id).is_ok())
        && *world.network.model() == usgraph::immunity::Model::space()
        && world.mines.iter().all(|mine| on_map(mine.position))
        && world.ships.iter().all(|ship| {
            on_map(ship.position)
                && on_map(ship.waypoint)
                && ship.hull <= FULL_HULL
                && (0.0..1e9).contains(&ship.coins)
                && ship.levels.iter().all(|level| (1..=MAX_LEVEL).contains(level))
                && Good::ALL.iter().all(|&good| ship.cargo[good as usize] <= ship.capacity(good))
                && ship.known.iter().all(|&site| site < mines)
                && ship.job.is_none_or(|job| match job.work {
                    Work::Drill(site) => site < mines,
                    Work::Buy(seller) => seller < ships,
                    Work::Upgrade(_) => true,
                })
        })
}

/// The immune network's own save, as Base64 within the JSON.
pub(crate) mod network {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use usgraph::immunity::Network;

    pub fn serialize<S: Serializer>(network: &Network, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(network.save()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Network, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(Error::custom)?;
        Network::load(&bytes).map_err(Error::custom)
    }
}
