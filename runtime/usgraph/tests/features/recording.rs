//! Recording compiled agents.

use std::io::BufReader;
use std::net::TcpStream;

use usgraph::record::{self, Recorder, Tape};
use usgraph_live::recording::{Detail, Source};
use usgraph_live::trace::{Outcome, Record, Tick};

use crate::game::World;
use crate::game::everything::{self, Blackboard, Brain};

/// The ticks, each of which the interpreter must agree with.
fn ticks(bytes: &[u8]) -> Vec<Tick> {
    let (mut source, mut ticks) = (Source::new(bytes, Detail::Everything).unwrap(), Vec::new());
    while let Some(record) = source.next() {
        assert_eq!(source.mismatch(), None);
        ticks.extend(if let Record::Tick(tick) = record.unwrap() { Some(*tick) } else { None });
    }
    ticks
}

fn held(recorder: &Recorder) -> Vec<u8> {
    let mut bytes = Vec::new();
    recorder.write_to(&mut bytes).unwrap();
    bytes
}

/// Runs eight agents, of which some have tapes, and gives the game's log.
fn play(tapes: &mut [Tape<Brain>], ticks: usize) -> Vec<String> {
    let mut brains: Vec<Brain> = (0..8).map(Brain::new).collect();
    let (mut blackboards, mut world) = (vec![Blackboard::default(); 8], World::default());
    for tick in 0..ticks {
        world.tick = tick;
        let dt = [0.1, 0.1, 0.25][tick % 3];
        match tapes {
            [] => everything::tick_all(&mut brains, &mut blackboards, &mut world, dt),
            _ => record::tick_all(tapes, &mut brains, &mut blackboards, &mut world, dt),
        }
        match (tick % 23, tapes.first_mut()) {
            (3, _) => brains[2].rethink(),
            (7, Some(tape)) => tape.abort(&mut brains[2], &mut blackboards[2], &mut world),
            (7, None) => brains[2].abort_as(2, &mut blackboards[2], &mut world),
            (12, _) => _ = (0..99).any(|bits| brains[2].finish(usgraph::Ticket::from_bits(bits), true)),
            (17, _) => (brains[2], blackboards[2].health) = (brains[3], 0.25),
            _ => {}
        }
    }
    world.log
}

#[test]
fn recording_some_of_a_crowd_changes_nothing_and_the_interpreter_agrees() {
    let recorder = Recorder::ring(1 << 20);
    let mut tapes = [recorder.tape(2, "twin"), recorder.tape(5, "twin")];
    assert_eq!(play(&mut tapes, 300), play(&mut [], 300));
    let ticks = ticks(&held(&recorder));
    let second: Vec<_> = ticks.iter().filter(|tick| tick.agent == "twin (2)").collect();
    assert!(second.iter().map(|tick| tick.tick).eq(0..300));
    assert_eq!(second[299].time, 44.9);
    assert_eq!(ticks.iter().filter(|tick| tick.status == Outcome::Aborted).count(), 13);
}

#[test]
fn a_recording_of_version_1() {
    let recorder = Recorder::ring(1 << 20);
    play(&mut [recorder.tape(2, "scout")], 24);
    let outline = |bytes: &[u8]| -> Vec<String> {
        let outline = |it: Tick| format!("{:?}", (it.tick, it.time, it.blackboard, it.wrote, it.active, it.running));
        ticks(bytes).into_iter().map(outline).collect()
    };
    assert_eq!(outline(include_bytes!("stored/version-1.recording")), outline(&held(&recorder)));
}

