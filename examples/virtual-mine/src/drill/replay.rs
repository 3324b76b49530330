//! Records one drill for the replay viewer.

use example_replay::{Character, Colour, Field, Frame, Icon, Kind, Plot, Replay, Score, Shape};

use crate::crowd::Crowd;
use crate::mine::map::{CELL, EXIT_NAMES, MAP};
use crate::mine::{Bot, CREW, Job, Mine};
use crate::miner::Role;

const SECONDS_A_FRAME: u32 = 2;
/// How many seconds of ordinary work are shown before the fire.
const LEAD_IN: u32 = 90;
/// Room around the tunnels for labels and for those who have come out, in metres.
const BORDER: [f32; 2] = [22.0, 5.0];

struct Recorder {
    replay: Replay,
    fields: [Field; 3],
    kinds: [Kind; 3],
    /// Those of the last frame.
    facts: Vec<(String, Option<u32>)>,
}

/// Runs the drill again, now that the second of its outbreak is known, and gives the page.
pub fn record(seed: u64, outbreak: u32, plots: &[Plot]) -> String {
    let start = outbreak.saturating_sub(LEAD_IN).max(1);
    let mut recorder = Recorder::new(seed, start);
    super::with_graph(seed, |crowd| {
        let second = crowd.world.mines[0].second();
        if second >= start && (second - start).is_multiple_of(SECONDS_A_FRAME) {
            recorder.frame(crowd);
        }
    });
    plots.iter().for_each(|plot| recorder.replay.plot(plot));
    recorder.replay.to_html()
}

fn at([x, y]: [f32; 2], [right, down]: [f32; 2]) -> [f32; 3] {
    [x + right + BORDER[0], y + down + BORDER[1], 0.0]
}

fn square(cell: usize, side: f32) -> Shape {
    Shape::rect(at(MAP.centre(cell), [-side / 2.0; 2]), [side; 2])
}

fn name(mine: &Mine, bot: usize) -> String {
    format!("{:?} {bot}", mine.bots[bot].role)
}

impl Recorder {
    fn new(seed: u64, start: u32) -> Self {
        let cells = || 0..MAP.cells.len();
        let extent =
            |axis: usize| cells().map(|cell| MAP.centre(cell)[axis]).fold(0.0, f32::max) + 2.0 * BORDER[axis] + CELL;
        let mut replay = Replay::new("Virtual mine", [extent(0), extent(1)], SECONDS_A_FRAME as f32);
        replay.caption(format!(
            "Fire drill {seed}. Air flows from the shaft to the drift. Click a bot to see what it weighs, and why it chose."
        ));
        replay.starts_at(start as f32);
        replay.speed(10.0);
        replay.select(CREW as u32 - 1);
        cells().for_each(|cell| replay.scenery(square(cell, CELL + 1.2).colour(Colour::WALL)));
        cells().for_each(|cell| replay.scenery(square(cell, CELL + 0.2).colour(Colour::FLOOR)));
        for (&exit, name) in MAP.exits.iter().zip(EXIT_NAMES) {
            replay.scenery(square(exit, CELL).colour(Colour::CYAN.opacity(0.6)));
            replay.scenery(Shape::text(at(MAP.centre(exit), [0.0, -1.4 * CELL]), name));
        }
        for (face, &cell) in MAP.faces.iter().enumerate() {
            replay.scenery(square(cell, 0.6 * CELL).colour(Colour::GREY));
            let side = if MAP.cells[cell][1] < MAP.cells[MAP.canteen][1] { -1.0 } else { 1.0 };
            replay.scenery(Shape::text(at(MAP.centre(cell), [0.0, 1.3 * side * CELL]), format!("Face {}", face + 1)));
        }
        replay.scenery(Shape::text(at(MAP.centre(MAP.canteen), [0.0, 1.3 * CELL]), "Canteen"));
        let fields = [
            ("Methane", Colour::GREEN, 0.7),
            ("Smoke", Colour::hex(0xB9BEC7), 0.75),
            ("Fire", Colour::hex(0xFF5A1F), 1.0),
        ]
        .map(|(name, colour, most)| replay.field(name, colour.opacity(most), cells().map(|cell| square(cell, CELL))));
        let kinds = [
            ("Miner", Colour::YELLOW, Icon::Dot),
            ("Partner", Colour::PURPLE, Icon::Square),
            ("Rescuer", Colour::BLUE, Icon::Diamond),
        ]
        .map(|(name, colour, icon)| replay.kind(name, colour, icon, 1.2));
        replay.key("Down, or a broken machine", Colour::RED);
        Self { replay, fields, kinds, facts: Vec::new() }
    }

