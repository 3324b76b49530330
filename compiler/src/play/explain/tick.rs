//! Explains every choice at the moment at which a tick scores it, so that it sees what was written on the way there.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use usgraph_runtime::{Status, time};

use super::probe::{Picked, Probe, Seen, Turn, named, picks_of};
use super::{Report, Sendings, report};
use crate::expr::Word;
use crate::ids::{ChoiceId, ListId};
use crate::interpret::{Brain, Game, Interpreter};
use crate::program::{Clock, Program};

/// How many `wait`s a detour sits out.
const WAITS: usize = 4;

/// One brain, about to tick.
#[derive(Clone, Debug)]
pub struct Explainer {
    interpreter: Interpreter,
    brain: Brain,
    dt: f32,
    /// The brain is a real one, so its draws mean something.
    draws: bool,
}

/// How a scoring comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The tick makes it.
    Tick,
    /// It would follow a rethink, another eligible pick, or the end of a task.
    Detour,
    /// No eligible pick leads to it, so it is scored without what its branch would write.
    Never,
}

/// The way to one scoring.
#[derive(Clone, Debug)]
pub struct Route {
    pub choice: ChoiceId,
    pub reach: Reach,
    before: Vec<Turn>,
}

impl Route {
    /// How many scorings of the same choice come before it.
    pub fn turn(&self) -> usize {
        picks_of(&self.before, self.choice).count()
    }
}

impl Explainer {
    /// For a new brain. A weighted choice goes its likeliest way.
    pub fn new(program: impl Into<Arc<Program>>) -> Self {
        let interpreter = Interpreter::new(program);
        Self { brain: interpreter.brain(0), interpreter, dt: 0.0, draws: false }
    }

    /// For a recorded brain, as a tick of `dt` began.
    pub fn resuming(program: impl Into<Arc<Program>>, brain: Brain, dt: f32) -> Self {
        Self { interpreter: Interpreter::new(program), brain, dt, draws: true }
    }

    /// Takes a new brain that has been sent these events, each with the parts of its fields.
    pub fn restart(&mut self, events: &[(ListId, Vec<Word>)]) {
        self.brain = self.interpreter.brain(0);
        events.iter().for_each(|(event, parts)| self.interpreter.send(&mut self.brain, *event, parts));
    }

    pub fn send(&mut self, sendings: &Sendings) {
        sendings.iter().for_each(|(event, _, fields)| self.interpreter.send(&mut self.brain, event, &fields.concat()));
    }

    /// The fields of each event of one kind that the brain holds, oldest first.
    pub fn events(&self, event: ListId) -> Vec<Vec<Vec<Word>>> {
        let (fields, mut all) = (&self.interpreter.program().interface.list(event).fields, Vec::new());
        self.interpreter.events(&self.brain, event, &mut |record| {
            let parts =
                fields.iter().zip(0..).map(|(it, at)| (0..it.ty.parts()).map(|part| record.field(at, part)).collect());
            all.insert(0, parts.collect());
        });
        all
    }

    /// Gives the game as the tick leaves it.
    pub fn tick<G: Game + Clone>(&mut self, game: &G) -> (G, Status) {
        self.play(game, &[], Reach::Tick, &mut |_| {})
    }

    /// Each scoring of the tick, and one for every other choice. A choice comes before those that it leads to.
    pub fn reports<G: Game + Clone>(&mut self, game: &G) -> Vec<(Route, Report)> {
        let (mut spare, draws) = (self.interpreter.clone(), self.draws);
        let mut found = Vec::new();
        self.find(game, spare.program().choices.ids().collect(), &mut |seen, route| {
            found.push((route, report(&mut spare, seen, draws)));
        });
        found.sort_by_key(|(route, _)| route.choice);
        found
    }

    /// The way to the first of the scorings that `reports` gives for one choice.
    pub fn route<G: Game + Clone>(&mut self, game: &G, choice: ChoiceId) -> Route {
        let mut first = None;
        self.find(game, [choice].into(), &mut |_, route| {
            first = first.take().or((route.choice == choice).then_some(route));
        });
        first.expect("every choice that is looked for is scored")
    }

