//! A real C++ game records, and the commands read it.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use usgraph_live::recording::{Detail, Source};
use usgraph_live::trace::Record;

use crate::folder::Folder;

const SENTRY: &str = "graph sentry
    use \"lib/aim.usl\"
    blackboard { foe: entity, range: float }
    targets foes { distance: float(0, 30) }
    factor lit
    factor seen(of: foes)
    task patrol
    task shoot(lead: float)
    root -> duty
    choice duty(rethink: 0s) {
        evaluator fight(each: foes, into: { foe: id, range: distance }) { normalize(foes.distance): near, seen: rising } -> aim
        evaluator walk(weight: 0.3) { lit: rising } -> patrol
    }
    choice aim {
        evaluator fire { lit: rising } -> shoot(lead: range / 3 + range / 30)
    }";

/// The graph with its library, and `game`. It lasts for the whole run.
static GAME: LazyLock<std::path::PathBuf> = LazyLock::new(|| {
    let folder = project();
    folder.write("main.cpp", include_str!("recorded.cpp"));
    folder.usl("gen sentry.usl --target cpp --out .").success();
    let game = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("recorded-game");
    compile(&folder, "-fsanitize=address,undefined -fno-sanitize-recover=all -frounding-math", &game);
    game
});

fn project() -> Folder {
    Folder::with(&[("sentry.usl", SENTRY), ("lib/aim.usl", "curve near = falling // \"é\" ??/ \\\r\n")])
}

fn compile(folder: &Folder, flags: &str, program: &std::path::Path) {
    let flags = format!(
        "-std=c++17 -Wall -Wextra -Wshadow -Wconversion -Wpedantic -Werror -fno-exceptions -fno-rtti {flags} main.cpp -o"
    );
    let output =
        Command::new("g++").current_dir(folder.path("")).args(flags.split_whitespace()).arg(program).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn play(folder: &Folder, way: &str, file: &str) -> std::process::Output {
    Command::new(&*GAME).current_dir(folder.path("")).args([way, file]).output().unwrap()
}

#[test]
fn every_command_reads_a_recording_that_cost_the_game_no_call() {
    let folder = project();
    let [plain, recorded] = [("plain", "none"), ("file", "a.rec")].map(|(way, file)| play(&folder, way, file).stdout);
    assert!(plain == recorded && plain.ends_with(b" calls\n"));
    assert_eq!(folder.usl("replay a.rec --verify").success(), "The game did as the interpreter does in all 80 ticks\n");
    let printed = folder.usl("replay a.rec --all --agent south").success();
    for line in [
        "0.750s  tick 6     south  duty: fight#7",
        "aim: fire  (fire 0.250)",
        "fight#8 could not win, so the game was not asked for seen",
    ] {
        assert!(printed.contains(line), "{line} is not in {printed}");
    }
    assert!(folder.usl("replay a.rec --graph sentry.usl").success().contains("as recorded in all 80 ticks"));
    folder.write("new.usl", SENTRY.replace(": near", ": rising"));
    assert!(folder.usl("replay a.rec --graph new.usl").stderr.contains("needs `seen` in"));
    folder.usl("report a.rec --out r.html").success();
    assert!(folder.read("r.html").contains("<b>2</b> agents"));
}

#[test]
fn verify_names_the_first_tick_of_a_game_that_rounds_otherwise() {
    let folder = project();
    play(&folder, "spoilt", "a.rec");
    let error = folder.usl("replay a.rec --verify").failure(1);
    assert!(error.contains("tick 26 of north, at 3.250s: the game called `shoot` with `lead: 3.666667"), "{error}");
    assert!(folder.usl("replay a.rec").stderr.contains("see `usl replay --verify`"));
    folder.usl("run sentry.usl --trace a.trace").success();
    assert!(folder.usl("replay a.trace --verify").failure(1).contains("only a recording"));
}

#[test]
fn a_ring_holds_the_latest_ticks() {
    let folder = project();
    let bytes = play(&folder, "ring", "").stdout;
    let records = Source::new(&bytes[..], Detail::Picks).unwrap().map(Result::unwrap);
    let ticks: Vec<u64> = records
        .filter_map(|it| if let Record::Tick(tick) = it { (tick.agent == "south").then_some(tick.tick) } else { None })
        .collect();
    assert!(
        bytes.len() < 5000 && ticks.len() > 30 && ticks.iter().copied().eq(1000 - ticks.len() as u64..1000),
        "{ticks:?}"
    );
}

#[test]
fn a_listener_that_stalls_loses_ticks_and_never_holds_the_game() {
    let mut game = Command::new(&*GAME).arg("stream").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    let socket = TcpStream::connect(("127.0.0.1", lines.next().unwrap().parse().unwrap())).unwrap();
    writeln!(game.stdin.take().unwrap()).unwrap();
    assert!(lines.next().unwrap().ends_with("calls"));
    let mut source = Source::new(BufReader::new(socket), Detail::Picks).unwrap();
    let lost = source.any(|record| matches!(record, Ok(Record::Lost(1..))));
    let next = source.next();
    game.kill().and_then(|()| game.wait()).unwrap();
    assert!(lost && matches!(next, Some(Ok(Record::Tick(_)))) && source.mismatch().is_none());
}

#[test]
fn a_cut_damaged_or_foreign_file_is_read_up_to_the_fault() {
    let folder = project();
    assert_eq!(play(&folder, "file", "sentry.usl").stderr, b"the file exists, and is not a recording");
    assert_eq!(folder.read("sentry.usl"), SENTRY);
    play(&folder, "file", "a.rec");
    let whole = std::fs::read(folder.path("a.rec")).unwrap();
    let verify = |bytes: &[u8]| {
        folder.write("b.rec", bytes);
        folder.usl("replay b.rec --verify")
    };
    let cut = verify(&whole[..whole.len() - 5]);
    assert!(cut.stderr.contains("cut short") && cut.success().contains("in all"));
    let mut damaged = whole.clone();
    damaged[whole.len() - 5] ^= 1;
    assert!(verify(&damaged).failure(1).contains("a block is damaged"));
    assert!(verify(b"usgraph recording 2\n").failure(1).contains("format version 2"));
    assert!(verify(b"usgraph recording 1\r\n").failure(1).contains("line breaks were changed"));
    assert!(verify(b"usgraph recording 1\n").failure(1).contains("has no ticks"));
}

#[test]
fn the_example_in_the_manual_records() {
    let block = |language: &str| {
        let page = include_str!("../../../../docs/recording.md");
        page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
    };
    let folder = Folder::with(&[("owl.usl", block("usl")), ("main.cpp", block("cpp"))]);
    folder.usl("gen owl.usl --target cpp --out .").success();
    compile(&folder, "", &folder.path("game"));
    assert!(Command::new(folder.path("game")).current_dir(folder.path("")).status().unwrap().success());
    assert!(folder.usl("replay night.recording --verify").success().contains("all 600 ticks"));
}