    fn frame(&mut self, crowd: &Crowd) {
        let mine = &crowd.world.mines[0];
        let mut frame = self.replay.frame();
        let [methane, smoke, fire] = self.fields;
        frame.field(methane, mine.air.methane.iter().map(|percent| percent / 3.0));
        frame.field(smoke, mine.air.smoke.iter().copied());
        frame.field(fire, mine.air.flames.iter().map(|flames| flames.sqrt()));
        let count = |test: fn(&Bot) -> bool| mine.bots.iter().filter(|bot| test(bot)).count() as f32;
        frame.counter("Outside", count(|bot| bot.left_at.is_some()));
        frame.counter("Down", count(|bot| bot.is_down() && !bot.is_dead() && bot.left_at.is_none()));
        frame.counter("Dead", count(Bot::is_dead));
        frame.counter("Metres burning", mine.air.burning.len() as f32 * CELL);
        for (_, &cell) in mine.faces.iter().zip(&MAP.faces).filter(|(face, _)| face.damage > 0.0) {
            frame.shape(square(cell, CELL + 2.0).colour(Colour::RED.opacity(0.0)).outline(Colour::RED).dashed());
        }
        (0..CREW).for_each(|bot| show_bot(&mut frame, self.kinds, crowd, bot));

        let facts = facts(mine);
        facts.iter().filter(|fact| !self.facts.contains(fact)).for_each(|(text, bot)| frame.event(text, *bot));
        self.facts = facts;
    }
}

fn show_bot(frame: &mut Frame, [miner, partner, rescuer]: [Kind; 3], crowd: &Crowd, index: usize) {
    let bot = &crowd.world.mines[0].bots[index];
    // Bots in one cell stand apart, and those who have come out stand in rows beside their exit.
    let (column, row, angle) = ((index % 4) as f32, (index / 4) as f32, index as f32 * 2.1);
    let outward = if bot.cell == MAP.exits[0] { -1.0 } else { 1.0 };
    let position = match bot.left_at {
        Some(_) => at(MAP.centre(bot.cell), [outward * (6.5 + 3.6 * column), 3.6 * row - 3.0]),
        None => at(bot.position(), [1.4 * angle.cos(), 1.4 * angle.sin()]),
    };
    if bot.is_dead() {
        frame.shape(Shape::cross(position, 2.4).colour(Colour::RED));
    } else if bot.is_down() {
        frame.shape(Shape::circle(position, 2.2).colour(Colour::RED));
    }
    let kind = match bot.role {
        Role::Miner => miner,
        Role::Partner => partner,
        Role::Rescuer => rescuer,
    };
    show_mind(frame.character(index as u32, kind, position), crowd, index);
}

fn show_mind(mut character: Character, crowd: &Crowd, index: usize) {
    let mine = &crowd.world.mines[0];
    let (bot, brain) = (&mine.bots[index], &crowd.brains[index]);
    character.name(name(mine, index));
    character.doing(brain.running().map_or("nothing", |task| task.name()));
    for (name, share) in [("Health", bot.health), ("Fatigue", bot.fatigue), ("Foam", bot.foam)] {
        character.gauge(name, (share * 100.0).round(), 100.0);
    }
    character.fact("Courage", format!("{:.2}", bot.courage));
    character.fact("Mask", if bot.masked { "on" } else { "off" });
    brain.explain_as(index, &crowd.blackboards[index], &crowd.world, |score| {
        let target = score.target.and_then(|target| match score.list {
            Some("exits") => Some(EXIT_NAMES[target.id() as usize].to_owned()),
            Some("casualties") => Some(name(mine, target.id() as usize)),
            _ => None,
        });
        character.score(Score { target, ..score.into() });
    });
}

/// What is true now, each with the bot that it is about. A fact that was not true a frame ago is an event.
fn facts(mine: &Mine) -> Vec<(String, Option<u32>)> {
    let fire = [
        (mine.outbreak.is_some(), "A fire breaks out"),
        (mine.alarm.is_some(), "The alarm sounds"),
        (mine.outbreak.is_some() && mine.air.burning.is_empty(), "The fire is out"),
    ];
    let mut facts: Vec<_> = fire.iter().filter(|(holds, _)| *holds).map(|(_, text)| (text.to_string(), None)).collect();
    let broken = mine.faces.iter().enumerate().filter(|(_, face)| face.damage > 0.0 && mine.alarm.is_none());
    facts.extend(broken.map(|(face, _)| (format!("The machine at face {} is broken", face + 1), None)));
    for (index, bot) in mine.bots.iter().enumerate() {
        let news = match (bot.carrying, bot.job) {
            _ if bot.is_dead() => "dies".into(),
            _ if bot.is_down() && bot.left_at.is_some() => "is brought out alive".into(),
            _ if bot.is_down() => "is down".into(),
            (Some(carried), _) => format!("picks up {}", name(mine, carried)),
            (_, Job::LightCigarette) => "lights a cigarette".into(),
            _ => continue,
        };
        facts.push((format!("{} {news}", name(mine, index)), Some(index as u32)));
    }
    facts
}
