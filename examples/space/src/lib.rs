//! A space game. The immune network gives each ship a class, and `ai/pilot.usl` decides what it does.
//!
//! Start at [`game::Game::tick`]. `game/senses.rs` and `game/tasks.rs` are all that joins the game to its graph.

pub mod accounts;
pub mod experiment;
pub mod game;
pub mod log;
mod migrate;
pub mod play;
pub mod session;
pub mod view;
pub mod watch;

usgraph::usgraph!("ai/pilot.usl");

/// A failure, in words for the person who ran the game.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A bar on standard error, shown only in a terminal and cleared when it is dropped.
fn progress_bar(length: u64, unit: &str) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left"));
    indicatif::ProgressBar::new(length).with_style(style.expect("the template is valid"))
}
