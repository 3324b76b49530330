//! A smooth measure of how far a moment is from the pick that it should have, with its slope for each number.
//!
//! Clamps and comparisons are blurred, so that a curve that is flat at an input still tells which way to go.

use std::cell::Cell;

use usgraph_compiler::expr::{Binary, Kind, Leaf, Op, Unary};
use usgraph_compiler::ids::{ExprId, Id};

use crate::moment::{Moment, Offer, Wanted};

/// A loss beyond this grows only by its logarithm, so that a wrong example does not drag the rest along.
const PATIENCE: f64 = 3.0;
const TINY: f64 = 1e-200;

#[derive(Clone, Copy)]
pub struct Blur {
    /// Of a clamp or a step, in a curve's units.
    pub width: f64,
    /// By what share one score should lead another.
    pub lead: f64,
}

/// Room for one moment at a time.
#[derive(Default)]
pub struct Smooth {
    /// Each operation's value, and its slope by each operand.
    values: Vec<(f64, [f64; 3])>,
    /// The slope of the loss by each operation.
    pulls: Cell<Vec<f64>>,
    /// Pairs of which the first should be the greater.
    demands: Vec<[Side; 2]>,
}

#[derive(Clone, Copy)]
enum Side {
    Value(ExprId),
    Constant(f64),
    /// The scores of so many offers, as far as they have this rank.
    Sum {
        count: usize,
        rank: i32,
        times: f64,
    },
}

impl Smooth {
    /// Gives the loss times `weight`, and adds its slopes to `gradient`.
    pub fn loss(
        &mut self,
        (moment, wanted, weight): (&Moment, Wanted, f64),
        numbers: &[f64],
        blur: Blur,
        gradient: &mut [f64],
    ) -> f64 {
        self.values.clear();
        for &op in &moment.ops {
            self.values.push(step(op, |id| self.values[id.index()].0, numbers, blur.width));
        }
        self.demand(moment, wanted, blur.width);
        let shortfall = |[high, low]: &[Side; 2]| (self.size(moment, *low) / self.size(moment, *high)).ln() / blur.lead;
        let worst = self.demands.iter().map(shortfall).fold(0.0, f64::max);
        let total = (-worst).exp() + self.demands.iter().map(|it| (shortfall(it) - worst).exp()).sum::<f64>();
        let loss = worst + total.ln();
        if loss.is_nan() || !(1e-9..f64::INFINITY).contains(&loss) {
            return 0.0;
        }

        let mut pulls = self.pulls.take();
        pulls.clear();
        pulls.resize(moment.ops.len(), 0.0);
        for demand in &self.demands {
            let share = weight / (1.0 + loss / PATIENCE) * (shortfall(demand) - worst).exp() / total / blur.lead;
            for (side, sign) in demand.iter().zip([-1.0, 1.0]) {
                let pull = sign * share / self.size(moment, *side);
                parts(moment, *side, |id, times| {
                    pulls[id.index()] += if self.values[id.index()].0 > TINY { pull * times } else { 0.0 }
                });
            }
        }
        for (place, op) in moment.ops.iter().enumerate().rev() {
            let (pull, [a, b, c]) = (pulls[place], self.values[place].1);
            match *op {
                _ if pull == 0.0 || !pull.is_finite() => {}
                Op::Leaf(_, Leaf::Draw(number)) => gradient[number as usize] += pull,
                Op::Const(..) | Op::Leaf(..) => {}
                Op::Unary(_, x) => pulls[x.index()] += pull * a,
                Op::Binary(_, x, y) => {
                    [(x, a), (y, b)].iter().for_each(|(id, slope)| pulls[id.index()] += pull * slope)
                }
                Op::Select(x, y, z) => {
                    [(x, a), (y, b), (z, c)].iter().for_each(|(id, slope)| pulls[id.index()] += pull * slope)
                }
            }
        }
        self.pulls.set(pulls);
        weight * PATIENCE * (loss / PATIENCE).ln_1p()
    }

    fn size(&self, moment: &Moment, side: Side) -> f64 {
        let mut size = if let Side::Constant(size) = side { size } else { 0.0 };
        parts(moment, side, |id, times| size += times * self.values[id.index()].0.clamp(0.0, 1e30));
        size.max(TINY)
    }

    fn demand(&mut self, moment: &Moment, wanted: Wanted, width: f64) {
        // Blurred, a score of 0 is a small one.
        let floor = |offer: &Offer| Side::Constant(f64::from(offer.floor.float()).max(width));
        let score = |offer: &Offer| self.values[offer.score.index()].0;
        let offers = moment.offers.iter().enumerate().filter(|(_, offer)| !score(offer).is_nan());
        let ours = offers.clone().filter(|(_, offer)| wanted.is_met_by(offer.picks));
        let ours = ours.reduce(|best, next| if score(next.1) > score(best.1) { next } else { best });
        self.demands.clear();
        self.demands.extend(ours.map(|(_, ours)| [Side::Value(ours.raw), floor(ours)]));
        for (place, rival) in offers.filter(|(_, offer)| !wanted.is_met_by(offer.picks)) {
            match ours {
                Some((_, ours)) if rival.rank < ours.rank => {}
                Some((_, ours)) if rival.rank == ours.rank && moment.draw.is_some() => {}
                Some((at, ours)) if rival.rank == ours.rank && moment.takes_first && place > at => {}
                Some((_, ours)) if rival.rank == ours.rank && !moment.takes_first => {
                    self.demands.push([Side::Value(ours.score), Side::Value(rival.score)]);
                }
                _ => self.demands.push([floor(rival), Side::Value(rival.raw)]),
            }
        }
        if let Some(((at, ours), draw)) = ours.zip(moment.draw) {
            let sum = |count, times| Side::Sum { count, rank: ours.rank, times };
            let mark = sum(moment.offers.len(), f64::from(draw.float()));
            self.demands.extend([[mark, sum(at, 1.0)], [sum(at + 1, 1.0), mark]]);
        }
    }
}

