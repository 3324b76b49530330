//! The training drill: the same fires, met once by the graph and once by the script.

mod replay;
mod results;

use std::io::{self, Write};
use std::path::Path;

use example_replay::{Plot, write_file};

use self::results::{Outcome, Results};
use crate::crowd::Crowd;
use crate::mine::{CREW, Mine};
use crate::miner::Blackboard;
use crate::script::Script;

/// The seconds within which the fire starts, which leaves time for gas to gather and the crew to scatter.
const FIRE: std::ops::Range<u32> = 6 * 60..10 * 60;
/// How many seconds a drill goes on after that. Whoever is still down in the mine then is lost.
const LENGTH: u32 = 10 * 60;

pub fn run(drills: usize, first_seed: u64, folder: &Path, out: &mut impl Write) -> io::Result<()> {
    let seeds = || (0..drills as u64).map(|drill| first_seed.wrapping_add(drill));
    let results = Results {
        graph: seeds().map(|seed| with_graph(seed, |_| {})).collect(),
        script: seeds().map(with_script).collect(),
    };
    let plots = results.plots();
    // The replay is of the drill with the most to see: much harm, and many bots carried out.
    let drama = |outcome: &Outcome| outcome.harm * outcome.carried_out as f64;
    let shown = seeds().zip(&results.graph).max_by(|a, b| drama(a.1).total_cmp(&drama(b.1)));
    let (seed, outcome) = shown.expect("there is at least one drill");
    let (page, picture) = (folder.join("replay.html"), folder.join("plots.svg"));
    write_file(&page, replay::record(seed, outcome.outbreak, &plots))?;
    write_file(&picture, Plot::grid(&plots, 2))?;

    writeln!(out, "{drills} fire drills with a crew of {CREW}. Means, with 95% intervals.\n\n{}", results.table())?;
    writeln!(out, "Wrote {} (seed {seed}) and {}.", page.display(), picture.display())
}

fn is_over(mine: &Mine) -> bool {
    mine.outbreak.is_some_and(|(second, _)| mine.second() >= second + LENGTH)
}

/// `watch` sees the crew after each tick.
fn with_graph(seed: u64, mut watch: impl FnMut(&Crowd)) -> Outcome {
    let mut crowd = Crowd::new(vec![Mine::new(seed, FIRE, CREW)]);
    while !is_over(&crowd.world.mines[0]) {
        crowd.sense();
        crowd.tick();
        watch(&crowd);
    }
    Outcome::of(&crowd.world.mines[0])
}

fn with_script(seed: u64) -> Outcome {
    let mut mine = Mine::new(seed, FIRE, CREW);
    let mut crew = vec![(Script::default(), Blackboard::default()); CREW];
    while !is_over(&mine) {
        mine.advance();
        crew.iter_mut().enumerate().for_each(|(bot, (_, sees))| mine.sense(bot, sees));
        crew.iter_mut().enumerate().for_each(|(bot, (script, sees))| script.tick(&mut mine, bot, sees));
    }
    Outcome::of(&mine)
}

#[test]
fn both_crews_get_out_of_most_fires() {
    for outcomes in [[1, 2, 3, 4].map(|seed| with_graph(seed, |_| {})), [1, 2, 3, 4].map(with_script)] {
        let out: usize = outcomes.iter().map(|outcome| outcome.times.len()).sum();
        assert!(out > 4 * results::WORKERS * 8 / 10, "only {out} came out");
    }
}
