//! Saving and resuming, with and without a player.

use example_space::game::Game;
use example_space::game::player::Order;
use example_space::game::rules::Setup;
use example_space::log;
use example_space::play::Sitting;
use example_space::session::{from_text, to_text};

use crate::SMALL;

#[test]
fn a_game_saved_every_few_ticks_is_the_game_never_saved() {
    let mut straight = Game::new(Setup { ships: 20, ..SMALL }, 5, None);
    let mut resumed = straight.clone();
    for tick in 0..200 {
        if tick % 7 == 0 {
            resumed = from_text(&to_text(&resumed)).unwrap();
        }
        straight.tick();
        resumed.tick();
        assert_eq!(straight.world.log, resumed.world.log);
    }
    assert_eq!(straight.world.ships, resumed.world.ships);
    assert!(to_text(&straight) == to_text(&resumed));
}

#[test]
fn a_version_1_session_still_resumes() {
    let mut game = from_text(include_str!("version-1.save")).unwrap();
    assert_eq!((game.world.tick, game.world.ships.len()), (60, 3));
    (0..60).for_each(|_| game.tick());
    assert!(game.world.ships.iter().any(|ship| ship.energy != 400.0));
}

/// The first release saved it, with a player and with pilots in every task, and then logged the next minute.
#[test]
fn a_version_1_session_goes_on_as_it_did_in_its_own_release() {
    const CHECKSUM_OF_THAT_LOG: u32 = 0x321a_2af0;
    let (mut game, mut rows) = (from_text(include_str!("version-1-busy.save")).unwrap(), Vec::new());
    for _ in 0..60 {
        game.tick();
        log::write(&mut rows, &game.world.log, "").unwrap();
        game = from_text(&to_text(&game)).unwrap();
    }
    assert_eq!(crc32fast::hash(&rows), CHECKSUM_OF_THAT_LOG);
}

#[test]
fn a_version_1_pilot_that_drills_no_mine_is_refused() {
    let state = include_str!("version-1.save").lines().nth(1).unwrap().replace(r#""entity":1"#, r#""entity":null"#);
    let edited = format!("usgraph space session 1 {:08x}\n{state}", crc32fast::hash(state.as_bytes()));
    let message = from_text(&edited).err().unwrap().to_string();
    assert_eq!(message, "it is damaged: no pilot can have been at `work_mine/drill#0`");
}

#[test]
fn a_damaged_session_is_refused() {
    let good = to_text(&Game::new(Setup { ships: 3, ..SMALL }, 5, None));
    let message = |text: &str| from_text(text).err().unwrap().to_string();
    assert_eq!(message(""), "it is not a saved session");
    assert!(message(&good.replacen("session 2", "session 3", 1)).contains("version \"3\""));
    assert!(message(&good[..good.len() / 2]).contains("checksum"));
    let state = good.lines().nth(1).unwrap().replacen("\"known\":[", "\"known\":[99,", 1).replace(",]", "]");
    let edited = format!("usgraph space session 2 {:08x}\n{state}", crc32fast::hash(state.as_bytes()));
    assert!(message(&edited).contains("do not fit together"));
    assert!(from_text(&good.replace('\n', "\r\n")).is_ok());
}

#[test]
fn a_player_who_leaves_and_returns_gets_the_same_files() {
    let files = |break_at: Option<u32>| {
        let folder = tempfile::tempdir().unwrap();
        let open = || Sitting::open(folder.path(), "Pilot", Setup { ships: 5, ..SMALL }, 2, false).unwrap();
        let mut sitting = open();
        for tick in 0..70 {
            if Some(tick) == break_at {
                sitting.save().unwrap();
                drop(sitting);
                sitting = open();
            }
            sitting.step(if tick == 0 { &[Order::Mine] } else { &[] }).unwrap();
        }
        sitting.save().unwrap();
        let names = ["accounts.xml", "account-1/session-1.save", "account-1/session-1.csv"];
        names.map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap())
    };
    let straight = files(None);
    assert!(straight[2].contains(",Pilot,"));
    assert!(straight == files(Some(23)));
}

#[test]
fn a_new_session_keeps_the_old_and_a_second_game_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name, fresh| Sitting::open(folder.path(), name, Setup { ships: 1, ..SMALL }, 2, fresh);
    let first = open("../Pilot", false).unwrap();
    assert!(open("Other", false).err().unwrap().to_string().contains("another game"));
    drop(first);
    open("../pilot", true).unwrap();
    assert!(["1", "2"].iter().all(|number| folder.path().join(format!("account-1/session-{number}.save")).exists()));
}
