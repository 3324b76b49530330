//! Each rule on a staged scene, and what must hold throughout a session.

use std::collections::HashSet;

use example_space::game::Game;
use example_space::game::player::{Order, Player};
use example_space::game::rules::{Good, Module, SPEED, Setup, distance};
use example_space::game::ship::{Goal, Intent, Plan, Work};
use example_space::game::stint::{Deed, Stint};
use example_space::game::world::{Mine, World};
use example_space::log::Action;
use example_space::pilot::Role;

use crate::SMALL;

const OPEN: [f32; 2] = [400.0, 400.0];
const EXCHANGE: [f32; 2] = [200.0, 200.0];

/// A robber and a worker beside a mine.
fn scene(position: [f32; 2]) -> World {
    let mut world = World::new(Setup { ships: 2, mines: 1, crystal_chance: 1.0, ..SMALL }, 0, false);
    world.mines[0] = Mine { position, ore: 15 };
    for (ship, role) in world.ships.iter_mut().zip([Role::Robber, Role::Worker]) {
        (ship.position, ship.stint) = (position, Stint::new(role));
    }
    world
}

fn play(world: &mut World, ticks: u32, intents: [Option<Intent>; 2]) {
    for _ in 0..ticks {
        world.plans = intents.map(|intent| Plan { intent, ..Plan::default() }).to_vec();
        world.carry_out_plans();
    }
}

const DRILL: Option<Intent> = Some(Intent::Start(Work::Drill(0)));
const FLY: Option<Intent> = Some(Intent::Fly(Goal::Point([0.0, 400.0])));

#[test]
fn a_mining_cycle_takes_ten_ticks_and_cannot_be_left() {
    let mut world = scene(OPEN);
    play(&mut world, 1, [None, DRILL]);
    play(&mut world, 8, [None, FLY]);
    assert_eq!((world.ships[1].position, world.ships[1].cargo), (OPEN, [0, 0, 0]));
    play(&mut world, 1, [None, FLY]);
    assert_eq!(world.ships[1].cargo, [10, 0, 1]);
    play(&mut world, 30, [None, DRILL]);
    assert_eq!((world.ships[1].cargo, world.mines[0].ore), ([15, 0, 2], 0));
    play(&mut world, 3, [None, FLY]);
    assert_eq!((world.ships[1].position, world.ships[1].energy), ([370.0, 400.0], 397.0));
}

#[test]
fn seven_shots_destroy_a_miner_and_the_robber_takes_what_fits() {
    let mut world = scene(OPEN);
    (world.ships[0].cargo, world.ships[1].cargo) = ([45, 0, 0], [20, 3, 1]);
    play(&mut world, 6, [Some(Intent::Fire(1)), DRILL]);
    assert_eq!(world.ships[1].hull, 10);
    play(&mut world, 1, [Some(Intent::Fire(1)), DRILL]);
    assert_eq!((world.ships[0].cargo, world.ships[0].energy), ([50, 3, 1], 386.0));
    assert!(world.ships[0].stint.is_realised());
    let reborn = &world.ships[1];
    assert_eq!((reborn.serial, reborn.hull, reborn.cargo), (3, 100, [0; 3]));
    assert!(world.setup.exchanges().contains(&reborn.position));
}

#[test]
fn nobody_hits_a_moving_ship_or_deals_in_a_safe_zone() {
    let mut world = scene(OPEN);
    play(&mut world, 1, [Some(Intent::Fire(1)), FLY]);
    assert_eq!(world.ships[1].hull, 100);
    let mut world = scene(EXCHANGE);
    world.ships[1].cargo = [10, 0, 0];
    play(&mut world, 3, [Some(Intent::Fire(1)), DRILL]);
    play(&mut world, 5, [Some(Intent::Start(Work::Buy(1))), None]);
    assert_eq!((world.ships[1].hull, world.ships[0].cargo), (100, [0; 3]));
}

#[test]
fn a_trade_holds_both_ships_and_buys_the_dearest_first_at_four_fifths() {
    let mut world = scene(OPEN);
    (world.ships[0].coins, world.ships[1].cargo) = (42.5, [30, 2, 1]);
    play(&mut world, 5, [Some(Intent::Start(Work::Buy(1))), FLY]);
    assert_eq!((world.ships[0].cargo, world.ships[1].position), ([3, 2, 1], OPEN));
    assert!((world.ships[1].coins - (50.0 + 24.0 + 16.0 + 2.4)).abs() < 1e-4);
}