#[test]
fn a_brain_is_read_by_the_names_in_the_recording() {
    usgraph::usgraph! { graph two root -> c choice c { evaluator a {} -> wait(1s) evaluator b(weight: 2) { when !active } -> wait(1s) } }
    impl two::Tasks for () {}
    let recorder = Recorder::ring(1 << 16);
    recorder.tape(0, "two").tick(&mut two::Brain::new(0), &mut Default::default(), &mut (), 0.1);
    // With its evaluators the other way round, the graph numbers its steps and branches as another release might.
    let mut bytes = held(&recorder);
    let find = |text: &str| bytes.windows(text.len()).position(|it| it == text.as_bytes()).unwrap();
    let [first, second] = ["evaluator a", "evaluator b"].map(find);
    let end = second + bytes[second..].windows(3).position(|it| it == b"1s)").unwrap() + 3;
    bytes[first..end].rotate_left(second - first);
    let start = bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    let length = u32::from_le_bytes(bytes[start + 1..start + 5].try_into().unwrap()) as usize;
    record::format::seal(b'G', &mut bytes[start..start + record::format::HEAD + length]);
    assert_eq!(ticks(&bytes)[0].active[0].picked.as_deref(), Some("b"));
}

#[test]
fn a_file_that_is_cut_anywhere_reads_up_to_the_cut() {
    let file = tempfile::NamedTempFile::new().unwrap();
    play(&mut [Recorder::file(&file).unwrap().tape(2, "scout")], 24);
    let whole = std::fs::read(&file).unwrap();
    let counts: Vec<usize> = (20..whole.len()).step_by(97).map(|end| ticks(&whole[..end]).len()).collect();
    assert!(counts.is_sorted() && counts[0] == 0 && counts.last() > Some(&10) && ticks(&whole).len() == 25);
    std::fs::write(&file, "notes").unwrap();
    assert_eq!(Recorder::file(&file).unwrap_err().to_string(), "the file exists, and is not a recording");
}

#[test]
fn a_stalled_listener_loses_ticks_and_never_holds_the_game() {
    let recorder = Recorder::stream(0).unwrap();
    let socket = TcpStream::connect(("127.0.0.1", recorder.port().unwrap())).unwrap();
    let mut tapes = [recorder.tape(2, "n".repeat(1 << 20))];
    play(&mut tapes, 256 * 30);
    let listener = std::thread::spawn(|| {
        let mut source = Source::new(BufReader::new(socket), Detail::Picks).unwrap();
        source.any(|record| matches!(record, Ok(Record::Lost(1..))))
            && matches!(source.next(), Some(Ok(Record::Tick(_))))
    });
    while !listener.is_finished() {
        play(&mut tapes, 1);
    }
    assert!(listener.join().unwrap());
}

#[test]
fn a_tape_goes_on_after_a_panic_in_a_task() {
    usgraph::usgraph! { graph shaky blackboard { _count: int } task work root -> work }
    impl shaky::Tasks for () {
        fn work(&mut self, step: &mut usgraph::Step<shaky::Blackboard>) -> usgraph::Status {
            assert_ne!(step.blackboard._count, 2);
            usgraph::Status::Running
        }
    }
    let recorder = Recorder::ring(1 << 16);
    let (mut tape, mut brain) = (recorder.tape(0, "shaky"), shaky::Brain::new(0));
    for count in [1, 2, 3, 3] {
        let tick = || tape.tick(&mut brain, &mut shaky::Blackboard { _count: count }, &mut (), 0.1);
        assert_eq!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(tick)).is_err(), count == 2);
    }
    let counts: Vec<String> =
        ticks(&held(&recorder)).iter().map(|tick| tick.blackboard["_count"].to_string()).collect();
    assert_eq!(counts, ["1", "3", "3"]);
}

#[test]
fn a_full_ring_allocates_nothing() {
    usgraph::usgraph! { graph still root -> wait(1s) }
    impl still::Tasks for () {}
    let recorder = Recorder::ring(1 << 12);
    let (mut tape, mut brain) = (recorder.tape(0, "still"), still::Brain::new(0));
    let mut run = || (0..20_000).for_each(|_| _ = tape.tick(&mut brain, &mut Default::default(), &mut (), 0.1));
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
    assert_eq!(ticks(&held(&recorder)).last().unwrap().tick, 39_999);
}
