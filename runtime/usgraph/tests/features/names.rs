//! Names, classes and rotators, as a game meets them: saved, traced, recorded and reloaded.

use serde_json::json;
use usgraph::{Name, Rotator, Status, Step, record, trace};
use usgraph_live::recording::{Detail, Source};

macro_rules! herald {
    () => {
        usgraph::usgraph! {
            graph herald
            blackboard { mood: name = "Calm", mount: class(Pawn), gaze: rotator }
            event news { what: name, from: rotator }
            task cry(what: name, to: rotator)
            root -> act
            choice act {
                evaluator tell(on: news, into: { mood: what, gaze: from }) { when news.what != "Old News, Really" }
                    -> cry(mood, -gaze)
            } -> set(mount: "/Game/Horse.Horse_C")
        }

        impl herald::Tasks for Vec<(Name, f32)> {
            fn cry(&mut self, _: &mut Step<herald::Blackboard>, what: Name, to: Rotator) -> Status {
                self.push((what, to.yaw));
                Status::Success
            }
        }

        /// An agent with two events waiting, of which one has a name that no graph writes.
        fn informed() -> (herald::Brain, herald::Blackboard) {
            let mut brain = herald::Brain::new(0);
            brain.send_news(Name::new(&format!("The {} is dead", "king")), Rotator::new(0.0, 90.0, 0.0));
            brain.send_news("old news, really".into(), Rotator::ZERO);
            (brain, herald::Blackboard::default())
        }
    };
}

const DEATH: Name = Name::new("the king is dead");

herald!();

#[test]
fn a_save_holds_names_as_text_that_a_designer_can_edit() {
    let saved = serde_json::to_value(informed()).unwrap();
    let keys =
        json!({ "gaze": { "rotator": [0.0, 0.0, 0.0] }, "mood": { "name": "calm" }, "mount": { "name": "none" } });
    assert_eq!(saved[1]["keys"], keys);

    let text = saved.to_string().replace("calm", "In a Foul Temper");
    let (mut brain, mut blackboard): (herald::Brain, herald::Blackboard) = serde_json::from_str(&text).unwrap();
    assert_eq!(blackboard.mood, Name::new("in a foul temper"));
    let mut cries = Vec::new();
    (0..2).for_each(|_| _ = brain.tick(&mut blackboard, &mut cries, 0.1));
    assert!(matches!(cries[..], [(DEATH, -90.0)]));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&blackboard).unwrap()), Ok(blackboard));
}

#[test]
fn a_trace_and_a_recording_show_the_graph_s_own_spelling() {
    let (tracer, recorder) = (trace::Recorder::buffer(9), record::Recorder::ring(1 << 16));
    let (mut traced, mut taped, mut tape) = (informed(), informed(), recorder.tape(0, "herald"));
    traced.0.trace(&tracer, "herald");
    for _ in 0..2 {
        traced.0.tick(&mut traced.1, &mut Vec::new(), 0.1);
        tape.tick(&mut taped.0, &mut taped.1, &mut Vec::new(), 0.1);
    }
    drop(tape);
    let mut bytes = Vec::new();
    recorder.write_to(&mut bytes).unwrap();
    let played: Vec<trace::Record> = Source::new(&bytes[..], Detail::Everything).unwrap().map(Result::unwrap).collect();
    for records in [tracer.records(), played] {
        let lines = serde_json::to_value(&records).unwrap();
        assert_eq!(lines[1]["tick"]["blackboard"]["mood"], "Calm");
        let args = json!({ "what": DEATH.to_string(), "to": { "pitch": -0.0, "yaw": -90.0, "roll": -0.0 } });
        assert_eq!(lines[1]["tick"]["calls"][0]["args"], args);
        assert_eq!(lines[2]["tick"]["wrote"]["mount"], "/Game/Horse.Horse_C");
        assert_eq!(serde_json::from_value::<Vec<trace::Record>>(lines).unwrap(), records);
    }
}

mod reloaded {
    use super::*;
    herald!();

    #[test]
    fn an_edit_can_write_a_name_that_the_game_holds_already() {
        let (mut brain, mut blackboard) = informed();
        let text = r#"graph herald
            blackboard { mood: name }
            event news { what: name }
            task cry(what: name, to: rotator)
            root -> act
            choice act { evaluator tell(on: news) { when news.what == "The King Is Dead" } -> cry("Long live the king", rotator(0, 5, 0)) }"#;
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("herald.usl"), text).unwrap();
        herald::reloader().watch(folder.path().join("herald.usl"));
        let mut cries = Vec::new();
        brain.tick(&mut blackboard, &mut cries, 0.1);
        assert_eq!(cries, [(Name::new("long live the king"), 5.0)]);
    }
}
