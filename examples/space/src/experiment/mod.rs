//! Repeats the paper's experiment: how often each class is realised, as one thing at a time is varied.

mod claims;

use std::path::Path;

use example_replay::{Estimate, Plot, write_file};
use rayon::prelude::*;

use crate::game::Game;
use crate::game::rules::{MINUTE, Setup};
use crate::game::stint::Tally;
use crate::pilot::Role;
use crate::view::{COLOURS, title};
use crate::{Result, progress_bar};

const BASE: Setup = Setup { ships: 100, side: 3000, mines: 20, ore: 500, crystal_chance: 0.05 };

/// Every setting differs from the first in one of population, map size and richness.
pub const SETTINGS: [(&str, Setup); 8] = [
    ("Base", BASE),
    ("50 ships", Setup { ships: 50, ..BASE }),
    ("200 ships", Setup { ships: 200, ..BASE }),
    ("400 ships", Setup { ships: 400, ..BASE }),
    ("Side 2000", Setup { side: 2000, ..BASE }),
    ("Side 4000", Setup { side: 4000, ..BASE }),
    ("Poor", Setup { mines: 6, ore: 200, crystal_chance: 0.02, ..BASE }),
    ("Rich", Setup { mines: 45, ore: 1000, crystal_chance: 0.1, ..BASE }),
];

/// The end of each session, by setting and then by seed.
pub struct Results(pub Vec<Vec<Tally>>);

impl Results {
    /// Plays every setting with each of `seeds` seeds from `first_seed`, on all cores.
    pub fn gather(first_seed: u64, seeds: u32, minutes: u32) -> Self {
        let progress = progress_bar(SETTINGS.len() as u64 * u64::from(seeds), "sessions");
        let play = |setup, run: u32| {
            let mut game = Game::new(setup, first_seed.wrapping_add(run.into()), None);
            (0..minutes * MINUTE).for_each(|_| game.tick());
            progress.inc(1);
            game.world.tally()
        };
        Self(
            SETTINGS
                .par_iter()
                .map(|&(_, setup)| (0..seeds).into_par_iter().map(|run| play(setup, run)).collect())
                .collect(),
        )
    }

    fn percents(&self, setting: &str, role: Role) -> impl Iterator<Item = f64> {
        let index = SETTINGS.iter().position(|(name, _)| *name == setting).expect("claims name only known settings");
        self.0[index].iter().map(move |tally| tally.percent(role))
    }

    /// A session in which nobody had the class says nothing about it.
    fn rate(&self, setting: &str, role: Role) -> Estimate {
        Estimate::of(self.percents(setting, role).filter(|percent| percent.is_finite()))
    }

    /// The first rate less the second, seed by seed.
    fn difference(&self, first: (&str, Role), second: (&str, Role)) -> Estimate {
        let differences = self.percents(first.0, first.1).zip(self.percents(second.0, second.1)).map(|(a, b)| a - b);
        Estimate::of(differences.filter(|difference| difference.is_finite()))
    }

    /// The rates and the verdict on each claim, in Markdown.
    pub fn report(&self) -> String {
        let classes: Vec<_> = Role::ALL.iter().map(|&role| title(role)).collect();
        let mut report = format!("| Setting | {} |\n|---|---|---|---|---|---|---|\n", classes.join(" | "));
        for (name, _) in SETTINGS {
            let rates: Vec<_> = Role::ALL.iter().map(|&role| format!("{:.0}", self.rate(name, role))).collect();
            report += &format!("| {name} | {} |\n", rates.join(" | "));
        }
        report + &claims::judge(self)
    }

    /// Writes the report, the plots and each session's counts into `out`.
    pub fn write(&self, first_seed: u64, out: &Path) -> Result {
        let plot = |name, x_label, settings: &[&str], x: fn(Setup) -> f64| {
            let setup = |wanted| SETTINGS.iter().find(|(name, _)| *name == wanted).map_or(BASE, |setting| setting.1);
            Role::ALL.iter().fold(Plot::lines(name, x_label, "Stints realised (%)").up_to(100.0), |plot, &role| {
                plot.line(
                    &title(role),
                    COLOURS[role as usize],
                    settings.iter().map(|&name| (x(setup(name)), self.rate(name, role))),
                )
            })
        };
        let plots = [
            plot("Population", "Ships", &["50 ships", "Base", "200 ships", "400 ships"], |setup| setup.ships.into()),
            plot("Map size", "Side", &["Side 2000", "Base", "Side 4000"], |setup| setup.side.into()),
            plot("Richness", "Ore on a fresh map", &["Poor", "Base", "Rich"], |setup| (setup.mines * setup.ore).into()),
        ];
        let mut csv = String::from("setting,seed,class,stints,realised\n");
        for ((name, _), tallies) in SETTINGS.iter().zip(&self.0) {
            for (tally, run) in tallies.iter().zip(0..) {
                for (role, (stints, realised)) in Role::ALL.iter().zip(tally.stints.iter().zip(tally.realised)) {
                    csv += &format!("{name},{},{},{stints},{realised}\n", first_seed.wrapping_add(run), role.name());
                }
            }
        }
        write_file(out.join("experiment.csv"), csv)?;
        write_file(out.join("experiment.svg"), Plot::grid(&plots, 3))?;
        Ok(write_file(out.join("experiment.md"), self.report())?)
    }
}
