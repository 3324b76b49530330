//! Every number behind a choice's scores.

use usgraph_runtime::Entity;

use super::values::Values;
use super::{Game, Interpreter};
use crate::expr::Word;
use crate::ids::{ChoiceId, EvaluatorId, Id};
use crate::program::{Offered, Program};

/// One evaluator, or one record of an evaluator with `each`.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub evaluator: EvaluatorId,
    pub record: Option<Entity>,
    /// Whether each of the evaluator's `conditions` holds. This and `pairs` are empty if the record has left its list.
    pub conditions: Vec<bool>,
    /// The input and the value of each of its `pairs`.
    pub pairs: Vec<[f32; 2]>,
    pub weight: f32,
    /// What it was picked with if it is `committed`, and otherwise what the pairs give now.
    pub raw: f32,
    /// It is eligible because `commit` or `on` holds it.
    pub committed: bool,
    /// None if it is not eligible.
    pub score: Option<f32>,
}

impl Interpreter {
    /// Scores any choice as a tick would, for the game to observe, and starts nothing.
    pub fn score<G: Game + ?Sized>(&mut self, brain: &[Word], game: &mut G, choice: ChoiceId) {
        self.run(&mut brain.to_vec(), game).choose(choice);
    }
}

/// In source order, and then list order.
pub(super) fn explain<G: Game + ?Sized>(
    program: &Program,
    values: &mut Values,
    brain: &[Word],
    game: &G,
    choice: ChoiceId,
) -> Vec<Explanation> {
    let mut found = Vec::new();
    let mut scope = values.begin(program, brain, game);
    for mut offers in program.choices[choice].offers.chunk_by(|a, b| a.evaluator == b.evaluator) {
        let evaluator = &program.evaluators[offers[0].evaluator];
        if offers[0].kind == Offered::Departed {
            let departed = offers.split_off_first().expect("a chunk is not empty");
            let (score, raw) = (scope.get(departed.score).float(), scope.get(departed.raw).float());
            let record = program.levels[program.choices[choice].level].record.and_then(|it| brain[it.index()].entity());
            found.extend((score > 0.0).then(|| Explanation {
                evaluator: departed.evaluator,
                record,
                conditions: Vec::new(),
                pairs: Vec::new(),
                weight: 1.0,
                raw,
                committed: true,
                score: Some(score),
            }));
        }
        scope.each(evaluator.each, |scope, record| {
            let mut value = |id| scope.of(id, record);
            let committed = offers.len() > 1 && value(offers[0].score).float() > 0.0;
            if !committed && record.is_some_and(|record| record.is_taken()) {
                return;
            }
            let offer = &offers[if committed { 0 } else { offers.len() - 1 }];
            found.push(Explanation {
                evaluator: offer.evaluator,
                record: record.map(|record| record.id()),
                conditions: evaluator.conditions.iter().map(|condition| value(condition.holds).bool()).collect(),
                pairs: evaluator
                    .pairs
                    .iter()
                    .map(|pair| [pair.input, pair.value].map(|id| value(id).float()))
                    .collect(),
                weight: value(evaluator.weight).float(),
                raw: value(offer.raw).float(),
                committed,
                score: Some(value(offer.score).float()).filter(|score| *score > 0.0),
            });
        });
    }
    found
}