#[test]
fn docking_sells_refuels_and_repairs_and_a_pauper_is_replaced() {
    let mut world = scene(EXCHANGE);
    (world.ships[0].cargo, world.ships[0].energy, world.ships[0].hull) = ([7, 2, 1], 100.0, 80);
    (world.ships[1].coins, world.ships[1].energy) = (1.0, 30.0);
    play(&mut world, 1, [Some(Intent::Dock); 2]);
    let ship = &world.ships[0];
    assert_eq!((ship.cargo, ship.energy, ship.hull, ship.coins), ([0; 3], 400.0, 100, 50.0 + 57.0 - 30.0 - 2.0));
    assert_eq!(world.ships[1].serial, 3);
}

#[test]
fn levels_cost_more_each_time_and_stop_at_five() {
    let mut world = scene(OPEN);
    world.ships[1].coins = 1200.0;
    play(&mut world, 60, [Some(Intent::Start(Work::Upgrade(Module::Smelter))); 2]);
    assert_eq!([0, 1].map(|ship| world.ships[ship].level(Module::Smelter)), [1, 5]);
    assert_eq!((world.ships[1].coins, world.ships[1].worth()), (200.0, 1200));
    world.ships[1].cargo[0] = 7;
    world.plans[1] = Plan { smelt: true, ..Plan::default() };
    world.carry_out_plans();
    assert_eq!((world.ships[1].cargo, world.ships[1].energy), ([2, 1, 0], 394.0));
}

#[test]
fn an_engineer_needs_all_three_deeds() {
    let mut stint = Stint::new(Role::Engineer);
    for deed in [Deed::Mine, Deed::GetCrystal, Deed::Smelt, Deed::Upgrade] {
        assert!(!stint.is_realised());
        stint.note(deed);
    }
    assert!(stint.is_realised());
}

#[test]
fn a_player_can_mine_smelt_and_sell() {
    let setup = Setup { ships: 0, side: 400, mines: 20, crystal_chance: 0.0, ..SMALL };
    let mut game = Game::new(setup, 1, Some(Player::default()));
    let mut obey = |order| {
        game.player.as_mut().unwrap().give(order);
        (0..90).for_each(|_| game.tick());
        game.world.ships[0].clone()
    };
    assert_eq!(obey(Order::Mine).cargo, [50, 0, 0]);
    assert_eq!(obey(Order::Smelt(true)).cargo, [0, 10, 0]);
    let docked = obey(Order::Dock);
    assert!(docked.energy == 400.0 && docked.coins > 130.0, "{docked:?}");
    assert_eq!(obey(Order::GoTo([-50.0, 0.0])).position, [0.0, 0.0]);
}

#[test]
fn a_session_keeps_the_rules_and_every_action_happens() {
    let mut game = Game::new(SMALL, 3, None);
    let (mut actions, mut stints) = (HashSet::new(), SMALL.ships);
    for _ in 0..900 {
        let before = game.world.ships.clone();
        game.tick();
        for (index, (old, new)) in before.iter().zip(&game.world.ships).enumerate() {
            assert!(new.energy > 0.0 && new.energy <= new.effect(Module::Battery) + 1e-3 && new.coins >= 0.0);
            assert!(Good::ALL.iter().all(|&good| new.cargo[good as usize] <= new.capacity(good)));
            assert_eq!(new.role().name(), game.world.character(index).class_name());
            if old.serial == new.serial {
                assert!(distance(old.position, new.position) <= if new.stationary { 0.0 } else { SPEED + 1e-3 });
            }
        }
        for entry in &game.world.log {
            actions.insert(format!("{:?}", entry.action));
            stints += u32::from(matches!(entry.action, Action::Launch | Action::ChangeClass));
            match entry.action {
                Action::Fire => {
                    assert!(matches!(entry.role, Role::Robber | Role::Defender) && !SMALL.is_safe(entry.position))
                }
                Action::Smelt => assert!(matches!(entry.role, Role::Worker | Role::Engineer)),
                _ => {}
            }
        }
    }
    assert_eq!(actions.len(), 15, "{actions:?}");
    let tally = game.world.tally();
    assert_eq!(tally.stints.iter().sum::<u32>(), stints);
    assert!(tally.realised.iter().all(|&count| count > 0), "{tally:?}");
}
