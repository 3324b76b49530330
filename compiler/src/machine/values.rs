//! Turns expressions into values. A small part that is used once stands in place, and the others get a `let`.

use foldhash::HashMap;

use super::body::Body;
use super::compose::{call, int, runtime};
use super::form::{Operation, Operator, Ty, Value};
use crate::expr::{Binary, Kind, Leaf, Op, Reading, Unary};
use crate::ids::{ExprId, SlotId};
use crate::interface::Type;

/// A part with more operations gets a `let`, which also bounds the nesting that a compiler sees.
const LARGEST: usize = 3;

/// `right_nan` is whether the right operand may be NaN.
pub(super) fn binary(binary: Binary, right_nan: bool) -> Operation {
    match binary {
        Binary::Add => Operation::Infix(Operator::Add),
        Binary::Subtract => Operation::Infix(Operator::Subtract),
        Binary::Multiply => Operation::Infix(Operator::Multiply),
        Binary::Divide => Operation::Infix(Operator::Divide),
        Binary::Less | Binary::IntLess => Operation::Infix(Operator::Less),
        Binary::LessOrEqual => Operation::Infix(Operator::LessOrEqual),
        Binary::Equal | Binary::Same => Operation::Infix(Operator::Equal),
        Binary::And => Operation::Infix(Operator::And),
        Binary::Or => Operation::Infix(Operator::Or),
        Binary::Min if right_nan => Operation::Runtime("math::min"),
        Binary::Max if right_nan => Operation::Runtime("math::max"),
        Binary::Min => Operation::Runtime("math::at_most"),
        Binary::Max => Operation::Runtime("math::at_least"),
        Binary::Pow => Operation::Runtime("math::pow"),
        Binary::IntAdd => Operation::Runtime("math::int_add"),
        Binary::IntSubtract => Operation::Runtime("math::int_subtract"),
        Binary::IntMultiply => Operation::Runtime("math::int_multiply"),
        Binary::IntRemainder => Operation::Runtime("math::remainder"),
    }
}

