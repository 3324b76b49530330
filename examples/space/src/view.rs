//! Draws the game in the shared viewer, for a replay and for the cockpit.

use example_replay::{Character, Colour, Frame, Icon, Kind, Replay, Score, Shape};

use crate::game::Game;
use crate::game::rules::{FULL_HULL, Good, Module, SAFE_RADIUS};
use crate::game::world::World;
use crate::log::{Action, Entry};
use crate::pilot::Role;

/// By [`Role`].
pub const COLOURS: [Colour; 6] =
    [Colour::RED, Colour::BLUE, Colour::YELLOW, Colour::GREEN, Colour::PURPLE, Colour::CYAN];
const MINE: Colour = Colour::hex(0xA9825A);
const EXCHANGE: Colour = Colour::hex(0xC8D6F0);

/// A class's name with a capital letter.
pub fn title(role: Role) -> String {
    role.name()[..1].to_uppercase() + &role.name()[1..]
}

fn flat([x, y]: [f32; 2]) -> [f32; 3] {
    [x, y, 0.0]
}

/// A recording of the game.
pub struct Film {
    /// The recording so far.
    pub replay: Replay,
    /// By [`Role`], and then the player's.
    kinds: Vec<Kind>,
}

impl Film {
    /// Starts at second `start`, with a frame every `period` seconds.
    pub fn new(game: &Game, start: u32, period: u32) -> Self {
        let (setup, side) = (game.world.setup, game.world.setup.side as f32);
        let mut replay = Replay::new("Space game", [side; 2], period as f32);
        replay.starts_at(start as f32);
        replay.speed(8.0);
        replay.scenery(Shape::rect([0.0; 3], [side; 2]).colour(Colour::hex(0x0D1322)).outline(Colour::FLOOR));
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..400 {
            let star = Shape::circle([random.f32() * side, random.f32() * side, 0.0], 0.5);
            replay.scenery(star.colour(Colour::WHITE.opacity(0.1 + 0.4 * random.f32())));
        }
        for exchange in setup.exchanges().map(flat) {
            let zone = Shape::circle(exchange, SAFE_RADIUS).colour(EXCHANGE.opacity(0.18)).outline(EXCHANGE);
            replay.scenery(zone.label("Exchange"));
        }
        let mut kinds: Vec<_> =
            Role::ALL.iter().map(|&role| replay.kind(title(role), COLOURS[role as usize], Icon::Arrow, 6.0)).collect();
        kinds.extend(game.player.as_ref().map(|_| replay.kind("You", Colour::WHITE, Icon::Arrow, 9.0)));
        replay.key("Mine", MINE);
        replay.key("Shot", Colour::ORANGE);
        Self { replay, kinds }
    }

    /// Adds a frame. Call it between [`Game::decide`] and [`Game::act`], when the scores are those that ships chose by.
    /// `log` is what has happened since the last frame, and `inspected` says which serial numbers get their scores kept.
    pub fn shoot(&mut self, game: &Game, log: &[Entry], inspected: impl Fn(u32) -> bool) {
        let (world, mut frame) = (&game.world, self.replay.frame());
        let player = world.ships.get(game.pilots.len());
        for (site, mine) in world.mines.iter().enumerate() {
            if mine.ore > 0 && player.is_none_or(|ship| ship.known.contains(&site)) {
                let radius = 8.0 + (12.0 * mine.ore as f32 / world.setup.ore as f32).round();
                frame.shape(Shape::circle(flat(mine.position), radius).colour(MINE.opacity(0.45)).outline(MINE));
            }
        }
        if let Some(ship) = player {
            let radar = Shape::circle(flat(ship.position), ship.effect(Module::Radar));
            frame.shape(radar.colour(Colour::WHITE.opacity(0.02)).outline(Colour::WALL).dashed());
        }
        log.iter().for_each(|entry| show_entry(&mut frame, entry));
        frame.counter("Ships lost", world.launched as f32 - world.ships.len() as f32);
        frame.counter("Ore in mines", world.mines.iter().map(|mine| mine.ore as f32).sum());
        frame.counter(
            "Mean worth",
            world.ships.iter().map(|ship| ship.worth() as f32).sum::<f32>() / world.ships.len() as f32,
        );

        for (index, ship) in world.ships.iter().enumerate() {
            let kind = self.kinds[if world.is_player(index) { Role::ALL.len() } else { ship.role() as usize }];
            let mut character = frame.character(ship.serial, kind, flat(ship.position));
            character.name(if world.is_player(index) { "You".to_owned() } else { format!("Ship {}", ship.serial) });
            if inspected(ship.serial) {
                show_scores(&mut character, game, index);
                show_state(&mut character, world, index);
            }
        }
    }
}

