//! The instructions of a tape, each of which is a loop over columns.

use std::cell::Cell;

use usgraph_runtime::lanes::{self, Loop};
use usgraph_runtime::math::select;

use crate::expr::{Binary, Unary, Word};

/// A column is this many vectors of this many lanes.
pub const VECTORS: usize = 8;
pub const WIDTH: usize = 16;

type Vector = [u32; WIDTH];

/// Where a value is in memory, in vectors. A constant is one vector, and its mask of 0 turns every index to that one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub start: u32,
    pub mask: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Unary(Unary),
    Binary(Binary),
    Select,
    /// The second, of the first's result and a third operand. Each still rounds by itself.
    Both(Binary, Binary),
    /// A comparison, and the two values that it selects between.
    SelectBy(Binary),
    /// `(a - b) * c * d`, the exponent of a logistic curve.
    Exponent,
    /// `a / (b + exp2(c))`, the rest of it.
    Logistic,
    /// `a * b + c`, clamped between `d` and `e`.
    ClampedLine,
    /// `if a <= b { c + (b - a) * d } else { e }`, a straight piece of a `keys` curve.
    Segment,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub operation: Operation,
    pub operands: [Place; 5],
    pub result: u32,
}

/// Computes the first `vectors` of each result.
pub fn run(instructions: &[Instruction], memory: &mut [Vector], vectors: usize) {
    lanes::dispatch(Run { instructions, memory: Cell::from_mut(memory).as_slice_of_cells(), vectors });
}

struct Run<'a> {
    instructions: &'a [Instruction],
    memory: &'a [Cell<Vector>],
    vectors: usize,
}

impl Run<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn map<const N: usize>(&self, instruction: &Instruction, value: impl Fn([Word; N]) -> Word) {
        let column = |start: u32| &self.memory[start as usize..][..VECTORS];
        let results = column(instruction.result);
        let mut columns = [(results, 0); N];
        for (operand, place) in columns.iter_mut().zip(instruction.operands) {
            *operand = (column(place.start), place.mask as usize % VECTORS);
        }
        for (index, result) in results.iter().enumerate().take(self.vectors) {
            let (mut operands, mut values) = ([[0; WIDTH]; N], [0; WIDTH]);
            for (operand, (column, mask)) in operands.iter_mut().zip(columns) {
                *operand = column[index & mask].get();
            }
            for (lane, result) in values.iter_mut().enumerate() {
                let mut words = [Word(0); N];
                for (word, operand) in words.iter_mut().zip(&operands) {
                    *word = Word(operand[lane].into());
                }
                *result = value(words).0 as u32;
            }
            result.set(values);
        }
    }
}

impl Loop for Run<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const NATIVE: usize>(self) {
        for it in self.instructions {
            // A loop for each operation, in which the operation is a constant.
            macro_rules! loops {
                ($($unary:ident)*; $($binary:ident)*; $($first:ident $second:ident),*; $($by:ident)*) => {
                    match it.operation {
                        $(Operation::Unary(Unary::$unary) => self.map(it, #[inline(always)] |[a]| Unary::$unary.apply(a)),)*
                        $(Operation::Binary(Binary::$binary) => {
                            self.map(it, #[inline(always)] |[a, b]| Binary::$binary.apply(a, b))
                        })*
                        $(Operation::Both(Binary::$first, Binary::$second) => {
                            self.map(it, #[inline(always)] |[a, b, c]| Binary::$second.apply(Binary::$first.apply(a, b), c))
                        })*
                        $(Operation::SelectBy(Binary::$by) => {
                            self.map(it, #[inline(always)] |[a, b, c, d]| select(Binary::$by.apply(a, b).bool(), c, d))
                        })*
                        Operation::Select => self.map(it, #[inline(always)] |[test, a, b]| select(test.bool(), a, b)),
                        Operation::Exponent => self.map(it, #[inline(always)] |[a, b, c, d]| {
                            Binary::Multiply.apply(Binary::Multiply.apply(Binary::Subtract.apply(a, b), c), d)
                        }),
                        Operation::Logistic => self.map(it, #[inline(always)] |[a, b, c]| {
                            Binary::Divide.apply(a, Binary::Add.apply(b, Unary::Exp2.apply(c)))
                        }),
                        Operation::ClampedLine => self.map(it, #[inline(always)] |[a, b, c, d, e]| {
                            Binary::Min.apply(Binary::Max.apply(Binary::Add.apply(Binary::Multiply.apply(a, b), c), d), e)
                        }),
                        Operation::Segment => self.map(it, #[inline(always)] |[a, b, c, d, e]| {
                            let rise = Binary::Multiply.apply(Binary::Subtract.apply(b, a), d);
                            select(Binary::LessOrEqual.apply(a, b).bool(), Binary::Add.apply(c, rise), e)
                        }),
                        Operation::Both(..) | Operation::SelectBy(_) => unreachable!("`fuse` makes no others"),
                    }
                };
            }
            loops!(
                Negate Abs Floor Sqrt Exp2 Ln Sin Cos Not ToFloat ToInt;
                Add Subtract Multiply Divide Min Max Pow Less LessOrEqual Equal
                IntAdd IntSubtract IntMultiply IntRemainder IntLess Same And Or;
                Multiply Add, Multiply Multiply, Subtract Multiply, Max Min;
                Less LessOrEqual
            );
        }
    }
}
