//! Plays the same seeds under each kind of memory, and plots deaths and time per crossing.

use std::ops::Range;

use example_replay::{Colour, Estimate, Plot};
use indicatif::ProgressBar;

use crate::game::{Event, Game, Memory, Outcome};

const ARMS: [(Memory, &str, Colour); 4] = [
    (Memory::Off, "Clustering off", Colour::GREY),
    (Memory::VictimsOnly, "On, victims only", Colour::ORANGE),
    (Memory::On, "On", Colour::BLUE),
    (Memory::NeverForgets, "On, never forgets", Colour::PURPLE),
];

/// How many points a line has.
const PERIODS: u32 = 20;

/// A figure for some runners of one game, if they give one.
type Measure = fn(&[Outcome]) -> Option<f64>;

fn mean(values: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let count = values.clone().count();
    (count > 0).then(|| values.sum::<f64>() / count as f64)
}

const DEATHS: Measure = |outcomes| mean(outcomes.iter().map(|outcome| f64::from(u8::from(outcome.died))));
const TIME: Measure =
    |outcomes| mean(outcomes.iter().filter(|outcome| !outcome.died).map(|outcome| outcome.seconds.into()));

pub struct Study {
    seconds: u32,
    /// For each arm and seed, every runner's outcome.
    games: [Vec<Vec<Outcome>>; 4],
}

fn play(memory: Memory, seed: u64, seconds: u32) -> Vec<Outcome> {
    let (mut game, mut outcomes) = (Game::new(memory, seed, seconds), Vec::new());
    while !game.is_over() {
        game.tick();
        outcomes.extend(game.world.events.iter().filter_map(|event| match event {
            Event::Ended(outcome) => Some(*outcome),
            _ => None,
        }));
    }
    outcomes
}

impl Study {
    pub fn run(first_seed: u64, seeds: u32, seconds: u32) -> Self {
        let progress = ProgressBar::new(u64::from(seeds) * ARMS.len() as u64);
        let games = ARMS.map(|(memory, ..)| {
            let games = (0..seeds).map(|seed| play(memory, first_seed.wrapping_add(seed.into()), seconds));
            games.inspect(|_| progress.inc(1)).collect()
        });
        progress.finish_and_clear();
        Self { seconds, games }
    }

    /// Over the seeds, for the runners who set out in a part of the game, given as shares of its length.
    fn estimate(&self, arm: usize, part: Range<f32>, measure: Measure) -> Estimate {
        let within = |outcome: &Outcome| part.contains(&(outcome.started / self.seconds as f32));
        Estimate::of(
            self.games[arm].iter().filter_map(|game| measure(&game.iter().copied().filter(within).collect::<Vec<_>>())),
        )
    }

    pub fn plots(&self) -> [Plot; 2] {
        let minutes = f64::from(self.seconds) / 60.0;
        let plots = [("Deaths per crossing", "Deaths", DEATHS), ("Time that survivors take", "Seconds", TIME)];
        plots.map(|(title, unit, measure)| {
            let mut plot = Plot::lines(title, "Minute of setting out", unit).mark(minutes / 2.0, "The shooter moves");
            for (arm, (_, name, colour)) in ARMS.into_iter().enumerate() {
                let point = |period| {
                    let [from, to] = [period, period + 1].map(|period: u32| period as f32 / PERIODS as f32);
                    (f64::from(from + to) / 2.0 * minutes, self.estimate(arm, from..to, measure))
                };
                plot = plot.line(name, colour, (0..PERIODS).map(point));
            }
            plot
        })
    }

    pub fn table(&self) -> String {
        let row = |cells: [&str; 5]| {
            format!(
                "| {:<17} | {:>19} | {:>18} | {:>20} | {:>19} |\n",
                cells[0], cells[1], cells[2], cells[3], cells[4]
            )
        };
        let mut text =
            row(["Memory", "Deaths, before move", "Deaths, after move", "Seconds, before move", "Seconds, after move"]);
        for (arm, (_, name, _)) in ARMS.into_iter().enumerate() {
            let halves = |measure, decimals| {
                [0.0..0.5, 0.5..1.0].map(|half| format!("{:.decimals$}", self.estimate(arm, half, measure)))
            };
            let ([early_deaths, late_deaths], [early_time, late_time]) = (halves(DEATHS, 3), halves(TIME, 1));
            text += &row([name, &early_deaths, &late_deaths, &early_time, &late_time]);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_runner_arrives_or_dies_and_a_seed_repeats() {
        let outcomes = play(Memory::On, 1, 80);
        assert_eq!(outcomes.len(), 40);
        assert_eq!(outcomes, play(Memory::On, 1, 80));
        assert_ne!(outcomes, play(Memory::On, 2, 80));
    }

    #[test]
    fn runners_cross_in_every_way() {
        let (mut game, mut tasks) = (Game::new(Memory::On, 1, 300), std::collections::BTreeSet::new());
        while !game.is_over() && tasks.len() < 4 {
            game.tick();
            tasks.extend(game.brains.iter().filter_map(|brain| Some(brain.running()?.name())));
        }
        assert_eq!(Vec::from_iter(tasks), ["close_in", "cross", "go_round", "sneak"]);
    }

    #[test]
    fn path_costs_and_sneaking_alone_save_lives() {
        let [off, on] = [Memory::Off, Memory::VictimsOnly].map(|memory| DEATHS(&play(memory, 1, 300)).unwrap());
        assert!(on < off * 0.7, "{on} with clustering, {off} without");
    }
}
