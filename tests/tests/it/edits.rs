//! Where a saved agent goes on after its graph has been edited.

use usgraph_compiler::check::MemoryLoader;
use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::ListId;
use usgraph_compiler::layout::layout;
use usgraph_compiler::play::script::{Ending, Session, value};
use usgraph_runtime::Entity;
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

/// Saves one graph after `done`, and gives the other, if it kept the place.
fn edited(before: &str, done: impl FnOnce(&mut Session), after: &str) -> Option<Session> {
    let [mut old, mut new] =
        [before, after].map(|text| session(&format!("graph g task a(n: float = 0) task b {text}")));
    done(&mut old);
    carry(&old, &mut new).then_some(new)
}

fn running(session: &Session) -> Vec<String> {
    let (activities, interface) = (session.interpreter.activities(&session.brain), &session.program().interface);
    activities.map(|it| value::call(interface, it, session.world.arguments(it))).collect()
}

#[test]
fn arms_loops_and_parameters_outlive_an_edit() {
    let before = "sequence s(n: int) = repeat(3) { a(n) } root -> all { s(7), b }";
    let second_round = |old: &mut Session| {
        old.tick(0.1);
        old.finish(true);
        old.tick(0.1);
    };
    let after = "sequence s(n: float) = repeat(9, every: 1ms) { wait(0s) -> a(n) } root -> try all { s(1), b }";
    let mut new = edited(before, second_round, after).unwrap();
    new.tick(0.1);
    assert_eq!(running(&new), ["a(n: 7)", "b"]);
    (0..2).for_each(|_| _ = new.finish(true).then(|| new.tick(0.1)));
    assert_eq!(running(&new), ["b"]);
    for after in [
        "sequence s(n: int) = repeat(3) { a(n) } root -> all { b, s(7) }",
        "sequence s(n: int) = repeat(3) { a(n) } root -> all { s(7), b, wait(1s) }",
        "sequence s(n: int, m: int = 1) = repeat(3) { a(n) } root -> all { s(7), b }",
    ] {
        assert!(edited(before, second_round, after).is_none(), "{after}");
    }
}

#[test]
fn the_newest_events_that_fit_are_kept_and_a_new_field_has_its_default() {
    let before = "event e { v: float } root -> c choice c { evaluator r(on: e) {} -> b }";
    let four = |old: &mut Session| {
        (1..=4).for_each(|v| old.send(ListId(0), &[(v as f32).into()]));
        old.tick(0.1);
    };
    let after = "event e(most: 2) { w: float = 10, v: float } root -> c
        choice c { evaluator r(on: e) {} -> b -> a(sum_of(e, e.v + e.w)) }";
    let mut new = edited(before, four, after).unwrap();
    new.finish(true);
    new.tick(0.1);
    assert_eq!(running(&new), ["a(n: 25)"]);
}

#[test]
fn entities_in_events_and_parameters_are_mapped_and_the_numbers_of_events_are_not() {
    let mut old = session(
        "graph g blackboard { who: entity } event e { by: entity } task t sequence s(at: entity) = t
        root -> c choice c(momentum: 1) { evaluator r(on: e, into: { who: by }) {} -> s(who) }",
    );
    [5, 6].into_iter().for_each(|id| old.send(ListId(0), &[Some(Entity::new(id)).into()]));
    old.tick(0.1);
    let (mut save, mut seen) =
        (layout(old.program()).save(&old.brain.iter().map(|it| it.0).collect::<Vec<_>>()), Vec::new());
    save.map_entities(|entity| {
        seen.push(entity.id());
        entity
    });
    assert_eq!(seen, [6, 6, 5]);
}
