//! What an expression reads at the moment of a scoring.

use usgraph_runtime::Entity;

use crate::expr::{Leaf, Op, Word};
use crate::ids::{ExprId, ListId};
use crate::interpret::{Game, Interpreter};

/// How many steps a plot has.
const STEPS: u16 = 50;

/// Each leaf of an expression with its value, but for a curve's input. `record` is the one that is being scored.
pub fn leaves<G: Game>(
    interpreter: &mut Interpreter,
    brain: &[Word],
    game: &G,
    record: Option<(ListId, Entity)>,
    root: ExprId,
) -> Vec<(Leaf, Word)> {
    let program = interpreter.program().clone();
    let mut found = Vec::new();
    for id in program.exprs.needed([root], |_| false) {
        let Op::Leaf(_, leaf) = program.exprs.op(id) else { continue };
        let reads = program.exprs.reads(id);
        let value = match reads.record {
            true => record.and_then(|record| interpreter.evaluate_for(brain, game, id, record)),
            false => (!reads.x).then(|| interpreter.evaluate(brain, game, id)),
        };
        found.extend(value.map(|value| (leaf, value)));
    }
    found
}

/// A curve at even steps from 0 to 1, if its shape depends on more than its input.
pub(super) fn plot<G: Game>(
    interpreter: &mut Interpreter,
    brain: &[Word],
    game: &G,
    record: Option<(ListId, Entity)>,
    curve: ExprId,
) -> Option<Vec<f32>> {
    let known = Some(leaves(interpreter, brain, game, record, curve)).filter(|known| !known.is_empty())?;
    let mut evaluate = interpreter.program().exprs.evaluator(curve);
    let value = |leaf, x: f32| known.iter().find(|it| it.0 == leaf).map_or(x.into(), |it| it.1);
    Some(
        (0..=STEPS).map(|step| evaluate(&mut |leaf| value(leaf, f32::from(step) / f32::from(STEPS))).float()).collect(),
    )
}
