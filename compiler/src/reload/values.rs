//! The machine's values as instructions. A scalar is one word, as it is in a save.

use usgraph_runtime::Status;

use super::code::{Op, Register};
use super::functions::{Flattener, Place};
use crate::expr::Kind;
use crate::interface::{Cell, Variable};
use crate::machine::form::{Ambient, Operation, Operator, Ty, Value};
use crate::program::SlotType;

/// The instruction for a function of the runtime that only gives a value, and that value's type.
fn pure(path: &str) -> (Op, Ty) {
    match path {
        "math::abs" => (Op::Abs, Ty::FLOAT),
        "math::at_least" => (Op::AtLeast, Ty::FLOAT),
        "math::at_most" => (Op::AtMost, Ty::FLOAT),
        "math::cos" => (Op::Cos, Ty::FLOAT),
        "math::exp2" => (Op::Exp2, Ty::FLOAT),
        "math::floor" => (Op::Floor, Ty::FLOAT),
        "math::int_add" => (Op::IntAdd, Ty::INT),
        "math::int_multiply" => (Op::IntMultiply, Ty::INT),
        "math::int_subtract" => (Op::IntSubtract, Ty::INT),
        "math::ln" => (Op::Ln, Ty::FLOAT),
        "math::max" => (Op::Max, Ty::FLOAT),
        "math::min" => (Op::Min, Ty::FLOAT),
        "math::one_more" => (Op::OneMore, Ty::INT),
        "math::pow" => (Op::Pow, Ty::FLOAT),
        "math::remainder" => (Op::Remainder, Ty::INT),
        "math::sin" => (Op::Sin, Ty::FLOAT),
        "math::sqrt" => (Op::Sqrt, Ty::FLOAT),
        "math::to_float" => (Op::ToFloat, Ty::FLOAT),
        "math::to_int" => (Op::ToInt, Ty::INT),
        "time::count_down" => (Op::CountDown, Ty::MICROS),
        "time::count_since" => (Op::CountSince, Ty::MICROS),
        "time::count_up" => (Op::CountUp, Ty::MICROS),
        "time::duration_micros" => (Op::Micros, Ty::MICROS),
        "time::seconds" => (Op::Seconds, Ty::FLOAT),
        "time::seconds_since" => (Op::SecondsSince, Ty::FLOAT),
        _ => unreachable!("the runner has every function of the runtime, but not `{path}`"),
    }
}

fn largest(ty: &Ty) -> u64 {
    match ty {
        Ty::Unsigned(width) => width.largest(),
        Ty::Scalar(Kind::Bool) => 1,
        Ty::Scalar(Kind::Int) => SlotType::U32.largest(),
        _ => u64::MAX,
    }
}

fn scalars<'a>(variables: impl IntoIterator<Item = &'a Variable>) -> u64 {
    variables.into_iter().map(|variable| u64::from(variable.ty.parts())).sum()
}

