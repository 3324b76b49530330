//! What a release stored opens, whole, in every later one. These files are never written again.

use std::collections::BTreeMap;

use usgraph::trace::{Reader, Record, Recorder};

use crate::game::everything::{Blackboard, Brain};
use crate::game::play;

/// An agent in each situation, so that between them they hold every kind of state and of key.
fn agents() -> Vec<(Brain, Blackboard)> {
    let mut agents = BTreeMap::new();
    play(|_, brains, blackboards| {
        for (brain, blackboard) in brains.iter().zip(blackboards) {
            let situation = (["plan", "wander", "recover"].map(|choice| brain.picked(choice)), brain.running());
            agents.insert(situation, (*brain, *blackboard));
        }
    });
    agents.into_values().collect()
}

/// Without what nothing reads, and which version 1 left otherwise: a score that no `commit` holds, and a `do`'s age.
fn meaning(agents: &[(Brain, Blackboard)]) -> serde_json::Value {
    let mut saves = serde_json::to_value(agents).unwrap();
    for brain in saves.as_array_mut().unwrap().iter_mut().map(|agent| &mut agent[0]) {
        brain["checksum"].take();
        let level = &mut brain["levels"][0];
        if level["branch"] != "plan.attack" {
            level["held"].take();
        }
        if level["branch"] == "root/do wake#0" {
            level["elapsed"].take();
        }
    }
    saves
}

#[test]
fn saves_of_version_1() {
    let from_text: Vec<(Brain, Blackboard)> =
        serde_json::from_str(include_str!("stored/version-1.saves.json")).unwrap();
    assert_eq!(meaning(&from_text), meaning(&agents()));
    let from_bytes: Vec<(Brain, Blackboard)> =
        postcard::from_bytes(include_bytes!("stored/version-1.saves.postcard")).unwrap();
    assert_eq!(from_bytes, from_text);
}

#[test]
fn a_trace_of_version_1() {
    let recorder = Recorder::buffer(100);
    play(|tick, brains, _| match tick {
        8 => brains[2].trace(&recorder, "scout"),
        30 => brains[2].untrace(),
        _ => {}
    });
    let stored: Result<Vec<Record>, _> = Reader::new(&include_bytes!("stored/version-1.trace")[..]).unwrap().collect();
    let mut stored = stored.unwrap();
    for record in &mut stored {
        if let Record::Tick(tick) = record {
            tick.brain = Brain::load(&tick.brain).unwrap().0.save();
        }
    }
    let mut records = recorder.records();
    for record in &mut records {
        if let Record::Tick(tick) = record {
            assert!(tick.calls.take().is_some(), "the first release wrote no calls");
            tick.sets.clear();
        }
    }
    assert_eq!(stored, records);
}
