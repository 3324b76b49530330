//! What a trace holds, and that none of its destinations can hurt the game.

use std::io::Read;
use std::net::TcpStream;

use usgraph::trace::{Event, Float, Outcome, ReadError, Reader, Record, Recorder, Tick, Value};
use usgraph::{Status, Step};

use crate::game::{assert_as_usual, play};

usgraph::usgraph! {
    graph owl
    blackboard { light: float = 0.75 }
    task hunt
    root -> night
    choice night(rethink: 0s) { evaluator fly(weight: 2) { when light < 1, light: falling } -> hunt }
}

impl owl::Tasks for () {
    fn hunt(&mut self, _: &mut Step<owl::Blackboard>) -> Status {
        Status::Running
    }
}

/// Ticks a traced owl as often as it is called.
fn owl(recorder: &Recorder, name: &str) -> impl FnMut() + use<> {
    let (mut brain, mut blackboard) = (owl::Brain::new(0), owl::Blackboard::default());
    brain.trace(recorder, name);
    move || _ = brain.tick(&mut blackboard, &mut (), 0.5)
}

fn ticks(records: impl IntoIterator<Item = Record>) -> Vec<Tick> {
    records.into_iter().filter_map(|record| if let Record::Tick(tick) = record { Some(*tick) } else { None }).collect()
}

#[test]
fn tracing_some_of_a_crowd_changes_nothing() {
    let mut recorder = Some(Recorder::buffer(1000));
    assert_as_usual(&play(|tick, brains, _| match tick {
        10 => [1, 3, 17].into_iter().for_each(|agent| brains[agent].trace(recorder.as_ref().unwrap(), agent)),
        30 => brains[17].untrace(),
        90 => {
            let ticks = ticks(recorder.take().unwrap().records());
            assert_eq!(ticks.iter().filter(|tick| tick.agent == "17").count(), 20);
            assert!(ticks.iter().any(|tick| tick.status == Outcome::Aborted));
            assert!(ticks.iter().any(|tick| tick.senses.targets["threats"].len() == 150));
        }
        _ => {}
    }));
}

#[test]
fn a_traced_brain_equals_its_twin() {
    let recorder = Recorder::buffer(1);
    let mut twins = [owl::Brain::new(0); 2];
    twins[0].trace(&recorder, "Hedwig");
    let acts: [fn(&mut owl::Brain); 4] = [
        |brain| _ = brain.tick(&mut Default::default(), &mut (), 0.5),
        |brain| brain.rethink(),
        |brain| assert!(brain.finish(usgraph::Ticket::from_bits(1), true)),
        |brain| brain.abort(&mut Default::default(), &mut ()),
    ];
    for (index, act) in acts.into_iter().enumerate() {
        assert_eq!(twins[0], twins[1]);
        act(&mut twins[0]);
        assert!(index == 1 || twins[0] != twins[1]);
        act(&mut twins[1]);
    }
    assert_eq!(twins[0], twins[1]);
}

#[test]
fn a_tick_of_many_megabytes_is_read_back() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let recorder = Recorder::file(&file).unwrap();
    owl(&recorder, &"o".repeat(17 << 20))();
    let bytes = std::fs::read(&file).unwrap();
    assert_eq!(ticks(Reader::new(&bytes[..]).unwrap().map(Result::unwrap))[0].agent.len(), 17 << 20);
}

#[test]
fn a_buffer_keeps_the_latest_ticks_with_every_curve() {
    let recorder = Recorder::buffer(2);
    let mut tick = owl(&recorder, "Hedwig");
    (0..5).for_each(|_| tick());
    let records = recorder.records();
    let [Record::Lost(3), Record::Graph(graph), _, Record::Tick(last)] = &records[..] else { panic!("{records:?}") };
    assert_eq!(graph.choices[0].evaluators[0].pairs[0].curve, "falling");
    assert_eq!((&*last.agent, last.tick, last.time, last.running.as_deref()), ("Hedwig", 4, 2.0, Some("hunt")));
    assert_eq!(last.blackboard["light"], Value::Float(Float(0.75)));
    let [Event::Choose { scores, .. }] = &last.events[..] else { panic!("{last:?}") };
    assert_eq!(
        (scores[0].score, &*scores[0].conditions, &*scores[0].pairs),
        (Some(Float(0.5)), &[true][..], &[[0.75, 0.25].map(Float)][..])
    );
}

#[test]
fn a_file_that_is_cut_anywhere_reads_up_to_the_cut() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let recorder = Recorder::file(&file).unwrap();
    let mut tick = owl(&recorder, "Hedwig");
    (0..2).for_each(|_| tick());
    let bytes = std::fs::read(&file).unwrap();
    let read = |bytes: &[u8]| Reader::new(bytes).unwrap().collect::<Result<Vec<_>, _>>().unwrap();
    let whole = read(&bytes);
    assert_eq!(ticks(whole.clone()).len(), 2);
    for cut in bytes.iter().position(|&byte| byte == b'\n').unwrap()..bytes.len() {
        let lines = bytes[..=cut].iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(read(&bytes[..cut]), whole[..lines - 1]);
    }
    assert!(matches!(Reader::new(&b"{\"usgraph_trace\":2}\n"[..]), Err(ReadError::Version(2))));
}

#[test]
fn a_listener_that_comes_late_is_told_the_graph_and_then_each_tick() {
    let recorder = Recorder::stream(0).unwrap();
    let (mut tick, port) = (owl(&recorder, "Hedwig"), recorder.port().unwrap());
    tick();
    let reader = Reader::connect(port).unwrap();
    (0..2).for_each(|_| tick());
    drop(recorder);
    let records: Vec<Record> = reader.map(Result::unwrap).collect();
    assert!(matches!(records[0], Record::Graph(_)));
    assert_eq!(ticks(records).iter().map(|tick| tick.tick).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_stalled_or_vanished_listener_loses_ticks_and_never_holds_the_game() {
    let recorder = Recorder::stream(0).unwrap();
    let port = recorder.port().unwrap();
    let stalled = Reader::connect(port).unwrap();
    TcpStream::connect(("127.0.0.1", port)).unwrap().read_exact(&mut [0]).unwrap();
    // Far more than the backlog and the system's buffers hold. If a tick waited for a listener, this would never end.
    let mut tick = owl(&recorder, &"o".repeat(100_000));
    (0..300).for_each(|_| tick());
    drop(recorder);
    let (mut heard, mut lost) = (0, 0);
    for record in stalled {
        match record.unwrap() {
            Record::Tick(_) => heard += 1,
            Record::Lost(count) => lost += count,
            _ => {}
        }
    }
    assert!(lost > 0 && heard + lost == 300, "{heard} and {lost}");
}
