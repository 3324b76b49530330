//! Where a saved agent goes on after its graph has been edited.

use usgraph_compiler::check::MemoryLoader;
use usgraph_compiler::expr::Word;
use usgraph_compiler::layout::layout;
use usgraph_compiler::play::script::{Ending, Session};
use usgraph_tests::Trial;

fn session(text: &str) -> Session {
    let mut session = Session::new(Trial::new("g", "g.usl", text, &mut MemoryLoader::default()).program, 0);
    session.world.endings.iter_mut().for_each(|ending| *ending = Ending::NEVER);
    session
}

/// Moves a brain to another graph, and says whether it kept its place.
fn carry(from: &Session, to: &mut Session) -> bool {
    let save = layout(from.program()).save(&from.brain.iter().map(|word| word.0).collect::<Vec<_>>());
    let (words, restart) = layout(to.program()).load(&save).unwrap();
    to.brain = words.into_iter().map(Word).collect();
    restart.is_none()
}

/// Saves after `done` tasks of one chain, and gives how many tasks of the other are left, the running one included.
fn left(before: &str, done: usize, after: &str) -> Option<usize> {
    let [mut old, mut new] = [before, after].map(|chain| {
        session(&format!("graph g task walk(to: int = 0) task a task b sequence trip = a -> b root -> {chain}"))
    });
    old.tick(0.1);
    for _ in 0..done {
        assert!(old.finish(true));
        old.tick(0.1);
    }
    let finish = |new: &mut Session| new.finish(true).then(|| new.tick(0.1));
    carry(&old, &mut new).then(|| std::iter::from_fn(|| finish(&mut new)).count())
}

#[test]
fn a_step_is_followed_when_its_twins_come_and_go() {
    let trip = "walk(1) -> walk(2) -> walk(3)";
    assert_eq!(left(trip, 1, "walk(0) -> walk(1) -> walk(2) -> walk(3)"), Some(2));
    assert_eq!(left(trip, 1, "walk(2) -> walk(3)"), Some(2));
    assert_eq!(left("walk(1) -> a", 0, "walk(0) -> walk( 1, ) -> a"), Some(2));
    assert_eq!(left("walk -> a -> walk -> b", 2, "walk -> walk -> a -> walk -> b"), Some(2));
    assert_eq!(left("walk -> a -> walk -> b", 2, "a -> walk -> b"), Some(2));
    assert_eq!(left("walk -> a -> walk", 2, "walk -> a -> b -> walk"), Some(1));
    assert_eq!(left("do trip -> walk -> do trip", 3, "do trip -> do trip -> walk -> do trip"), Some(2));
}

#[test]
fn retuning_keeps_the_place() {
    assert_eq!(left("walk(1) -> walk(2) -> walk(3)", 1, "walk(4) -> walk(5) -> walk(6)"), Some(2));
    assert_eq!(left("walk(1) -> walk(1)", 0, "walk(2) -> walk(1)"), Some(2));
    assert_eq!(left("walk(1) -> walk(2)", 1, "walk(1) -> walk(1)"), Some(1));
    assert_eq!(left("walk -> walk -> walk", 1, "walk -> try walk -> walk"), Some(2));
    assert_eq!(left("walk(1) -> a -> walk(2)", 2, "b -> walk(1) -> a -> walk(3)"), Some(1));
}

#[test]
fn a_doubt_restarts_the_pass() {
    assert_eq!(left("walk(1) -> walk(2) -> walk(3)", 1, "walk(1) -> walk(3)"), None);
    assert_eq!(left("walk(1) -> walk(2)", 1, "walk(2) -> walk(1)"), None);
    assert_eq!(left("walk -> walk", 1, "walk -> walk -> walk"), None);
    assert_eq!(left("walk -> a -> walk", 0, "a -> walk"), None);
    assert_eq!(left("a -> walk -> a -> walk -> a", 1, "a -> a -> walk -> a"), None);
}
