//! A save goes on identically, outlives edits, and is refused if it is not this graph's.

use serde::{Serialize, de::DeserializeOwned};
use usgraph::{LoadError, Save, Status, Step};

use crate::game::everything::{Blackboard, Brain};
use crate::game::{assert_as_usual, play};

fn through_json<T: DeserializeOwned>(value: &impl Serialize) -> serde_json::Result<T> {
    serde_json::from_str(&serde_json::to_string(value).unwrap())
}

fn through_bytes<T: DeserializeOwned>(value: &impl Serialize) -> postcard::Result<T> {
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap())
}

#[test]
fn a_crowd_that_is_saved_and_loaded_at_every_tick_goes_on_identically() {
    assert_as_usual(&play(|tick, brains, blackboards| {
        for (brain, blackboard) in brains.iter_mut().zip(blackboards) {
            let saved = (*brain, *blackboard);
            (*brain, *blackboard) =
                if tick % 2 == 0 { through_json(&saved).unwrap() } else { through_bytes(&saved).unwrap() };
            assert_eq!((*brain, *blackboard), saved);
        }
    }));
}

#[test]
fn odd_floats_survive_text() {
    for health in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -0.0, f32::from_bits(1), 7.038_531e-26] {
        let loaded: Blackboard = through_json(&Blackboard { health, ..Blackboard::default() }).unwrap();
        assert_eq!(loaded.health.to_bits(), health.to_bits());
    }
}

/// A version of one graph, whose tasks keep running.
macro_rules! cook {
    ($module:ident: $($text:tt)*) => {
        mod $module {
            pub use cook::*;
            usgraph::usgraph! { graph cook task stir $($text)* }
            impl Tasks for () {
                fn stir(&mut self, _: &mut super::Step<Blackboard>) -> super::Status {
                    super::Status::Running
                }
            }
        }
    };
}

cook!(first:
    blackboard { heat: int = 2, mood: enum { calm, cross }, salt: float }
    root -> menu
    choice menu {
        evaluator soup(cooldown: 10s, weight: heat + salt) { when mood == calm } -> wait(1s)
        evaluator stew {} -> wait(5s) -> stir
    }
);
cook!(retuned:
    blackboard { pepper: float = 3, mood: enum { glad, cross, calm }, heat: float }
    root -> set(pepper: 1) -> menu
    choice menu(momentum: 0.1) {
        evaluator stew(commit: true) {} -> set(heat: 2) -> wait(9s) -> stir
        evaluator soup(cooldown: 6s, weight: heat) { when mood == calm } -> stir
    }
);
cook!(rewired:
    root -> menu
    choice menu {
        evaluator soup(cooldown: 10s, weight: 2) {} -> stir
        evaluator broth {} -> stir
    }
);

/// One second into `stew`'s wait, with eight seconds of `soup`'s cooldown left.
fn stewing() -> (first::Brain, first::Blackboard) {
    let (mut brain, mut blackboard) = (first::Brain::new(0), first::Blackboard::default());
    (0..4).for_each(|_| _ = brain.tick(&mut blackboard, &mut (), 1.0));
    assert_eq!(brain.picked("menu"), Some("stew"));
    (brain, blackboard)
}

#[test]
fn reordering_adding_and_retuning_keep_the_state() {
    let mut blackboard: retuned::Blackboard = through_bytes(&stewing().1).unwrap();
    assert_eq!(blackboard, retuned::Blackboard { pepper: 3.0, mood: retuned::Mood::Calm, heat: 2.0 });
    let (mut brain, restart) = retuned::Brain::load(&stewing().0.save()).unwrap();
    assert_eq!((restart, brain.picked("menu")), (None, Some("stew")));
    let seconds = [(); 6].map(|()| {
        brain.tick(&mut blackboard, &mut (), 1.0);
        let mut eligible = 0;
        brain.explain(&blackboard, &(), |score| eligible += usize::from(score.score.is_some()));
        (brain.running().is_some(), eligible)
    });
    // The wait had four seconds left, and the cooldown is cut to its new length of six.
    assert_eq!(seconds, [(false, 1), (false, 1), (false, 1), (true, 1), (true, 1), (true, 2)]);
}