impl Body<'_> {
    /// The value, after the `let`s that it needs.
    pub fn value(&mut self, root: ExprId) -> Value {
        let (exprs, sharing) = (&self.builder.exprs, &self.builder.sharing);
        let at_hand = |id: ExprId| exprs.constant(id).is_some() || self.named.contains_key(&id);
        let recalled = |id: ExprId| !self.straight && sharing.kept.contains(&id);
        let mut parts = exprs.needed([root], |id| at_hand(id) || recalled(id));
        if !self.straight && sharing.remembers(root) {
            let operands = parts.iter().flat_map(|&id| exprs.op(id).operands()).chain([root]);
            parts.extend(operands.filter(|&id| recalled(id) && !at_hand(id)).collect::<Vec<_>>());
            parts.sort_unstable();
            parts.dedup();
        }
        let mut in_place: HashMap<ExprId, (Value, usize)> = HashMap::default();
        for id in parts {
            if !self.straight && sharing.kept.contains(&id) {
                self.declare_part(id, call(&self.builder.kept_name(id), []));
                continue;
            }
            let mut size = usize::from(!matches!(exprs.op(id), Op::Leaf(..)));
            let operands = exprs.op(id).operands().map(|operand| match in_place.remove(&operand) {
                Some((value, more)) => {
                    size += more;
                    value
                }
                None => self.at_hand(operand),
            });
            let value = self.operation(id, operands.collect());
            if sharing.has_one_user(id) && !self.builder.names.is_labelled(id) && size <= LARGEST {
                in_place.insert(id, (value, size));
            } else {
                self.declare_part(id, value);
            }
        }
        in_place.remove(&root).map_or_else(|| self.at_hand(root), |(value, _)| value)
    }

    /// The value as a constant or a name, which a later store does not change.
    pub fn bind(&mut self, id: ExprId) -> Value {
        let value = self.value(id);
        if !self.named.contains_key(&id) && self.builder.exprs.constant(id).is_none() {
            self.declare_part(id, value);
        }
        self.at_hand(id)
    }

    fn at_hand(&self, id: ExprId) -> Value {
        let exprs = &self.builder.exprs;
        exprs.constant(id).map_or_else(|| self.named[&id].clone(), |word| Value::Literal(exprs.kind(id), word))
    }

    pub fn declare_part(&mut self, id: ExprId, value: Value) {
        let name = self.declare(&self.builder.part_name(id), Ty::Scalar(self.builder.exprs.kind(id)), value);
        self.name(id, name);
    }

    /// One operation, on the values of its operands.
    pub fn operation(&self, id: ExprId, mut operands: Vec<Value>) -> Value {
        let exprs = &self.builder.exprs;
        self.name_numbers(id, &mut operands);
        let operation = match exprs.op(id) {
            Op::Const(kind, word) => return Value::Literal(kind, word),
            Op::Leaf(kind, leaf) => return self.leaf(kind, leaf),
            Op::Select(..) => Operation::Select(exprs.kind(id)),
            Op::Unary(Unary::Negate, _) => Operation::Negate,
            Op::Unary(Unary::Not, _) => Operation::Not,
            Op::Unary(Unary::Abs, _) => Operation::Runtime("math::abs"),
            Op::Unary(Unary::Floor, _) => Operation::Runtime("math::floor"),
            Op::Unary(Unary::Sqrt, _) => Operation::Runtime("math::sqrt"),
            Op::Unary(Unary::Exp2, _) => Operation::Runtime("math::exp2"),
            Op::Unary(Unary::Ln, _) => Operation::Runtime("math::ln"),
            Op::Unary(Unary::Sin, _) => Operation::Runtime("math::sin"),
            Op::Unary(Unary::Cos, _) => Operation::Runtime("math::cos"),
            Op::Unary(Unary::ToFloat, _) => Operation::Runtime("math::to_float"),
            Op::Unary(Unary::ToInt, _) => Operation::Runtime("math::to_int"),
            Op::Binary(op, _, right) => binary(op, exprs.bounds(right).nan),
        };
        Value::Apply(operation, operands)
    }

    /// Puts names in place of the numbers of branches and variants.
    fn name_numbers(&self, id: ExprId, operands: &mut [Value]) {
        let (exprs, interface) = (&self.builder.exprs, &self.builder.program.interface);
        let enum_of = |id: ExprId| match exprs.op(id) {
            Op::Leaf(_, Leaf::Key(cell)) => Some(interface.keys[cell.key].ty),
            Op::Leaf(_, Leaf::Field { list, field, .. }) => Some(interface.list(list).fields[field as usize].ty),
            _ => None,
        };
        for operand in operands {
            let Value::Literal(Kind::Int, word) = *operand else { continue };
            if self.builder.lanes.picks_branch(id) {
                *operand = self.builder.names.branch_code(word.0 as u32);
            } else if let Op::Binary(Binary::Same, a, b) = exprs.op(id)
                && let Some(Type::Enum(declared)) = enum_of(a).or(enum_of(b))
            {
                *operand = Value::Variant(declared, word.0 as usize);
            }
        }
    }

    fn leaf(&self, kind: Kind, leaf: Leaf) -> Value {
        match leaf {
            Leaf::Key(cell) => Value::Key(cell),
            Leaf::Field { list, field, part } => self.builder.field(list, field, part),
            Leaf::RecordId(list) => self.builder.record_id(list),
            Leaf::Age(list) => runtime("time::seconds", [self.builder.age(list)]),
            Leaf::Taken(list) => self.builder.is_taken(list),
            Leaf::Factor(factor) | Leaf::RecordFactor(factor) => Value::Ask(factor),
            Leaf::Draw(index) => self.draws[index as usize].clone(),
            Leaf::Slot(slot, Reading::Is(number)) => self.holds(slot, number),
            Leaf::Slot(slot, Reading::Value) if kind == Kind::Int => self.builder.read(slot),
            Leaf::Slot(slot, Reading::Value) => Value::Slot(slot),
            Leaf::Slot(slot, Reading::Seconds) => runtime("time::seconds", [Value::Slot(slot)]),
            Leaf::Slot(slot, Reading::SecondsSince) => runtime("time::seconds_since", [Value::Slot(slot)]),
            Leaf::Count(_) | Leaf::Sum { .. } | Leaf::Best(_) => unreachable!("these are kept"),
            Leaf::X | Leaf::History { .. } | Leaf::Peek(_) | Leaf::Parameter(..) | Leaf::Argument(_) => {
                unreachable!("lowering leaves none")
            }
        }
    }

    fn holds(&self, slot: SlotId, number: u32) -> Value {
        let given = self.slots.get(&slot).cloned();
        if self.builder.names.holds_branch(slot) {
            return given.unwrap_or_else(|| self.builder.read(slot)).is(self.builder.names.branch_code(number));
        }
        given.map_or_else(|| Value::Slot(slot).is(Value::Number(number.into())), |given| given.is(int(number as i32)))
    }
}
