//! Expressions as a list of operations on columns, so that the cost of decoding each is shared by many lanes.

use std::collections::HashMap;

use usgraph_runtime::lanes::{self, Loop};

use crate::expr::{Binary, Exprs, Kind, Leaf, Op, Unary, Word};
use crate::ids::ExprId;

/// How many agents or records a column holds.
pub const LANES: usize = 128;
/// Operations work on this many lanes at a time.
const WIDTH: usize = 16;
const VECTORS: u32 = (LANES / WIDTH) as u32;

/// Lanes have 32 bits, so an entity takes two columns: half 0 and half 1.
type Half = (ExprId, u32);

/// Where a value is in memory, in vectors. A constant is one vector, with a stride of 0.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    start: u32,
    stride: u32,
}

#[derive(Clone, Copy, Debug)]
enum Operation {
    Unary(Unary),
    Binary(Binary),
    Select,
}

#[derive(Clone, Copy, Debug)]
struct Instruction {
    operation: Operation,
    operands: [Place; 3],
    result: u32,
}

/// A column that the caller fills before a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Input {
    pub leaf: Leaf,
    /// How far right to shift the leaf's word.
    pub shift: u32,
    start: u32,
}

#[derive(Debug)]
pub(super) struct Tape {
    pub inputs: Vec<Input>,
    instructions: Vec<Instruction>,
    /// The halves of each root.
    outputs: Vec<[Option<Place>; 2]>,
    pub memory: Memory,
}

#[derive(Debug)]
pub(super) struct Memory {
    lanes: Vec<u32>,
    /// Vectors start on cache lines.
    offset: usize,
}

impl Memory {
    #[inline]
    pub fn column(&mut self, input: Input) -> &mut [u32] {
        &mut self.lanes[self.offset + input.start as usize * WIDTH..][..LANES]
    }
}

/// Hands out columns, and takes each back after its last use, so that a run stays in the nearest cache.
#[derive(Default)]
struct Builder {
    places: HashMap<Half, Place>,
    free: Vec<u32>,
    vectors: u32,
    instructions: Vec<Instruction>,
}

impl Builder {
    fn reserve(&mut self, vectors: u32) -> u32 {
        self.vectors += vectors;
        self.vectors - vectors
    }

    fn column(&mut self) -> Place {
        Place { start: self.free.pop().unwrap_or_else(|| self.reserve(VECTORS)), stride: 1 }
    }

    fn emit(&mut self, operation: Operation, given: &[Place]) -> Place {
        let (result, mut operands) = (self.column(), [Place::default(); 3]);
        operands[..given.len()].copy_from_slice(given);
        self.instructions.push(Instruction { operation, operands, result: result.start });
        result
    }

    fn compute(&mut self, op: Op, half: u32) -> Place {
        let at = |id, half| self.places[&(id, half)];
        match op {
            Op::Binary(Binary::Same, a, b) if self.places.contains_key(&(a, 1)) => {
                let pairs = [0, 1].map(|half| [at(a, half), at(b, half)]);
                let halves = pairs.map(|pair| self.emit(Operation::Binary(Binary::Same), &pair));
                self.emit(Operation::Binary(Binary::And), &halves)
            }
            Op::Unary(unary, a) => self.emit(Operation::Unary(unary), &[at(a, 0)]),
            Op::Binary(binary, a, b) => self.emit(Operation::Binary(binary), &[at(a, 0), at(b, 0)]),
            Op::Select(test, a, b) => self.emit(Operation::Select, &[at(test, 0), at(a, half), at(b, half)]),
            Op::Const(..) | Op::Leaf(..) => unreachable!("these are placed first"),
        }
    }
}

