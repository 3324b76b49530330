//! One run of the optimiser, L-BFGS, down the smooth loss.

use std::cell::RefCell;

use argmin::core::{CostFunction, Error, Executor, Gradient};
use argmin::solver::linesearch::MoreThuenteLineSearch;
use argmin::solver::quasinewton::LBFGS;

use crate::problem::Problem;
use crate::range::GAP;
use crate::smooth::{Blur, Smooth};

/// How much more a firm goal weighs.
const FIRM: f64 = 30.0;
/// The price of moving a number by one unit. It is the same for a small move as for a large, so few numbers move.
const PRICE: f64 = 0.1;

/// Of the spring that keeps two numbers in order.
const STIFFNESS: f64 = 1e5;

struct Landscape<'a> {
    problem: &'a Problem<'a>,
    free: &'a [usize],
    values: &'a [f32],
    blur: Blur,
    seen: RefCell<Seen>,
}

#[derive(Default)]
struct Seen {
    smooth: Smooth,
    /// The latest offsets, with their loss and its gradient.
    last: (Vec<f64>, f64, Vec<f64>),
    best: (Vec<f64>, f64),
    evaluations_left: usize,
}

/// Moves the `free` numbers.
pub fn descend(problem: &Problem, free: &[usize], values: &mut [f32], blur: Blur, evaluations: usize) {
    let start = free.iter().map(|&number| problem.ranges[number].offset(values[number])).collect();
    let seen = RefCell::new(Seen { best: (start, f64::INFINITY), evaluations_left: evaluations, ..Seen::default() });
    let landscape = Landscape { problem, free, values, blur, seen };
    // A search that ends at a kink is taken up again from there, for as long as that pays.
    while !free.is_empty() && landscape.seen.borrow().evaluations_left > 0 {
        let (start, before) = landscape.seen.borrow().best.clone();
        let solver = LBFGS::new(MoreThuenteLineSearch::new(), 30).with_tolerance_cost(1e-4 * landscape.scale());
        let solver = solver.and_then(|it| it.with_tolerance_grad(1e-3 * landscape.scale())).expect("both are positive");
        // Whatever ends a run, the best point so far stands.
        let _ = Executor::new(&landscape, solver).configure(|state| state.param(start)).run();
        if landscape.seen.borrow().best.1 >= before - 0.01 {
            break;
        }
    }
    let best = landscape.seen.into_inner().best.0;
    free.iter().zip(best).for_each(|(&number, offset)| values[number] = problem.ranges[number].value(offset));
}

impl Landscape<'_> {
    fn visit(&self, offsets: &[f64]) -> Result<(), Error> {
        let seen = &mut *self.seen.borrow_mut();
        if seen.last.0 == offsets {
            return Ok(());
        }
        seen.evaluations_left = seen.evaluations_left.checked_sub(1).ok_or_else(|| Error::msg("enough"))?;
        self.problem.spend();
        let mut numbers: Vec<f64> = self.values.iter().map(|&value| value.into()).collect();
        let (mut loss, mut gradient, mut slopes) = (0.0, Vec::new(), Vec::new());
        for (&number, &offset) in self.free.iter().zip(offsets) {
            let range = self.problem.ranges[number];
            let [lo, hi] = range.offsets();
            let (size, beyond) = (offset.hypot(0.02), offset - offset.clamp(lo, hi));
            let (value, slope) = range.at(offset - beyond);
            numbers[number] = value;
            slopes.push(if beyond == 0.0 { slope } else { 0.0 });
            loss += PRICE * size + beyond * beyond;
            gradient.push(PRICE * offset / size + 2.0 * beyond);
        }
        let mut pulls = vec![0.0; numbers.len()];
        for (low, high) in self.problem.ranges.iter().enumerate().filter_map(|(low, range)| Some((low, range.below?))) {
            let lack = (2.0 * f64::from(GAP) - (numbers[high] - numbers[low])).max(0.0);
            loss += STIFFNESS * lack * lack;
            pulls[low] += 2.0 * STIFFNESS * lack;
            pulls[high] -= 2.0 * STIFFNESS * lack;
        }
        for goal in &self.problem.goals {
            let weighed = (goal.moment, goal.wanted, if goal.is_firm { FIRM } else { 1.0 });
            loss += seen.smooth.loss(weighed, &numbers, self.blur, &mut pulls);
        }
        for ((total, &number), slope) in gradient.iter_mut().zip(self.free).zip(slopes) {
            *total += pulls[number] * slope;
        }
        if !loss.is_finite() {
            return Err(Error::msg("the search has left the numbers"));
        }
        if loss < seen.best.1 {
            seen.best = (offsets.to_vec(), loss);
        }
        seen.last = (offsets.to_vec(), loss, gradient);
        Ok(())
    }

    /// The optimiser's first step is as long as the gradient, so the loss is scaled to make that a short one.
    fn scale(&self) -> f64 {
        let weight: f64 = self.problem.goals.iter().map(|goal| if goal.is_firm { FIRM } else { 1.0 }).sum();
        self.blur.lead / weight.max(1.0)
    }
}

impl CostFunction for &Landscape<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, offsets: &Vec<f64>) -> Result<f64, Error> {
        self.visit(offsets).map(|()| self.seen.borrow().last.1 * self.scale())
    }
}

impl Gradient for &Landscape<'_> {
    type Param = Vec<f64>;
    type Gradient = Vec<f64>;

    fn gradient(&self, offsets: &Vec<f64>) -> Result<Vec<f64>, Error> {
        self.visit(offsets).map(|()| self.seen.borrow().last.2.iter().map(|slope| slope * self.scale()).collect())
    }
}