    /// Shows each scoring of the tick, and one for every other choice that is `left`.
    fn find<G: Game + Clone>(
        &mut self,
        game: &G,
        mut left: BTreeSet<ChoiceId>,
        show: &mut dyn FnMut(&Seen<'_, G>, Route),
    ) {
        let program = self.interpreter.program().clone();
        let mut note =
            |seen: &Seen<'_, G>, reach| show(seen, Route { choice: seen.choice, reach, before: seen.before.to_vec() });
        self.play(game, &[], Reach::Tick, &mut |seen| {
            left.remove(&seen.choice);
            note(&seen, Reach::Tick);
        });

        let (mut detours, mut tried) = (VecDeque::from([Vec::new()]), BTreeSet::new());
        while let Some(deepest) = left.iter().map(|&choice| program.choices[choice].level).max()
            && let Some(steer) = detours.pop_front()
        {
            self.play(game, &steer, Reach::Detour, &mut |seen| {
                if left.remove(&seen.choice) {
                    note(&seen, Reach::Detour);
                }
                if program.choices[seen.choice].level < deepest && tried.insert(seen.choice) {
                    for records in seen.eligible.chunk_by(|a, b| a.evaluator == b.evaluator) {
                        let best =
                            records.iter().reduce(|best, next| if next.score > best.score { next } else { best });
                        detours.push_back([seen.before, &[(seen.choice, best.map(named))]].concat());
                    }
                }
            });
        }
        let (brain, start) = self.first_moment(game);
        left.into_iter().for_each(|it| self.score(&brain, &start, it, &mut |seen| note(&seen, Reach::Never)));
    }

    /// What one scoring picks for other inputs. None if it then does not come about.
    pub fn winner<G: Game + Clone>(&mut self, game: &G, route: &Route) -> Option<Option<Picked>> {
        self.at(game, route, |seen| seen.picked)
    }

    /// Lets `look` see the brain and the game at the moment of a scoring.
    pub fn inspect<G: Game + Clone, T>(
        &mut self,
        game: &G,
        route: &Route,
        look: impl FnOnce(&mut Interpreter, &[Word], &G) -> T,
    ) -> Option<T> {
        let mut spare = self.interpreter.clone();
        self.at(game, route, |seen| look(&mut spare, seen.brain, seen.game))
    }

    fn at<G: Game + Clone, T>(&mut self, game: &G, route: &Route, look: impl FnOnce(Seen<'_, G>) -> T) -> Option<T> {
        let (mut look, mut found) = (Some(look), None);
        let mut see = |seen: Seen<'_, G>| {
            if seen.choice == route.choice && picks_of(seen.before, seen.choice).count() == route.turn() {
                found = look.take().map(|look| look(seen));
            }
        };
        if route.reach == Reach::Never {
            let (brain, start) = self.first_moment(game);
            self.score(&brain, &start, route.choice, &mut see);
        } else {
            self.play(game, &route.before, route.reach, &mut see);
        }
        found
    }

    /// As the first scoring finds them, which is after what the root writes for every choice.
    fn first_moment<G: Game + Clone>(&mut self, game: &G) -> (Brain, G) {
        let mut first = None;
        self.play(game, &[], Reach::Detour, &mut |seen| {
            first.get_or_insert_with(|| (seen.brain.to_vec(), seen.game.clone()));
        });
        first.unwrap_or_else(|| (self.brain.clone(), game.clone()))
    }

    fn score<G: Game + Clone>(&mut self, brain: &[Word], game: &G, choice: ChoiceId, see: &mut dyn FnMut(Seen<'_, G>)) {
        let (program, likeliest) = (&self.interpreter.program().clone(), !self.draws);
        let game = game.clone();
        let mut probe = Probe { game, program, steer: &[], detour: false, likeliest, turns: Vec::new(), see };
        self.interpreter.score(brain, &mut probe, choice);
    }

    fn play<G: Game + Clone>(
        &mut self,
        game: &G,
        steer: &[Turn],
        reach: Reach,
        see: &mut dyn FnMut(Seen<'_, G>),
    ) -> (G, Status) {
        let (program, detour) = (&self.interpreter.program().clone(), reach == Reach::Detour);
        let (game, likeliest) = (game.clone(), !self.draws);
        let mut probe = Probe { game, program, steer, detour, likeliest, turns: Vec::new(), see };
        let (mut brain, mut dt, mut waits) = (self.brain.clone(), self.dt, 0);
        if detour {
            self.interpreter.rethink(&mut brain);
        }
        loop {
            let before = if detour { brain.clone() } else { Vec::new() };
            let status = self.interpreter.tick(&mut brain, &mut probe, dt);
            let slots = program.slots.iter().zip(&brain).zip(&before);
            let started = slots.filter(|((slot, now), then)| slot.clock == Clock::Down && now.0 > then.0);
            match started.map(|((_, now), _)| now.0).max() {
                Some(micros) if status == Status::Running && waits < WAITS => dt = time::seconds(micros) * 1.001,
                _ => return (probe.game, status),
            }
            waits += 1;
        }
    }
}

/// Scores one choice for a brain and a game as they stand, between two ticks.
pub(super) fn now<G: Game + Clone>(interpreter: &Interpreter, brain: &[Word], game: &G, choice: ChoiceId) -> Report {
    let (mut spare, mut found) = (interpreter.clone(), None);
    let mut explainer = Explainer { interpreter: interpreter.clone(), brain: Vec::new(), dt: 0.0, draws: true };
    explainer.score(brain, game, choice, &mut |seen| found = Some(report(&mut spare, &seen, false)));
    found.expect("a scoring is observed")
}