fn parts(moment: &Moment, side: Side, mut visit: impl FnMut(ExprId, f64)) {
    match side {
        Side::Value(id) => visit(id, 1.0),
        Side::Constant(_) => {}
        Side::Sum { count, rank, times } => {
            moment.offers[..count]
                .iter()
                .filter(|offer| offer.rank == rank)
                .for_each(|offer| visit(offer.score, times));
        }
    }
}

/// A bool is a degree of truth, from 0 to 1.
fn step(op: Op, value: impl Fn(ExprId) -> f64, numbers: &[f64], width: f64) -> (f64, [f64; 3]) {
    match op {
        Op::Const(Kind::Float, word) => (word.float().into(), [0.0; 3]),
        Op::Const(_, word) => (word.int().into(), [0.0; 3]),
        Op::Leaf(_, Leaf::Draw(number)) => (numbers[number as usize], [0.0; 3]),
        Op::Leaf(..) => unreachable!("a moment has no other leaf"),
        Op::Unary(unary, a) => {
            let (result, slope) = smooth_unary(unary, value(a));
            (result, [slope, 0.0, 0.0])
        }
        Op::Binary(binary, a, b) => {
            let (result, by_a, by_b) = smooth_binary(binary, value(a), value(b), width);
            (result, [by_a, by_b, 0.0])
        }
        Op::Select(test, a, b) => match (value(test), value(a), value(b)) {
            (1.0, a, _) => (a, [0.0, 1.0, 0.0]),
            (0.0, _, b) => (b, [0.0, 0.0, 1.0]),
            (test, a, b) => (test * a + (1.0 - test) * b, [a - b, test, 1.0 - test]),
        },
    }
}

fn smooth_unary(unary: Unary, a: f64) -> (f64, f64) {
    match unary {
        Unary::Negate => (-a, -1.0),
        Unary::Abs => (a.abs(), a.signum()),
        Unary::Floor => (a.floor(), 0.0),
        Unary::Sqrt => (a.sqrt(), 0.5 / a.sqrt()),
        Unary::Exp2 => (a.exp2(), a.exp2() * std::f64::consts::LN_2),
        Unary::Ln => (a.ln(), a.recip()),
        Unary::Sin => (a.sin(), a.cos()),
        Unary::Cos => (a.cos(), -a.sin()),
        Unary::Not => (1.0 - a, -1.0),
        Unary::ToFloat => (a, 0.0),
        Unary::ToInt => (a.trunc(), 0.0),
    }
}

fn smooth_binary(binary: Binary, a: f64, b: f64, width: f64) -> (f64, f64, f64) {
    match binary {
        Binary::Add | Binary::IntAdd => (a + b, 1.0, 1.0),
        Binary::Subtract | Binary::IntSubtract => (a - b, 1.0, -1.0),
        Binary::Multiply | Binary::IntMultiply | Binary::And => (a * b, b, a),
        Binary::Or => (a + b - a * b, 1.0 - b, 1.0 - a),
        Binary::Divide => (a / b, b.recip(), -a / (b * b)),
        Binary::Min | Binary::Max => {
            let sign = if binary == Binary::Max { 1.0 } else { -1.0 };
            let (gap, a_leads) = ((a - b).abs(), sign * (a - b) > 0.0);
            let (sharp, round) = (if a_leads { a } else { b }, (gap * gap + width * width).sqrt());
            let excess = width * width / (2.0 * (round + gap));
            // The upper end of a clamp must not undo the little that the lower end has let through.
            let (kept, growth) = match (binary, sharp * sharp + width * width) {
                (Binary::Max, _) => (1.0, 0.0),
                (_, size) => (1.0 - width * width / size, 2.0 * sharp * width * width / (size * size)),
            };
            let (result, share) = (sharp + sign * excess * kept, kept * excess / round);
            let own = 1.0 - share - excess * growth;
            if a_leads { (result, own, share) } else { (result, share, own) }
        }
        Binary::Pow => {
            let result = a.powf(b);
            (result, if a == 0.0 { 0.0 } else { b * result / a }, if a > 0.0 { result * a.ln() } else { 0.0 })
        }
        Binary::Less | Binary::LessOrEqual => {
            let truth = 1.0 / (1.0 + ((a - b) / width).exp());
            let slope = truth * (1.0 - truth) / width;
            (truth, -slope, slope)
        }
        Binary::Equal | Binary::Same => (f64::from(a == b), 0.0, 0.0),
        Binary::IntLess => (f64::from(a < b), 0.0, 0.0),
        Binary::IntRemainder => (if b == 0.0 { 0.0 } else { a.rem_euclid(b) }, 0.0, 0.0),
    }
}
