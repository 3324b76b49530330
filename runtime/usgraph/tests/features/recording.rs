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

mod edited {
    use super::{Outcome, Recorder, World, held, record, ticks};
    use crate::game::{compile_game, reordered};
    compile_game!();

    #[test]
    fn a_tape_follows_its_brain_through_edits() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("everything.usl");
        let mut texts = reordered();
        texts.insert(3, "graph everything task idle root -> wait(1s)".to_owned());
        let (recorder, tracer) = (Recorder::ring(1 << 22), usgraph::trace::Recorder::buffer(1));
        let mut tapes = [0, 2, 3].map(|agent| recorder.tape(agent, agent));
        let mut crowds = [(); 2].map(|()| ([0, 1, 2, 3].map(Brain::new), [Blackboard::default(); 4], World::default()));
        crowds[0].0[3].trace(&tracer, "also traced");
        for tick in 0..200 {
            if tick % 10 == 5 {
                std::fs::write(&file, &texts[tick / 10 % 5]).unwrap();
                everything::reloader().watch(&file);
            }
            let [(brains, keys, world), (twins, twin_keys, twin_world)] = &mut crowds;
            (world.tick, twin_world.tick) = (tick, tick);
            if tick % 15 == 5 {
                tapes[1].abort(&mut brains[2], &mut keys[2], world);
                twins[2].abort_as(2, &mut twin_keys[2], twin_world);
            }
            record::tick_all(&mut tapes, brains, keys, world, 0.1);
            everything::tick_all(twins, twin_keys, twin_world, 0.1);
        }
        assert_eq!((everything::reloader().reloads(), &crowds[0].2.log), (20, &crowds[1].2.log));
        let ticks = ticks(&held(&recorder));
        for name in ["0", "2", "3"] {
            let (aborts, own): (Vec<_>, Vec<_>) =
                ticks.iter().filter(|it| it.agent == name).partition(|it| it.status == Outcome::Aborted);
            assert!(own.iter().map(|it| it.tick).eq(0..200));
            assert_eq!([34, 35, 44, 45].map(|tick| own[tick].blackboard.is_empty()), [false, true, true, false]);
            // The old graph ends a pass whose step has gone.
            assert!(aborts.iter().any(|it| it.tick == 45));
        }
    }
}

#[test]
fn a_family_s_tape_goes_on_when_the_agent_changes_its_graph() {
    usgraph::usgraph!(family pets: "tests/features/dozing.usl", "tests/features/restless.usl");
    impl pets::Tasks for () {
        fn pace(&mut self, _: &mut usgraph::Step<pets::Blackboard>) -> usgraph::Status {
            usgraph::Status::Running
        }
    }
    let recorder = Recorder::ring(1 << 16);
    let mut tape = recorder.tape(0, "cat");
    for graph in [pets::Graph::Dozing, pets::Graph::Restless, pets::Graph::Dozing] {
        tape.tick(&mut pets::Brain::new(graph, 0), &mut Default::default(), &mut (), 0.1);
    }
    let told = ticks(&held(&recorder)).into_iter().map(|it| format!("{} {} {}", it.tick, it.agent, it.graph));
    assert_eq!(told.collect::<Vec<_>>(), ["0 cat dozing", "1 cat restless", "2 cat dozing"]);
}

#[test]
fn the_tapes_of_a_crowd_may_go_to_several_recorders() {
    let recorders = [(); 2].map(|()| Recorder::ring(1 << 20));
    play(&mut [2, 3, 5, 6].map(|agent| recorders[agent % 2].tape(agent, agent)), 2);
    let agents = recorders.map(|it| ticks(&held(&it)).into_iter().map(|tick| tick.agent).collect::<String>());
    assert_eq!(agents, ["2626", "3535"]);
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
fn a_flush_waits_for_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let recorder = Recorder::file(&file).unwrap();
    for round in 1..5 {
        play(&mut [recorder.tape(2, round)], 1);
        recorder.flush().unwrap();
        assert_eq!(ticks(&std::fs::read(&file).unwrap()).len(), round);
    }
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
    let (mut tapes, mut brains) = ([0, 1].map(|agent| recorder.tape(agent, agent)), [0, 1].map(shaky::Brain::new));
    for count in [1, 2, 3, 3] {
        let mut blackboards = [10 * count, count].map(|_count| shaky::Blackboard { _count });
        let tick = || record::tick_all(&mut tapes, &mut brains, &mut blackboards, &mut (), 0.1);
        assert_eq!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(tick)).is_err(), count == 2);
    }
    let counts: Vec<String> =
        ticks(&held(&recorder)).iter().map(|tick| tick.blackboard["_count"].to_string()).collect();
    assert_eq!(counts, ["10", "1", "20", "30", "3", "30", "3"]);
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
