//! Games outside this workspace that depend on `usgraph` alone, built by the real Cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const GUARD: &str = r#"graph guard
use "moods.usl"
task nap
root -> nap
"#;

/// A member of a workspace of its own, which knows `usgraph` by another name.
struct Game(tempfile::TempDir);

impl Game {
    fn new(name: &str, manifest: &str) -> Self {
        let game = Self(tempfile::Builder::new().prefix("a game ").tempdir().unwrap());
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let root = "[workspace]\nresolver = '3'\nmembers = ['game']\n[profile.dev]\npanic = 'abort'\ndebug = false";
        fs::write(game.0.path().join("Cargo.toml"), root).unwrap();
        fs::copy(here.join("../../Cargo.lock"), game.0.path().join("Cargo.lock")).unwrap();
        let dependency = format!("ai = {{ package = 'usgraph', path = {here:?}, default-features = false }}");
        let package = format!("[package]\nname = '{name}'\nedition = '2021'\n{manifest}\n[dependencies]\n{dependency}");
        game.write("Cargo.toml", &package);
        game
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join("game").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Whether it passed, and all that it printed.
    fn cargo(&self, command: &str) -> (bool, String) {
        let output = Command::new(env!("CARGO"))
            .args(command.split(' ').chain(["--quiet", "--offline", "--color=never"]))
            .env("CARGO_TARGET_DIR", PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("outside"))
            .current_dir(self.0.path())
            .output()
            .unwrap();
        (output.status.success(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
    }
}

#[track_caller]
fn assert_has((passed, output): (bool, String), should_pass: bool, parts: &[&str]) {
    assert!(passed == should_pass && parts.iter().all(|part| output.contains(part)), "{parts:?} in:\n{output}");
}

#[test]
fn editing_a_graph_or_its_library_rebuilds_the_game() {
    let game = Game::new("edited", "");
    game.write(
        "ai/guard.usl",
        &format!("\u{FEFF}{}", GUARD.replace("-> nap", "-> set(mood: mood + 1)").replace('\n', "\r\n")),
    );
    game.write("ai/moods.usl", "blackboard { mood: int = 1 }");
    game.write(
        "src/main.rs",
        r#"ai::usgraph!("ai/guard.usl");
        impl guard::Tasks for () {
            fn nap(&mut self, _: &mut ai::Step<guard::Blackboard>) -> ai::Status { ai::Status::Running }
        }
        fn main() {
            let mut blackboard = guard::Blackboard::default();
            let status = guard::Brain::new(0).tick(&mut blackboard, &mut (), 0.1);
            println!("{status:?} {}", blackboard.mood);
        }"#,
    );
    assert_has(game.cargo("run"), true, &["Success 2", "warning", "ai/guard.usl:3:6", "task nap"]);

    game.write("ai/moods.usl", "blackboard { mood: int = 40 }");
    assert_has(game.cargo("run"), true, &["Success 41"]);

    game.write("ai/guard.usl", &GUARD.replace("-> nap", "-> napp"));
    assert_has(game.cargo("run"), false, &["ai/guard.usl:4:9", "root -> napp", "`nap`"]);

    game.write("ai/guard.usl", &format!("{GUARD}task stroll"));
    assert_has(game.cargo("run"), false, &["missing: `stroll`"]);
}

#[test]
fn only_reloading_links_the_compiler() {
    let game = Game::new("linking", "");
    game.write("src/main.rs", "");
    let linked = |feature: &str| {
        let (passed, tree) =
            game.cargo(&format!("tree --edges=normal,no-proc-macro --prefix=none --features=ai/{feature}"));
        assert!(passed, "{tree}");
        ["usgraph-program ", "usgraph-compiler ", "usgraph-dsl ", "pest "].map(|name| tree.contains(name))
    };
    assert_eq!(linked("serde"), [false; 4]);
    assert_eq!(linked("trace"), [true, false, false, false]);
    assert_eq!(linked("reload"), [true; 4]);
}

#[test]
fn errors_point_at_inline_tokens_and_name_missing_files() {
    let game = Game::new("faulty", "");
    game.write(
        "src/lib.rs",
        "ai::usgraph! {\n    graph a\n    task nap\n    root -> napp\n}\nai::usgraph!(\"gone.usl\");\nai::usgraph! { task nap }",
    );
    assert_has(game.cargo("build"), false, &["src/lib.rs:4:13", "^^^^\n", "`nap`", "gone.usl", "is a library"]);
}

/// Without optimisation, one function for all of these steps would take five times this stack.
#[test]
fn a_long_chain_runs_on_a_small_stack() {
    let game = Game::new("long", "");
    game.write("long.usl", &format!("graph long task count root {}", "-> count ".repeat(10_000)));
    game.write(
        "src/main.rs",
        r#"ai::usgraph!("long.usl");
        impl long::Tasks for u32 {
            fn count(&mut self, _: &mut ai::Step<long::Blackboard>) -> ai::Status {
                *self += 1;
                ai::Status::Success
            }
        }
        fn main() {
            let pass = || {
                let mut calls = 0;
                let status = long::Brain::new(0).tick(&mut long::Blackboard::default(), &mut calls, 0.1);
                println!("{status:?} after {calls}");
            };
            std::thread::Builder::new().stack_size(64 << 10).spawn(pass).unwrap().join().unwrap();
        }"#,
    );
    assert_has(game.cargo("run"), true, &["Success after 10000"]);
}

/// A static library with its own panic handler and no allocator links only if nothing needs `std` or `alloc`.
#[test]
fn a_strict_no_std_game_builds_without_a_warning() {
    let game = Game::new("bare", "[lib]\ncrate-type = ['staticlib']");
    let graph = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/everything.usl")).unwrap();
    game.write("everything.usl", &graph);
    game.write(
        "src/lib.rs",
        r#"//! A game.
        #![no_std]
        #![forbid(unsafe_code, missing_docs)]
        #![deny(warnings, clippy::pedantic)]
        ai::usgraph!("everything.usl");

        /// Runs a crowd.
        pub fn run<G: everything::Tasks + everything::Senses>(game: &mut G) {
            everything::tick_all(&mut [everything::Brain::new(0)], &mut [everything::Blackboard::default()], game, 0.1);
        }

        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
            loop {}
        }"#,
    );
    assert_eq!(game.cargo("build"), (true, String::new()));
    assert_eq!(game.cargo("clippy"), (true, String::new()));
}

/// The game plays the designer too, and edits its own library.
#[test]
fn a_running_game_takes_up_an_edit_only_with_the_feature_that_links_the_compiler() {
    let game = Game::new("retuned", "[features]\ndev = ['ai/reload']\nsaves = ['ai/serde']");
    game.write("ai/guard.usl", &GUARD.replace("task nap\nroot -> nap", "root -> set(mood: target)"));
    game.write(
        "src/main.rs",
        r#"#![deny(warnings)]
        ai::usgraph!("ai/guard.usl");
        impl guard::Tasks for () {}
        fn main() {
            let (mut brain, mut blackboard) = (guard::Brain::new(0), guard::Blackboard::default());
            brain.tick(&mut blackboard, &mut (), 0.1);
            let before = blackboard.mood;
            std::fs::write("game/ai/moods.usl", "blackboard { mood: int } let target = 2").unwrap();
            for _ in 0..if cfg!(feature = "dev") { 1200 } else { 3 } {
                std::thread::sleep(std::time::Duration::from_millis(50));
                brain.tick(&mut blackboard, &mut (), 0.1);
                if blackboard.mood != before {
                    break;
                }
            }
            println!("{before} then {}", blackboard.mood);
        }"#,
    );
    for (feature, printed, linked) in [("saves", "1 then 1", false), ("dev", "1 then 2", true)] {
        game.write("ai/moods.usl", "blackboard { mood: int } let target = 1");
        assert_has(game.cargo(&format!("run --features {feature}")), true, &[printed]);
        let (_, crates) = game.cargo(&format!("tree --edges normal,no-proc-macro --features {feature}"));
        assert!(crates.contains("usgraph-runtime") && crates.contains("usgraph-compiler") == linked, "{crates}");
    }
}
