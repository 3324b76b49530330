//! The game that was written for the first release builds, and plays as it did, in both languages.

#[path = "../../../released/game.rs"]
mod game;

use usgraph_compiler::check::MemoryLoader;
use usgraph_tests::Trial;

use super::{Build, succeed};

const TRANSCRIPT: &str = include_str!("../../../released/transcript.txt");

#[test]
fn in_rust() {
    assert_eq!(game::transcript(), TRANSCRIPT);
}

#[test]
fn in_cpp() {
    let text = include_str!("../../../released/guard.usl");
    let build = Build::new([&*Trial::new("guard", "guard.usl", text, &mut MemoryLoader::default()).program]);
    build.write("game.cpp", include_str!("../../../released/game.cpp"));
    succeed(&mut build.compiler("g++ game.cpp -o game"));
    assert_eq!(String::from_utf8(succeed(&mut build.command("./game"))).unwrap(), TRANSCRIPT);
}
