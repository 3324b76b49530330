//! The curve families against their formulas, and the simplifier against the plain operations.

use usgraph_runtime::random::draw;

use super::*;
use crate::ids::KeyId;
use crate::interface::Cell;

fn at(exprs: &Exprs, curve: ExprId, x: f32) -> f32 {
    exprs.evaluate(curve, |_| x.into()).float()
}

fn key(exprs: &mut Exprs, index: u32) -> ExprId {
    exprs.leaf(Kind::Float, Leaf::Key(Cell { key: KeyId(index), part: 0 }))
}

fn exact(family: &str, x: f64, p: &[f64]) -> f64 {
    match family {
        "rising" => x,
        "falling" => 1.0 - x,
        "linear" => p[0] * x + p[1],
        "power" => x.powf(p[0]),
        "logistic" => 1.0 / (1.0 + (-p[1] * (x - p[0])).exp()),
        "logit" => p[0] + (x / (1.0 - x)).ln() / p[1],
        "bell" => (-0.5 * ((x - p[0]) / p[1]).powi(2)).exp(),
        "sine" => 0.5 + 0.5 * (std::f64::consts::TAU * (p[0] * x + p[1])).sin(),
        "step" => f64::from(x >= p[0]),
        "smoothstep" => {
            let t = ((x - p[0]) / (p[1] - p[0])).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        other => panic!("no formula for {other}"),
    }
}

#[test]
fn every_family_follows_its_formula_and_passes_nan() {
    for family in FAMILIES {
        for params in [[0.5, 10.0], [0.3, 0.05], [2.0, -0.5], [0.1, 60.0], [3.7, 0.25], [0.8, -25.0]] {
            let params = if family.name == "sine" { [params[0], params[1] % 1.0] } else { params };
            let mut exprs = Exprs::default();
            let args = params.map(|value| exprs.float(value));
            let curve = exprs.family(family, &args);
            let (curve, input) = (exprs.unit(curve), key(&mut exprs, 0));
            let input = exprs.unit(input);
            let value = exprs.respond(curve, input);
            for x in (0..=200).map(|i| i as f32 / 200.0) {
                let expected = exact(family.name, x.into(), &params.map(f64::from)).clamp(0.0, 1.0);
                assert!((f64::from(at(&exprs, value, x)) - expected).abs() < 1e-5, "{}{params:?} at {x}", family.name);
            }
            assert!(at(&exprs, value, f32::NAN).is_nan(), "{}", family.name);
        }
    }
}

#[test]
fn keys_follow_unreals_rules() {
    let auto = KeyMode::Cubic { arrive: None, leave: None };
    let mut exprs = Exprs::default();
    let smooth =
        exprs.keys(&[(0.0, 0.0), (0.5, 0.8), (1.0, 1.0)].map(|(time, value)| CurveKey { time, value, mode: auto }));
    assert!((at(&exprs, smooth, 0.25) - 0.3375).abs() < 1e-6);
    assert!((at(&exprs, smooth, 0.75) - 0.9625).abs() < 1e-6);

    let keys = [(0.25, 0.5, KeyMode::Linear), (0.5, 1.0, KeyMode::Constant), (0.75, 0.0, KeyMode::Linear)];
    let stepped = exprs.keys(&keys.map(|(time, value, mode)| CurveKey { time, value, mode }));
    assert_eq!([0.0, 0.375, 0.5, 0.7, 0.75, 1.0].map(|x| at(&exprs, stepped, x)), [0.5, 0.75, 1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn simplifying_keeps_the_bits_and_bounds_hold() {
    use {Binary::*, Unary::*};
    let inf = f32::INFINITY;
    let numbers = [0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 3.0, -7.0, 0.3, 0.999, 1e-40, 1e30, 90.0, inf, -inf, f32::NAN];
    let mut state = 1;
    let mut below = |count: usize| (draw(&mut state) * count as f32) as usize;
    for _ in 0..1500 {
        let mut exprs = Exprs::default();
        let inputs = [numbers[below(numbers.len())], below(1000) as f32 / 999.0];
        let read = |leaf| if let Leaf::Key(cell) = leaf { inputs[cell.key.0 as usize].into() } else { Word(0) };
        let mut made: Vec<(ExprId, Word)> = (0..2).map(|i| (key(&mut exprs, i), inputs[i as usize].into())).collect();
        made.push((exprs.unit(made[1].0), inputs[1].into()));
        made.extend([0; 3].map(|_| numbers[below(numbers.len())]).map(|value| (exprs.float(value), value.into())));
        for _ in 0..25 {
            let [a, b, c] = [0; 3].map(|_| made[below(made.len())]);
            let binary = [Add, Subtract, Multiply, Divide, Min, Max, Pow][below(7)];
            let unary = [Negate, Abs, Floor, Sqrt, Ln, Sin, Cos][below(7)];
            let (id, plain) = match below(8) {
                0 => (exprs.exp(a.0), usgraph_runtime::math::exp(a.1.float()).into()),
                1 | 2 => (exprs.unary(unary, a.0), unary.apply(a.1)),
                3 => {
                    let test = [Less, LessOrEqual, Equal][below(3)];
                    let condition = exprs.binary(test, a.0, b.0);
                    (exprs.select(condition, c.0, a.0), if test.apply(a.1, b.1).bool() { c.1 } else { a.1 })
                }
                _ => (exprs.binary(binary, a.0, b.0), binary.apply(a.1, b.1)),
            };
            let value = exprs.evaluate(id, read);
            assert!(value == plain || (value.float().is_nan() && plain.float().is_nan()), "{:?}", exprs.op(id));
            assert!(exprs.bounds(id).has(value.float()), "{:?}: {value:?} in {:?}", exprs.op(id), exprs.bounds(id));
            made.push((id, plain));
        }
    }
}
