//! Stands between the interpreter and a game, to see each scoring as it happens and to steer towards one.

use usgraph_runtime::{Entity, Status, Ticket};

use crate::expr::Word;
use crate::ids::{ChoiceId, EvaluatorId, FactorId, ListId, TaskId};
use crate::interface::Cell;
use crate::interpret::{Candidate, Event, Game, Record};
use crate::program::{Pick, Program};

/// An evaluator, with its record if it has `each`.
pub type Picked = (EvaluatorId, Option<Entity>);

/// A choice, and what it picked.
pub(super) type Turn = (ChoiceId, Option<Picked>);

/// One scoring, while nothing has yet followed from it.
pub(super) struct Seen<'a, G> {
    pub game: &'a G,
    pub brain: &'a [Word],
    pub choice: ChoiceId,
    pub picked: Option<Picked>,
    pub eligible: &'a [Candidate],
    /// The scorings that led here.
    pub before: &'a [Turn],
}

pub(super) struct Probe<'a, G> {
    pub game: G,
    pub program: &'a Program,
    /// Picks to repeat, wherever they are eligible.
    pub steer: &'a [Turn],
    /// Tasks succeed at once and a steered pick lasts, so that what lies behind them is reached.
    pub detour: bool,
    /// A weighted choice takes its likeliest in place of a draw.
    pub likeliest: bool,
    pub turns: Vec<Turn>,
    pub see: &'a mut dyn FnMut(Seen<'_, G>),
}

pub(super) fn named(candidate: &Candidate) -> Picked {
    (candidate.evaluator, candidate.record)
}

/// What each scoring of one choice picked.
pub(super) fn picks_of(turns: &[Turn], choice: ChoiceId) -> impl Iterator<Item = Option<Picked>> {
    turns.iter().filter(move |turn| turn.0 == choice).map(|turn| turn.1)
}

impl<G: Game> Game for Probe<'_, G> {
    fn read(&self, cell: Cell) -> Word {
        self.game.read(cell)
    }

    fn write(&mut self, cell: Cell, value: Word) {
        self.game.write(cell, value);
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.game.factor(factor)
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.game.records(list, visit);
    }

    fn call(&mut self, task: TaskId, args: &[Word], first: bool, ticket: Ticket) -> Status {
        if self.detour { Status::Success } else { self.game.call(task, args, first, ticket) }
    }

    fn abort(&mut self, task: TaskId, ticket: Ticket) {
        self.game.abort(task, ticket);
    }

    fn observe(&mut self, event: Event<'_>) {
        if let Event::Choose { choice, picked, eligible, brain, .. } = event {
            let picked = picked.map(named);
            (self.see)(Seen { game: &self.game, brain, choice, picked, eligible, before: &self.turns });
            self.turns.push((choice, picked));
        }
        self.game.observe(event);
    }

    fn overrule(&self, choice: ChoiceId, eligible: &[Candidate]) -> Option<Candidate> {
        let same_turn = picks_of(self.steer, choice).nth(picks_of(&self.turns, choice).count());
        let wanted = same_turn.or_else(|| picks_of(self.steer, choice).last().filter(|_| self.detour)).flatten();
        let steered = eligible.iter().find(|candidate| Some(named(candidate)) == wanted);
        // With an infinite score the draw is certain, and not of the highest.
        let draws =
            self.program.choices[choice].pick == Pick::Weighted && eligible.iter().all(|it| it.score.is_finite());
        let standing = |it: &Candidate| (it.rank, it.score);
        let best = || eligible.iter().reduce(|best, next| if standing(next) > standing(best) { next } else { best });
        steered.or_else(|| if draws && self.likeliest { best() } else { None }).copied()
    }
}
