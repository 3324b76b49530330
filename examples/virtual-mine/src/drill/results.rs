//! What came of the drills, as a table and as plots.

use example_replay::{Colour, Estimate, Plot};

use super::LENGTH;
use crate::mine::{Bot, Mine};
use crate::miner::Role;

/// The miners and partners of a crew. Rescuers stay in on purpose, so evacuation times leave them out.
pub const WORKERS: usize = 21;

pub struct Outcome {
    /// The second at which the fire started.
    pub outbreak: u32,
    /// How long after that each worker came out, if it did.
    pub times: Vec<u32>,
    pub carried_out: usize,
    /// Dead, or still down in the mine at the end.
    lost: usize,
    /// The health that the whole crew has lost, where one bot has 1.
    pub harm: f64,
    put_out: bool,
    /// Whether a worker who could walk was still inside at the end.
    stragglers: bool,
    violations: f64,
}

impl Outcome {
    pub fn of(mine: &Mine) -> Self {
        let (outbreak, _) = mine.outbreak.expect("a drill ends after its fire starts");
        let workers = || mine.bots.iter().filter(|bot| bot.role != Role::Rescuer);
        let count = |test: fn(&Bot) -> bool| mine.bots.iter().filter(|bot| test(bot)).count();
        Self {
            outbreak,
            times: workers().filter_map(|bot| Some(bot.left_at? - outbreak)).collect(),
            carried_out: count(|bot| bot.is_down() && bot.left_at.is_some()),
            lost: count(|bot| bot.is_down() && bot.left_at.is_none()),
            harm: mine.bots.iter().map(|bot| f64::from(1.0 - bot.health)).sum(),
            put_out: mine.air.burning.is_empty(),
            stragglers: workers().any(|bot| !bot.is_down() && bot.left_at.is_none()),
            violations: mine.violations.into(),
        }
    }

    fn mean_time(&self) -> f64 {
        match self.times.len() {
            0 => LENGTH.into(),
            count => f64::from(self.times.iter().sum::<u32>()) / count as f64,
        }
    }

    fn last_time(&self) -> f64 {
        self.times.iter().copied().max().filter(|_| !self.stragglers).unwrap_or(LENGTH).into()
    }
}

type Measure = fn(&Outcome) -> f64;

/// Each has a name, its decimals, and its value in one drill.
const MEASURES: [(&str, usize, Measure); 7] = [
    ("Mean evacuation time, s", 1, Outcome::mean_time),
    ("Last worker out, s", 1, Outcome::last_time),
    ("Lost", 2, |outcome| outcome.lost as f64),
    ("Carried out", 2, |outcome| outcome.carried_out as f64),
    ("Health lost, in bots", 2, |outcome| outcome.harm),
    ("Fires out at the end, %", 1, |outcome| if outcome.put_out { 100.0 } else { 0.0 }),
    ("Rules broken, bot-seconds", 0, |outcome| outcome.violations),
];

/// The outcomes of the same seeds, in the same order.
pub struct Results {
    pub graph: Vec<Outcome>,
    pub script: Vec<Outcome>,
}

impl Results {
    /// The difference is taken drill by drill, which cancels the luck that the two crews share.
    pub fn table(&self) -> String {
        let mut table = format!("{:26}{:>16}{:>16}{:>18}\n", "", "graph", "script", "graph - script");
        for (name, decimals, measure) in MEASURES {
            let differences =
                self.graph.iter().zip(&self.script).map(|(graph, script)| measure(graph) - measure(script));
            let [graph, script] = [&self.graph, &self.script].map(|all| Estimate::of(all.iter().map(measure)));
            let [graph, script, difference] =
                [graph, script, Estimate::of(differences)].map(|estimate| format!("{estimate:.decimals$}"));
            table += &format!("{name:26}{graph:>16}{script:>16}{difference:>18}\n");
        }
        table
    }

    pub fn plots(&self) -> [Plot; 2] {
        let mut evacuation = Plot::lines("Workers outside", "Seconds since the fire started", "Percent").up_to(100.0);
        let mut casualties = Plot::bars("Casualties", ["Lost", "Carried out"], "Bots a drill");
        for (name, colour, outcomes) in [("Graph", Colour::BLUE, &self.graph), ("Script", Colour::ORANGE, &self.script)]
        {
            let share = |outcome: &Outcome, second| {
                100.0 * outcome.times.iter().filter(|&&time| time <= second).count() as f64 / WORKERS as f64
            };
            let point = |second| (f64::from(second), Estimate::of(outcomes.iter().map(|it| share(it, second))));
            evacuation = evacuation.line(name, colour, (0..=LENGTH).step_by(10).map(point));
            let bar = |count: fn(&Outcome) -> usize| Estimate::of(outcomes.iter().map(|it| count(it) as f64));
            casualties = casualties.bar(name, colour, [bar(|it| it.lost), bar(|it| it.carried_out)]);
        }
        [evacuation, casualties]
    }
}
