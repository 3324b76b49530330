//! Shares a crowd out among rayon's threads.

use rayon::prelude::*;

/// Calls `tick` for each part of a crowd, with the index of its first agent and a game of its own.
pub fn in_parts<Brain: Send, Blackboard: Send, Game: Send>(
    brains: &mut [Brain],
    blackboards: &mut [Blackboard],
    games: &mut [Game],
    tick: impl Fn(usize, &mut [Brain], &mut [Blackboard], &mut Game) + Sync,
) {
    assert!(brains.len() == blackboards.len(), "par_tick_all needs one blackboard for each brain");
    if brains.is_empty() {
        return;
    }
    assert!(!games.is_empty(), "par_tick_all needs at least one game");
    let size = brains.len().div_ceil(games.len());
    let parts = brains.par_chunks_mut(size).zip(blackboards.par_chunks_mut(size)).zip(games);
    parts.enumerate().for_each(|(part, ((brains, blackboards), game))| tick(part * size, brains, blackboards, game));
}
