//! Runs a session without a player, and writes its replay, plot, log and save.

use std::path::Path;

use example_replay::{Colour, Plot, write_file, write_with};

use crate::game::Game;
use crate::game::rules::MINUTE;
use crate::pilot::Role;
use crate::view::{COLOURS, Film, title};
use crate::{Result, log, progress_bar, session};

/// A replay holds at most this many frames of ships, which keeps it to some megabytes.
const SHIP_FRAMES: u32 = 90_000;
const PERIOD: u32 = 2;

/// Plays `minutes` more of the game, writes the files into `out`, and returns a summary.
pub fn run(mut game: Game, minutes: u32, out: &Path) -> Result<String> {
    let (ticks, setup) = (minutes * MINUTE, game.world.setup);
    let filmed = ticks.min((SHIP_FRAMES / setup.ships.max(100)) * PERIOD);
    let start = game.world.tick + ticks - filmed;
    let mut film = Film::new(&game, start, PERIOD);
    let (mut census, mut unseen) = (Vec::new(), Vec::new());
    let progress = progress_bar(ticks.into(), "seconds");

    write_with(out.join("actions.csv"), |file| {
        file.write_all(log::HEADER.as_bytes())?;
        log::write(&mut *file, &game.world.log, "")?;
        for _ in 0..ticks {
            let tick = game.world.tick;
            game.decide();
            if tick >= start && (tick - start).is_multiple_of(PERIOD) {
                film.shoot(&game, &std::mem::take(&mut unseen), |_| true);
            }
            game.act();
            log::write(&mut *file, &game.world.log, "")?;
            unseen.extend(game.world.log.iter().filter(|_| tick >= start));
            if tick.is_multiple_of(10) {
                let count = |&role| game.world.ships.iter().filter(|ship| ship.role() == role).count() as f64;
                census.push((f64::from(tick) / 60.0, Role::ALL.iter().map(count).collect::<Vec<_>>()));
            }
            progress.inc(1);
        }
        Ok(())
    })?;

    let tally = game.world.tally();
    let classes = Role::ALL.iter().fold(Plot::lines("Ships in each class", "Minute", "Ships"), |plot, &role| {
        plot.line(
            &title(role),
            COLOURS[role as usize],
            census.iter().map(|(minute, ships)| (*minute, ships[role as usize])),
        )
    });
    let realised = Plot::bars("Stints realised", Role::ALL.iter().map(|&role| title(role)), "Percent").up_to(100.0);
    let realised = realised.bar("This session", Colour::BLUE, Role::ALL.iter().map(|&role| tally.percent(role)));
    film.replay.caption(format!(
        "{} ships. An immune network gives each its class, and a graph chooses what it does.",
        setup.ships
    ));
    film.replay.plot(&classes);
    film.replay.plot(&realised);
    write_file(out.join("replay.html"), film.replay.to_html())?;
    write_file(out.join("classes.svg"), Plot::grid(&[classes, realised], 2))?;
    write_file(out.join("session.save"), session::to_text(&game))?;

    let mut summary = format!("After {} minutes:\n\nClass     Stints  Realised\n", game.world.tick / MINUTE);
    for &role in Role::ALL {
        let (stints, realised) = (tally.stints[role as usize], tally.realised[role as usize]);
        summary += &format!("{:<9} {stints:>6}  {realised:>8}\n", title(role));
    }
    Ok(summary + &format!("\nOpen {}. The log, plots and save are beside it.\n", out.join("replay.html").display()))
}