impl Tape {
    pub fn new(exprs: &Exprs, roots: &[ExprId]) -> Self {
        let halves = |id| 0..if exprs.kind(id) == Kind::Entity { 2 } else { 1 };
        let needed = exprs.needed(roots.iter().copied(), |_| false);
        let (mut builder, mut inputs, mut constants) = (Builder::default(), Vec::new(), Vec::new());
        let mut last_users = HashMap::new();
        for &id in &needed {
            last_users.extend(exprs.op(id).operands().map(|operand| (operand, id)));
            for half in halves(id) {
                let place = match exprs.op(id) {
                    Op::Const(_, word) => {
                        let start = builder.reserve(1);
                        constants.push((start as usize, (word.0 >> (32 * half)) as u32));
                        Place { start, stride: 0 }
                    }
                    Op::Leaf(_, leaf) => {
                        let place = builder.column();
                        inputs.push(Input { leaf, shift: 32 * half, start: place.start });
                        place
                    }
                    _ => continue,
                };
                builder.places.insert((id, half), place);
            }
        }
        for root in roots {
            last_users.remove(root);
        }
        for &id in needed.iter().filter(|&&id| exprs.op(id).operands().next().is_some()) {
            for half in halves(id) {
                let place = builder.compute(exprs.op(id), half);
                builder.places.insert((id, half), place);
            }
            for operand in exprs.op(id).operands() {
                if last_users.get(&operand) == Some(&id) {
                    last_users.remove(&operand);
                    let places = halves(operand).map(|half| builder.places[&(operand, half)]);
                    builder.free.extend(places.filter(|place| place.stride != 0).map(|place| place.start));
                }
            }
        }

        let mut lanes = vec![0_u32; (builder.vectors as usize + 1) * WIDTH];
        let offset = lanes.as_ptr().align_offset(64) % WIDTH;
        for (start, bits) in constants {
            lanes[offset + start * WIDTH..][..WIDTH].fill(bits);
        }
        let outputs = roots.iter().map(|&id| [0, 1].map(|half| builder.places.get(&(id, half)).copied())).collect();
        Self { inputs, instructions: builder.instructions, outputs, memory: Memory { lanes, offset } }
    }

    /// Computes the first `count` lanes. It uses the inputs up.
    pub fn run(&mut self, count: usize) {
        let (memory, _) = self.memory.lanes[self.memory.offset..].as_chunks_mut();
        lanes::dispatch(Run { instructions: &self.instructions, memory, vectors: count.div_ceil(WIDTH) });
    }

    /// The value of a root in one lane.
    #[inline]
    pub fn output(&self, root: usize, lane: usize) -> Word {
        let read = |place: Place| {
            u64::from(
                self.memory.lanes[self.memory.offset + place.start as usize * WIDTH + lane * place.stride as usize],
            )
        };
        let [low, high] = self.outputs[root];
        Word(low.map_or(0, read) | high.map_or(0, read) << 32)
    }
}

struct Run<'a> {
    instructions: &'a [Instruction],
    memory: &'a mut [[u32; WIDTH]],
    vectors: usize,
}

impl Run<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn map<const N: usize>(&mut self, instruction: &Instruction, value: impl Fn([Word; N]) -> Word) {
        for vector in 0..self.vectors {
            let mut operands = [[0; WIDTH]; N];
            for (operand, place) in operands.iter_mut().zip(instruction.operands) {
                *operand = self.memory[place.start as usize + vector * place.stride as usize];
            }
            for (lane, result) in self.memory[instruction.result as usize + vector].iter_mut().enumerate() {
                let mut words = [Word(0); N];
                for (word, operand) in words.iter_mut().zip(&operands) {
                    *word = Word(operand[lane].into());
                }
                *result = value(words).0 as u32;
            }
        }
    }
}

impl Loop for Run<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const NATIVE: usize>(mut self) {
        for it in self.instructions {
            // A loop for each operation, in which the operation is a constant.
            macro_rules! loops {
                ($($unary:ident)*; $($binary:ident)*) => {
                    match it.operation {
                        $(Operation::Unary(Unary::$unary) => self.map(it, #[inline(always)] |[a]| Unary::$unary.apply(a)),)*
                        $(Operation::Binary(Binary::$binary) => {
                            self.map(it, #[inline(always)] |[a, b]| Binary::$binary.apply(a, b))
                        })*
                        Operation::Select => {
                            self.map(it, #[inline(always)] |[test, a, b]| usgraph_runtime::math::select(test.bool(), a, b))
                        }
                    }
                };
            }
            loops!(
                Negate Abs Floor Sqrt Exp2 Ln Sin Cos Not ToFloat ToInt;
                Add Subtract Multiply Divide Min Max Pow Less LessOrEqual Equal
                IntAdd IntSubtract IntMultiply IntRemainder IntLess Same And Or
            );
        }
    }
}
