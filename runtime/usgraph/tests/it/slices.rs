//! A list that is handed over as a slice decides as one that is visited.

use std::cell::Cell;

use usgraph::{Entity, Status, Step};

use self::archer::targets::Foes;
use self::archer::{Blackboard, Brain};

usgraph::usgraph! {
    graph archer
    blackboard { foe: entity, ward: entity, nerve: float }
    targets foes { near: float, hunts: entity, armed: bool }
    targets traps { near: float }
    factor traps_slice
    task shoot(at: entity)
    root -> fight
    choice fight(rethink: 0s, momentum: 0.2) {
        evaluator guard(each: foes, into: foe) { when foes.hunts == ward && foes.armed, foes.near: rising } -> shoot(foe)
        evaluator snipe(each: foes, into: foe, weight: 0.9) { foes.near: logistic, nerve: rising } -> shoot(foe)
        evaluator spring(each: traps, into: foe) { traps.near: rising, traps_slice: rising } -> shoot(foe)
    }
}

#[derive(Default)]
struct Field {
    foes: Vec<Vec<Foes>>,
    sliced: bool,
    visits: Cell<usize>,
    shots: Vec<(usize, Option<Entity>, bool)>,
}

impl archer::Tasks for Field {
    fn shoot(&mut self, step: &mut Step<Blackboard>, at: Option<Entity>) -> Status {
        self.shots.push((step.agent, at, step.first));
        Status::Running
    }
}

impl archer::Senses for Field {
    fn foes(&self, agent: usize, _: &Blackboard, visit: impl FnMut(Foes)) {
        self.visits.set(self.visits.get() + 1);
        self.foes[agent].iter().copied().for_each(visit);
    }

    fn foes_slice(&self, agent: usize, _: &Blackboard) -> Option<&[Foes]> {
        self.sliced.then(|| &self.foes[agent][..])
    }

    fn traps(&self, _: usize, _: &Blackboard, _: impl FnMut(archer::targets::Traps)) {}

    /// The graph's own name wins.
    fn traps_slice(&self, _: usize, _: &Blackboard) -> f32 {
        0.0
    }
}

/// Agent `n` has `n` foes, many of which tie.
fn play(sliced: bool) -> (Vec<Brain>, Field) {
    const AGENTS: usize = 100;
    let keys = Blackboard { foe: None, ward: Some(Entity::new(1)), nerve: 1.0 };
    let (mut brains, mut blackboards) = (vec![Brain::new(0); AGENTS], vec![keys; AGENTS]);
    let mut field = Field { sliced, ..Field::default() };
    for frame in 0..8 {
        let foe = |agent: usize, id: usize| Foes {
            id: Entity::new(id as u64),
            near: ((id * (frame + 3) + agent) % 53) as f32 / 53.0,
            hunts: Some(Entity::new(((id + frame) % 5) as u64)),
            armed: !id.is_multiple_of(3),
        };
        field.foes = (0..AGENTS).map(|agent| (0..agent).map(|id| foe(agent, id)).collect()).collect();
        archer::tick_all(&mut brains, &mut blackboards, &mut field, 0.1);
    }
    (brains, field)
}

#[test]
fn a_slice_of_any_length_gives_the_same_picks_with_no_visit() {
    let ((brains, visited), (sliced_brains, sliced)) = (play(false), play(true));
    assert!(visited.shots.iter().any(|shot| shot.1.is_some_and(|foe| foe.id() > 32)));
    assert_eq!((sliced.shots, sliced_brains), (visited.shots, brains));
    assert_eq!((visited.visits.get(), sliced.visits.get()), (800, 0));
}