impl Flattener<'_> {
    /// Puts an instruction's result in a new variable.
    pub(super) fn compute(&mut self, op: Op, operands: &[Register]) -> Register {
        let result = self.reserve(1);
        self.code.emit(op, &[&[result], operands].concat());
        result
    }

    pub(super) fn load(&mut self, place: Place) -> Register {
        if let Place::At(register) = place {
            return register;
        }
        let register = self.reserve(1);
        self.copy(Place::At(register), place, 1);
        register
    }

    pub(super) fn copy(&mut self, to: Place, from: Place, words: u32) {
        for word in 0..words {
            match (to.plus(word), from.plus(word)) {
                (Place::At(to), Place::At(from)) => self.code.emit(Op::Move, &[to, from]),
                (Place::At(to), Place::Behind(base, offset)) => {
                    let offset = self.code.constant(offset);
                    self.code.emit(Op::Load, &[to, base, offset]);
                }
                (Place::Behind(base, offset), from) => {
                    let operands = [self.load(from), base, self.code.constant(offset)];
                    self.code.emit(Op::Store, &operands);
                }
            }
        }
    }

    pub(super) fn address(&mut self, place: Place) -> Register {
        match place {
            Place::At(Register::Variable(index)) => self.code.constant(self.program.slots.len() as u32 + index),
            Place::At(Register::Constant(_)) => unreachable!("a constant is never lent"),
            Place::Behind(base, 0) => base,
            Place::Behind(base, offset) => {
                let offset = self.code.constant(offset);
                self.compute(Op::Plus, &[base, offset])
            }
        }
    }

    /// The address of a copy of these words.
    pub(super) fn in_a_row(&mut self, words: &[Register]) -> Register {
        let row = Place::At(self.reserve(words.len() as u32));
        (0..).zip(words).for_each(|(index, &word)| self.copy(row.plus(index), Place::At(word), 1));
        self.address(row)
    }

    /// A scalar's number among those of all the keys.
    pub(super) fn cell(&mut self, cell: Cell) -> Register {
        let before = scalars(self.program.interface.keys.iter().take(cell.key.0 as usize));
        self.code.constant(before + u64::from(cell.part))
    }

    /// A constant's word and type.
    pub(super) fn known(&self, value: &Value) -> Option<(u64, Ty)> {
        Some(match value {
            Value::Literal(kind, word) => (word.0, Ty::Scalar(*kind)),
            Value::Number(number) => (*number, Ty::MICROS),
            Value::Status(Status::Running) => (0, Ty::Status),
            Value::Status(status) => (if *status == Status::Success { 1 } else { 2 }, Ty::Status),
            Value::Variant(_, index) => (*index as u64, Ty::INT),
            Value::Constant(name) => ((self.constants[&**name] as u32).into(), Ty::INT),
            _ => return None,
        })
    }

    pub(super) fn scalar(&mut self, value: &Value) -> Register {
        self.typed(value).0
    }

    fn typed(&mut self, value: &Value) -> (Register, Ty) {
        let (place, ty) = self.place(value);
        (self.load(place), ty)
    }

    /// Works a value out, unless it lies somewhere already.
    pub(super) fn place(&mut self, value: &Value) -> (Place, Ty) {
        if let Some((word, ty)) = self.known(value) {
            return (Place::At(self.code.constant(word)), ty);
        }
        let (interface, slots) = (&self.program.interface, &self.program.slots);
        let (op, operands, kind) = match value {
            Value::Zero(ty) => return (self.zeros(ty), ty.clone()),
            Value::Local(name) => return self.locals[&**name].clone(),
            Value::Ambient(ambient) => {
                let ty = match ambient {
                    Ambient::Memo => Ty::Struct("Memo".to_owned()),
                    Ambient::RecordMemo => Ty::Struct("RecordMemo".to_owned()),
                    _ => Ty::Index,
                };
                return (self.ambient(*ambient), ty);
            }
            Value::Slot(slot) => {
                return (Place::Behind(self.code.constant(0_u8), slot.0), Ty::of_slot(slots[*slot].ty));
            }
            Value::Column(slot) => {
                let ty = Ty::of_member(&slots[*slot]).expect("a column is named by its first row");
                return (Place::Behind(self.code.constant(0_u8), slot.0), ty);
            }
            Value::Apply(operation, operands) => return self.apply(operation, operands),
            Value::Key(cell) => (Op::ReadKey, vec![self.cell(*cell)], interface.keys[cell.key].ty.kind()),
            Value::Field(list, field, part) => {
                let (before, rest) = interface.lists[*list].fields.split_at(*field as usize);
                let operands = [list.0.into(), 1 + scalars(before) + u64::from(*part)];
                (Op::ReadField, operands.map(|it| self.code.constant(it)).to_vec(), rest[0].ty.kind())
            }
            Value::RecordId(list) => (Op::ReadField, [list.0, 0].map(|it| self.code.constant(it)).into(), Kind::Entity),
            Value::Ask(factor) => (Op::Ask, vec![self.code.constant(factor.0)], Kind::Float),
            _ => unreachable!("only lanes use {value:?}"),
        };
        (Place::At(self.compute(op, &operands)), Ty::Scalar(kind))
    }

    fn zeros(&mut self, ty: &Ty) -> Place {
        let place = Place::At(self.reserve(self.size(ty)));
        let operands = [self.address(place), self.code.constant(self.size(ty))];
        self.code.emit(if matches!(ty, Ty::Runtime(..)) { Op::OpenPool } else { Op::Clear }, &operands);
        place
    }

    fn apply(&mut self, operation: &Operation, operands: &[Value]) -> (Place, Ty) {
        match operation {
            Operation::Call(name) => self.call(name, operands),
            Operation::Method(name) => self.pool(name, &operands[1..]),
            Operation::Lend(_) | Operation::Lent => self.place(&operands[0]),
            Operation::Runtime("random::draw" | "random::skip") => {
                (Place::At(self.drawing(Op::Draw, &operands[0], &[])), Ty::FLOAT)
            }
            Operation::Member(field) => {
                let (place, Ty::Struct(name)) = self.place(&operands[0]) else { unreachable!("a struct has members") };
                let (offset, ty) = self.fields[&(&*name, &**field)];
                (place.plus(offset), ty.clone())
            }
            Operation::Index => {
                let (place, Ty::Array(element, _)) = self.place(&operands[0]) else { unreachable!("it is an array") };
                assert!(self.size(&element) == 1, "only lanes have arrays of arrays");
                if let Some((index, _)) = self.known(&operands[1]) {
                    return (place.plus(index as u32), *element);
                }
                let terms = [self.address(place), self.scalar(&operands[1])];
                (Place::Behind(self.compute(Op::Plus, &terms), 0), *element)
            }
            Operation::Array(element) => {
                let array = Place::At(self.reserve(operands.len() as u32));
                for (index, operand) in (0..).zip(operands) {
                    let (place, _) = self.place(operand);
                    self.copy(array.plus(index), place, 1);
                }
                (array, element.clone().times(operands.len()))
            }
            _ => {
                let (registers, types): (Vec<Register>, Vec<Ty>) = operands.iter().map(|it| self.typed(it)).unzip();
                let (register, ty) = self.on_scalars(operation, &registers, &types);
                (Place::At(register), ty)
            }
        }
    }

    fn on_scalars(&mut self, operation: &Operation, operands: &[Register], types: &[Ty]) -> (Register, Ty) {
        let (first, one) = (operands[0], self.code.constant(1_u8));
        match operation {
            Operation::Not => (self.not(first), Ty::BOOL),
            Operation::Negate => (self.compute(Op::Negate, operands), Ty::FLOAT),
            Operation::Infix(operator) => self.infix(*operator, [first, operands[1]], types),
            Operation::Select(kind) => (self.compute(Op::Select, operands), Ty::Scalar(*kind)),
            Operation::Convert(to) if largest(to) < largest(&types[0]) => {
                let mask = self.code.constant(largest(to));
                (self.compute(Op::And, &[first, mask]), to.clone())
            }
            Operation::Convert(to) => (first, to.clone()),
            Operation::ToWord(_) => (first, Ty::WORD),
            Operation::FromWord(kind) => (first, Ty::Scalar(*kind)),
            Operation::Numbered => (self.compute(Op::Plus, &[first, one]), Ty::ENTITY),
            Operation::Runtime("math::next_ticket") => (self.compute(Op::IntAdd, &[first, one]), Ty::WORD),
            Operation::Runtime("random::peek") => {
                let state = self.compute(Op::Move, operands);
                (self.compute(Op::Draw, &[state]), Ty::FLOAT)
            }
            Operation::Runtime(path) => {
                let (op, ty) = pure(path);
                (self.compute(op, operands), ty)
            }
            _ => unreachable!("only lanes use {operation:?}"),
        }
    }

    fn not(&mut self, condition: Register) -> Register {
        let zero = self.code.constant(0_u8);
        self.compute(Op::Same, &[condition, zero])
    }

    fn infix(&mut self, operator: Operator, [a, b]: [Register; 2], types: &[Ty]) -> (Register, Ty) {
        let (floats, ints) = (types.contains(&Ty::FLOAT), types.contains(&Ty::INT));
        let (less, equal) = match (floats, ints) {
            (true, _) => (Op::Less, Op::Equal),
            (_, true) => (Op::IntLess, Op::Same),
            _ => (Op::Below, Op::Same),
        };
        let (op, ty) = match operator {
            Operator::Add => (Op::Add, Ty::FLOAT),
            Operator::Subtract => (Op::Subtract, Ty::FLOAT),
            Operator::Multiply => (Op::Multiply, Ty::FLOAT),
            Operator::Divide => (Op::Divide, Ty::FLOAT),
            Operator::Plus if ints => (Op::IntAdd, Ty::INT),
            Operator::Minus if ints => (Op::IntSubtract, Ty::INT),
            Operator::Plus => (Op::Plus, Ty::MICROS),
            Operator::Minus => (Op::Minus, Ty::MICROS),
            Operator::And => (Op::And, Ty::BOOL),
            Operator::Or => (Op::Or, Ty::BOOL),
            Operator::Less => (less, Ty::BOOL),
            Operator::Equal => (equal, Ty::BOOL),
            Operator::LessOrEqual if floats => (Op::LessOrEqual, Ty::BOOL),
            Operator::LessOrEqual | Operator::NotEqual => {
                let opposite = self.compute(if operator == Operator::NotEqual { equal } else { less }, &[b, a]);
                return (self.not(opposite), Ty::BOOL);
            }
        };
        assert!(floats || ty != Ty::FLOAT, "only floats are multiplied and divided");
        (self.compute(op, &[a, b]), ty)
    }

    /// An instruction that advances the random numbers in its second operand.
    fn drawing(&mut self, op: Op, random: &Value, more: &[Register]) -> Register {
        let (place, _) = self.place(random);
        let state = self.load(place);
        let result = self.compute(op, &[&[state], more].concat());
        self.copy(place, Place::At(state), 1);
        result
    }

    /// A method of a weighted pick's pool. The runner's has room for every offer, so it never asks again.
    fn pool(&mut self, method: &str, args: &[Value]) -> (Place, Ty) {
        match (method, args) {
            ("wants", [_, rank, score]) => {
                let operands = [self.scalar(rank), self.scalar(score)];
                (Place::At(self.compute(Op::Wants, &operands)), Ty::BOOL)
            }
            ("again", [top, random]) => {
                let top = self.scalar(top);
                (Place::At(self.drawing(Op::Choose, random, &[top])), Ty::BOOL)
            }
            ("offer" | "picked_or", [standing @ .., pick]) => {
                let mut words: Vec<Register> = standing.iter().map(|value| self.scalar(value)).collect();
                let (pick, ty) = self.place(pick);
                words.extend((0..self.size(&ty)).map(|word| self.load(pick.plus(word))));
                let row = Place::At(Register::Variable(self.top));
                let operands = [self.in_a_row(&words), self.code.constant(self.size(&ty))];
                self.code.emit(if method == "offer" { Op::Offer } else { Op::Chosen }, &operands);
                (row, ty)
            }
            _ => unreachable!("only lanes use `{method}`"),
        }
    }
}