#[test]
fn a_step_that_is_gone_restarts_the_pass_and_says_so() {
    let (mut brain, restart) = rewired::Brain::load(&through_json(&stewing().0).unwrap()).unwrap();
    let restart = restart.unwrap();
    assert_eq!((&*restart.step, &*restart.branches), ("menu.stew/wait()#0", &["menu.stew".to_owned()][..]));
    brain.tick(&mut rewired::Blackboard::default(), &mut (), 1.0);
    assert_eq!(brain.picked("menu"), Some("broth"), "soup's cooldown is kept");
}

#[test]
fn another_graph_another_version_and_damage_are_refused() {
    let (brain, blackboard) = stewing();
    for error in [through_json::<Brain>(&brain).unwrap_err(), through_json::<Blackboard>(&blackboard).unwrap_err()] {
        assert!(error.to_string().contains("the save is of the graph `cook`, not of `everything`"), "{error}");
    }
    let edited = |from, to| {
        let save: Save = serde_json::from_str(&serde_json::to_string(&brain).unwrap().replace(from, to)).unwrap();
        first::Brain::load(&save).unwrap_err()
    };
    assert_eq!(edited("\"version\":2", "\"version\":3"), LoadError::Version(3));
    assert_eq!(edited("8000000", "8000001"), LoadError::Damaged);

    let bytes = postcard::to_allocvec(&brain).unwrap();
    for bit in 0..bytes.len() * 8 {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(postcard::from_bytes::<first::Brain>(&damaged).is_err(), "bit {bit}");
        assert!(postcard::from_bytes::<first::Brain>(&bytes[..bit / 8]).is_err());
    }
}

#[test]
fn entities_can_be_renumbered() {
    let mut shooting = None;
    play(|_, brains, _| shooting = shooting.or(Some(brains[2]).filter(|it| it.picked("plan") == Some("attack"))));
    let mut save = shooting.unwrap().save();
    save.map_entities(|_| usgraph::Entity::new(4242));
    assert!(serde_json::to_string(&Brain::load(&save).unwrap().0).unwrap().contains(r#""target":4242"#));
}

cook!(loose:
    blackboard { awake: bool, danger: float }
    root -> top
    choice top {
        evaluator night { when !awake } -> morning
        evaluator day {} -> shift
    }
    choice morning { evaluator up(commit: true) {} -> set(awake: true) }
    choice shift(rethink: 0s) {
        evaluator job(weight: 0.3) {} -> stir
        evaluator run { danger: rising } -> wait(1s)
    }
);
cook!(committed:
    blackboard { awake: bool, danger: float }
    root -> top
    choice top {
        evaluator night { when !awake } -> morning
        evaluator day {} -> shift
    }
    choice morning { evaluator up(commit: true) {} -> set(awake: true) }
    choice shift(rethink: 0s) {
        evaluator job(weight: 0.3, commit: true) {} -> stir
        evaluator run { danger: rising } -> wait(1s)
    }
);

#[test]
fn a_branch_that_gains_commit_holds_its_own_score() {
    let (mut brain, mut blackboard) = (loose::Brain::new(0), loose::Blackboard::default());
    (0..2).for_each(|_| _ = brain.tick(&mut blackboard, &mut (), 0.1));
    let (mut brain, restart) = committed::Brain::load(&brain.save()).unwrap();
    assert_eq!((brain.picked("shift"), restart), (Some("job"), None));
    brain.tick(&mut committed::Blackboard { awake: true, danger: 0.5 }, &mut (), 0.1);
    assert_eq!(brain.picked("shift"), Some("run"));
}
