//! Tests of the space game. `cockpit.test.mjs` flies it in a browser.

mod commands;
mod files;
mod rules;
mod sessions;

use example_space::game::rules::Setup;

/// Crowded and rich, so that everything happens within a few minutes.
const SMALL: Setup = Setup { ships: 40, side: 800, mines: 8, ore: 400, crystal_chance: 0.3 };
