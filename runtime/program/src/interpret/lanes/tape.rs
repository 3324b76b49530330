//! Expressions as a list of operations on columns, so that the cost of decoding each is shared by many lanes.

use std::collections::{HashMap, HashSet};

use super::fuse::{Fused, fuse};
use super::instruction::{self, Instruction, Operation, Place, VECTORS, WIDTH};
use crate::expr::{Binary, Exprs, Kind, Leaf, Op, Word};
use crate::ids::ExprId;

/// How many agents or records a column holds.
pub const LANES: usize = VECTORS * WIDTH;

/// Lanes have 32 bits, so an entity takes two columns: half 0 and half 1.
type Half = (ExprId, u32);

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
        Place { start: self.free.pop().unwrap_or_else(|| self.reserve(VECTORS as u32)), mask: u32::MAX }
    }

    fn emit(&mut self, operation: Operation, given: &[Place]) -> Place {
        let (result, mut operands) = (self.column(), [Place::default(); 5]);
        operands[..given.len()].copy_from_slice(given);
        self.instructions.push(Instruction { operation, operands, result: result.start });
        result
    }

    fn compute(&mut self, operation: Operation, operands: &[ExprId], half: u32) -> Place {
        let places = |half| -> Vec<Place> {
            let place = |&id| self.places.get(&(id, half)).unwrap_or_else(|| &self.places[&(id, 0)]);
            operands.iter().map(place).copied().collect()
        };
        if matches!(operation, Operation::Binary(Binary::Same)) && self.places.contains_key(&(operands[0], 1)) {
            let halves = [places(0), places(1)].map(|pair| self.emit(operation, &pair));
            return self.emit(Operation::Binary(Binary::And), &halves);
        }
        self.emit(operation, &places(half))
    }
}

/// The operations that compute `needed`, each with its result and operands. A value with one user may vanish into it.
fn plan(exprs: &Exprs, needed: &[ExprId], roots: &[ExprId]) -> Vec<(ExprId, Operation, Vec<ExprId>)> {
    let mut uses: HashMap<ExprId, usize> = HashMap::new();
    for id in needed.iter().flat_map(|&id| exprs.op(id).operands()).chain(roots.iter().copied()) {
        *uses.entry(id).or_default() += 1;
    }
    let (mut steps, mut absorbed) = (Vec::new(), HashSet::new());
    for &id in needed.iter().rev() {
        if absorbed.contains(&id) {
            continue;
        }
        let fused = fuse(exprs.op(id), |inner| (uses[&inner] == 1).then(|| exprs.op(inner)));
        let (operation, operands) = match (fused, exprs.op(id)) {
            (Some(Fused { inner, operation, operands }), _) => {
                absorbed.extend(inner);
                (operation, operands)
            }
            (_, Op::Const(..) | Op::Leaf(..)) => continue,
            (_, Op::Unary(unary, a)) => (Operation::Unary(unary), vec![a]),
            (_, Op::Binary(binary, a, b)) => (Operation::Binary(binary), vec![a, b]),
            (_, Op::Select(test, a, b)) => (Operation::Select, vec![test, a, b]),
        };
        steps.push((id, operation, operands));
    }
    steps.reverse();
    steps
}

impl Tape {
    pub fn new(exprs: &Exprs, roots: &[ExprId]) -> Self {
        let halves = |id| 0..if exprs.kind(id) == Kind::Entity { 2 } else { 1 };
        let needed = exprs.needed(roots.iter().copied(), |_| false);
        let (mut builder, mut inputs, mut constants) = (Builder::default(), Vec::new(), Vec::new());
        for &id in &needed {
            for half in halves(id) {
                let place = match exprs.op(id) {
                    Op::Const(_, word) => {
                        let start = builder.reserve(1);
                        constants.push((start as usize, (word.0 >> (32 * half)) as u32));
                        Place { start, mask: 0 }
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
        let steps = plan(exprs, &needed, roots);
        let mut last_users: HashMap<ExprId, ExprId> =
            steps.iter().flat_map(|(id, _, operands)| operands.iter().map(|&operand| (operand, *id))).collect();
        for root in roots {
            last_users.remove(root);
        }
        for (id, operation, operands) in steps {
            for half in halves(id) {
                let place = builder.compute(operation, &operands, half);
                builder.places.insert((id, half), place);
            }
            for operand in operands {
                if last_users.get(&operand) == Some(&id) {
                    last_users.remove(&operand);
                    let places = halves(operand).map(|half| builder.places[&(operand, half)]);
                    builder.free.extend(places.filter(|place| place.mask != 0).map(|place| place.start));
                }
            }
        }

        // With room to align, and to view the last constant as a column.
        let mut lanes = vec![0_u32; builder.vectors as usize * WIDTH + LANES];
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
        instruction::run(&self.instructions, memory, count.div_ceil(WIDTH));
    }

    /// A root that is no entity, lane by lane.
    #[inline(always)]
    pub fn column(&self, root: usize) -> impl Fn(usize) -> u32 {
        let place = self.outputs[root][0].expect("every value has a low half");
        let column = &self.memory.lanes[self.memory.offset + place.start as usize * WIDTH..][..LANES];
        let mask = place.mask as usize % LANES;
        move |lane| column[lane & mask]
    }

    /// The value of a root in one lane.
    #[inline(always)]
    pub fn output(&self, root: usize, lane: usize) -> Word {
        let read = |place: Place| {
            u64::from(
                self.memory.lanes[self.memory.offset + place.start as usize * WIDTH + (lane & place.mask as usize)],
            )
        };
        let [low, high] = self.outputs[root];
        Word(low.map_or(0, read) | high.map_or(0, read) << 32)
    }
}
