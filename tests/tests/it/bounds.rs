//! Every operation stays within its bounds. All back ends leave out what the bounds make needless, so comparing them
//! would not show a bound that is wrong.

use fastrand::Rng;
use usgraph_compiler::expr::{Kind, Leaf, Word};
use usgraph_compiler::ids::{ExprId, Table};
use usgraph_tests::random;

const EDGES: [f32; 10] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, -0.0, 1e-42, -1e-45, 1e9, -88.5];

fn leaf(rng: &mut Rng, kind: Kind, leaf: Leaf) -> Word {
    let float = match rng.u8(..8) {
        0 => EDGES[rng.usize(..EDGES.len())],
        1 => rng.f32() * 20.0 - 10.0,
        2..5 => f32::from(rng.u8(..=20)) / 20.0,
        _ => rng.f32(),
    };
    match (kind, leaf) {
        (_, Leaf::X) => float.clamp(0.0, 1.0).into(),
        (_, Leaf::Draw(_)) => rng.f32().into(),
        (_, Leaf::Count(_)) => rng.i32(0..4).into(),
        (Kind::Float, Leaf::History { .. } | Leaf::Age(_) | Leaf::Peek(_)) => float.max(0.0).into(),
        (Kind::Float, _) => float.into(),
        (Kind::Int, _) => ((float * 4.0) as i32).into(),
        (Kind::Bool | Kind::Entity, _) => rng.bool().into(),
    }
}

#[test]
fn bounds_hold_in_random_graphs() {
    for seed in random::seeds(100) {
        let (trial, mut rng) = (random::unscripted(seed), Rng::with_seed(seed));
        let exprs = &trial.checked.graph.as_ref().unwrap().exprs;
        for _ in 0..40 {
            let mut values: Table<ExprId, Word> = Table::default();
            for id in exprs.ids() {
                let (op, kind) = (exprs.op(id), exprs.kind(id));
                let word = op.evaluate(|operand| values[operand], |read| leaf(&mut rng, kind, read));
                let value = if kind == Kind::Float { word.float() } else { word.int() as f32 };
                assert!(
                    exprs.bounds(id).has(value),
                    "{op:?} is {value:?}, outside {:?}, in {}",
                    exprs.bounds(id),
                    trial.name
                );
                values.push(word);
            }
        }
    }
}
