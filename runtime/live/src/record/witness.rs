//! Stands between the interpreter and a game for one tick, and notes what passes.

use std::cell::OnceCell;

use usgraph_program::expr::Word;
use usgraph_program::ids::{FactorId, ListId, TaskId};
use usgraph_program::interface::Cell;
use usgraph_program::interpret::{self, Detail, Explanation, Game, Record};
use usgraph_program::program::Program;
use usgraph_runtime::{Status, Ticket};

use super::{Sensed, activity_name, values};
use crate::trace::{Branch, Event, Float, Score, Senses, Values};

pub(super) struct Witness<'a> {
    program: &'a Program,
    game: &'a mut dyn Game,
    /// Good until a task runs or a key is written. So the scores follow from exactly what the trace holds.
    sensed: OnceCell<Sensed>,
    /// The senses as the trace last gave them.
    pub senses: Senses,
    /// The keys that the latest call of a task changed.
    wrote: Values,
    pub events: Vec<Event>,
}

impl<'a> Witness<'a> {
    pub fn new(program: &'a Program, game: &'a mut dyn Game) -> Self {
        let sensed = Sensed::from_game(&program.interface, game);
        let senses = sensed.to_trace(&program.interface);
        Self { program, game, sensed: sensed.into(), senses, wrote: Values::new(), events: Vec::new() }
    }

    fn sensed(&self) -> &Sensed {
        self.sensed.get_or_init(|| Sensed::from_game(&self.program.interface, self.game))
    }

    /// Lets the game act, and gives the keys that it changed.
    fn hand_over(&mut self, act: impl FnOnce(&mut dyn Game)) -> Values {
        let before = values::blackboard(&self.program.interface, self.game);
        act(self.game);
        self.sensed.take();
        values::changes(&before, &self.program.interface, self.game)
    }

    fn score(&self, explanation: &Explanation) -> Score {
        Score {
            evaluator: self.program.evaluators[explanation.evaluator].name.clone(),
            target: explanation.record.map(|record| record.id()),
            score: explanation.score.map(Float),
            raw: Float(explanation.raw),
            weight: Float(explanation.weight),
            committed: explanation.committed,
            conditions: explanation.conditions.clone(),
            pairs: explanation.pairs.iter().map(|pair| pair.map(Float)).collect(),
        }
    }
}

impl Game for Witness<'_> {
    fn read(&self, cell: Cell) -> Word {
        self.game.read(cell)
    }

    fn write(&mut self, cell: Cell, value: Word) {
        self.sensed.take();
        self.game.write(cell, value);
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.sensed().factor(factor)
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.sensed().records(list, visit);
    }

    fn call(&mut self, task: TaskId, args: &[Word], first: bool, ticket: Ticket) -> Status {
        let mut status = Status::Running;
        self.wrote = self.hand_over(|game| status = game.call(task, args, first, ticket));
        status
    }

    fn abort(&mut self, task: TaskId, ticket: Ticket) {
        let changed = self.hand_over(|game| game.abort(task, ticket));
        if let Some(Event::Abort { wrote, .. }) = self.events.last_mut() {
            *wrote = changed;
        }
    }

    fn detail(&self) -> Detail {
        Detail::Everything
    }

    fn observe(&mut self, event: interpret::Event<'_>) {
        self.game.observe(event);
        let program = self.program;
        let task = |activity| activity_name(program, activity);
        let event = match event {
            interpret::Event::Choose { choice, picked, explanations, .. } => {
                let branch = Branch {
                    choice: program.choices[choice].name.clone(),
                    picked: picked.map(|picked| program.evaluators[picked.evaluator].name.clone()),
                    target: picked.and_then(|picked| picked.record).map(|record| record.id()),
                };
                let senses = Some(self.sensed().to_trace(&program.interface)).filter(|now| *now != self.senses);
                if let Some(senses) = &senses {
                    self.senses = senses.clone();
                }
                Event::Choose { branch, scores: explanations.iter().map(|it| self.score(it)).collect(), senses }
            }
            interpret::Event::Start(_, activity) => Event::Start { task: task(activity) },
            interpret::Event::Finish(_, activity, ok) => {
                Event::Finish { task: task(activity), ok, wrote: std::mem::take(&mut self.wrote) }
            }
            interpret::Event::Abort(_, activity) => Event::Abort { task: task(activity), wrote: Values::new() },
        };
        self.events.push(event);
    }
}
