//! The accounts file and the log.

use example_space::accounts::Accounts;
use example_space::game::Game;
use example_space::game::player::Player;
use example_space::game::rules::Setup;
use example_space::log;

use crate::SMALL;

const STORED: &str = include_str!("accounts.xml");

#[test]
fn accounts_are_read_however_they_were_saved_and_written_back() {
    let marked = format!("\u{feff}{}", STORED.replace('\n', "\r\n"));
    for bytes in [STORED.into(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()] {
        let mut accounts = Accounts::from_xml(&bytes).unwrap();
        let ranked: Vec<_> = accounts.ranked().iter().map(|account| (&account.name[..], account.rating)).collect();
        assert_eq!(ranked, [("<Red & \"Five\">", 900), ("Comète", 420)]);
        assert_eq!(accounts.open(" COMÈTE ").unwrap(), 0);
        assert_eq!(accounts.to_xml(), STORED);
    }
}

#[test]
fn a_faulty_accounts_file_is_refused_with_the_cause() {
    for (from, to, expected) in [
        ("rating=\"900\"", "rating=\"lots\"", "line"),
        ("id=\"2\"", "id=\"1\"", "two accounts have the id 1"),
        ("accounts version=\"1\"", "accounts version=\"2\"", "version 2"),
        ("lost=\"3\"", "lots=\"3\"", "lots"),
        ("</accounts>", "", "line"),
        (STORED, "\n", "it is empty"),
    ] {
        let message = Accounts::from_xml(STORED.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_pilots_name_is_never_a_formula() {
    let game = Game::new(Setup { ships: 0, mines: 0, ..SMALL }, 0, Some(Player::default()));
    for (name, cell) in
        [("=1+1", "'=1+1"), (" @SUM(A1)", "' @SUM(A1)"), ("a;-2", "a;'-2"), ("O\"Neil, jr", "O\"Neil, jr")]
    {
        let mut bytes = log::HEADER.as_bytes().to_vec();
        log::write(&mut bytes, &game.world.log, name).unwrap();
        let row = csv::Reader::from_reader(&bytes[..]).records().next().unwrap().unwrap();
        assert_eq!((&row[3], &row[6]), (cell, "launch"));
    }
}