fn show_entry(frame: &mut Frame, entry: &Entry) {
    let (who, what) = (|| format!("{} {}", title(entry.role), entry.serial), entry.what);
    let who = || if entry.by_player { "You".to_owned() } else { who() };
    let beam = |at, colour| Shape::path([flat(entry.position), flat(at)], 1.5).colour(colour);
    match (entry.action, entry.other) {
        (Action::Fire, Some((_, at))) => frame.shape(beam(at, Colour::ORANGE)),
        (Action::Buy, Some((_, at))) => frame.shape(beam(at, Colour::PURPLE)),
        (Action::Destroy, Some((victim, at))) => {
            frame.shape(Shape::sphere(flat(at), 26.0).colour(Colour::ORANGE.opacity(0.7)));
            frame.event(format!("{} destroyed {what} {victim}", who()), Some(entry.serial));
        }
        (Action::ChangeClass, _) => frame.event(format!("{} turned {what}", who()), Some(entry.serial)),
        (Action::Lost, _) if entry.by_player => frame.event(format!("Your ship ran out of {what}"), None),
        _ => {}
    }
}

fn show_scores(character: &mut Character, game: &Game, index: usize) {
    let Some(brain) = game.pilots.get(index) else { return };
    character.doing(brain.running().map_or("finishing", |task| task.name()).replace('_', " "));
    brain.explain_as(index, &game.blackboards[index], &game.world, |score| {
        let target = score.target.map(|target| match (score.list, target.id() as usize) {
            (Some("modules"), module) => Module::ALL[module].name().to_owned(),
            (Some("mines"), site) => format!("site {site}"),
            (_, other) => format!("ship {}", game.world.ships[other].serial),
        });
        character.score(Score { target, ..score.into() });
    });
}

fn show_state(character: &mut Character, world: &World, index: usize) {
    let (ship, antibody) = (&world.ships[index], world.character(index));
    character.gauge("hull", ship.hull as f32, FULL_HULL as f32);
    character.gauge("energy", ship.energy.round(), ship.effect(Module::Battery));
    for good in Good::ALL {
        character.gauge(good.name(), ship.cargo[good as usize] as f32, ship.capacity(good) as f32);
    }
    character.fact("coins", ship.coins.floor());
    let raised = Module::ALL.into_iter().filter(|&module| ship.level(module) > 1);
    let raised: Vec<_> = raised.map(|module| format!("{} {}", module.name(), ship.level(module))).collect();
    character.fact("modules", if raised.is_empty() { "all at level 1".to_owned() } else { raised.join(", ") });
    let mut traits: Vec<_> = antibody.traits().iter().zip(world.network.model().traits()).collect();
    traits.sort_by_key(|&(value, _)| std::cmp::Reverse(value));
    let leading: Vec<_> = traits[..2].iter().map(|(value, name)| format!("{name} {value}")).collect();
    character.fact("top traits", leading.join(", "));
    let friendly = antibody.neighbours().filter(|neighbour| neighbour.interact).count();
    character
        .fact("neighbours", format!("{friendly} to deal with, {} to avoid", antibody.neighbours().count() - friendly));
}
