//! The operations of the expression form, and what each computes.

use usgraph_runtime::{Entity, math};

use super::Reads;
use crate::ids::{ChoiceId, EvaluatorId, ExprId, FactorId, ListId, PeekId, SequenceId, SlotId};
use crate::interface::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    Float,
    Int,
    Bool,
    Entity,
}

/// A scalar of any kind, or a slot of a brain. Zero is `0.0`, `0`, `false` and `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Word(pub u64);

impl Word {
    pub fn float(self) -> f32 {
        f32::from_bits(self.0 as u32)
    }

    pub fn int(self) -> i32 {
        self.0 as i32
    }

    pub fn bool(self) -> bool {
        self.0 != 0
    }

    pub fn entity(self) -> Option<Entity> {
        Entity::from_word(self.0)
    }
}

impl From<f32> for Word {
    fn from(value: f32) -> Self {
        Self(value.to_bits().into())
    }
}

impl From<i32> for Word {
    fn from(value: i32) -> Self {
        Self((value as u32).into())
    }
}

impl From<bool> for Word {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

impl From<Option<Entity>> for Word {
    fn from(value: Option<Entity>) -> Self {
        Self(Entity::to_word(value))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Op {
    Const(Kind, Word),
    Leaf(Kind, Leaf),
    Unary(Unary, ExprId),
    Binary(Binary, ExprId, ExprId),
    /// The condition, the value if it holds, and the value if not.
    Select(ExprId, ExprId, ExprId),
}

/// A value from outside the expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Leaf {
    Key(Cell),
    /// As the game gives it, before any clamp.
    Factor(FactorId),
    /// The same, for the record that is being scored.
    RecordFactor(FactorId),
    Count(ListId),
    /// Folds `value` over a list's records in order, from [`Binary::start`]. It reads no outer record, draw or `X`.
    Sum {
        fold: Binary,
        list: ListId,
        value: ExprId,
    },
    /// For an event, its number: they count from 1.
    RecordId(ListId),
    /// Of the event that is being scored, in seconds.
    Age(ListId),
    /// Only in a program: whether a branch has taken the event that is being scored. `Count` and `Sum` skip those.
    Taken(ListId),
    Field {
        list: ListId,
        field: u32,
        part: u8,
    },
    /// One of the draws of the `set` or duration around it, in [0, 1).
    Draw(u32),
    /// A curve's input: within [0, 1], or NaN. No back end meets it.
    X,
    /// Only in a graph. `of_record` is set in the weight, conditions and pairs of an evaluator with `each`.
    History {
        evaluator: EvaluatorId,
        value: History,
        of_record: bool,
    },
    /// Only in a graph: `best(CHOICE)`.
    Peek(ChoiceId),
    /// Only in a graph: one scalar of a sequence's parameters.
    Parameter(SequenceId, u32),
    /// Only in the body of a function: one scalar of its parameters.
    Argument(u32),
    /// Only in a program: the highest score among a choice's candidates, or 0.
    Best(PeekId),
    /// Only in a program.
    Slot(SlotId, Reading),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum History {
    Active,
    Elapsed,
    Since,
}

/// How a slot becomes a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Reading {
    /// A float, an int, a bool or an entity, as it is.
    Value,
    /// Whether it holds this number.
    Is(u32),
    /// `time::seconds`.
    Seconds,
    /// `time::seconds_since`.
    SecondsSince,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Unary {
    Negate,
    Abs,
    Floor,
    Sqrt,
    /// Its operand is NaN or within `math::EXP2_RANGE`.
    Exp2,
    Ln,
    Sin,
    Cos,
    Not,
    /// An int as the nearest float.
    ToFloat,
    /// A float rounded towards zero, saturating; NaN gives 0.
    ToInt,
}

/// Both operands are of one kind: ints for the `Int` operations, which wrap, and floats for the other arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Pow,
    Less,
    LessOrEqual,
    Equal,
    IntAdd,
    IntSubtract,
    IntMultiply,
    IntRemainder,
    IntLess,
    /// Equality of two ints, bools or entities.
    Same,
    And,
    Or,
}

impl Op {
    pub fn operands(self) -> impl Iterator<Item = ExprId> {
        match self {
            Op::Const(..) | Op::Leaf(..) => [None; 3],
            Op::Unary(_, a) => [Some(a), None, None],
            Op::Binary(_, a, b) => [Some(a), Some(b), None],
            Op::Select(a, b, c) => [Some(a), Some(b), Some(c)],
        }
        .into_iter()
        .flatten()
    }

    /// The same operation on other operands.
    #[inline]
    pub fn map(self, mut new: impl FnMut(ExprId) -> ExprId) -> Op {
        match self {
            Op::Const(..) | Op::Leaf(..) => self,
            Op::Unary(unary, a) => Op::Unary(unary, new(a)),
            Op::Binary(binary, a, b) => Op::Binary(binary, new(a), new(b)),
            Op::Select(a, b, c) => Op::Select(new(a), new(b), new(c)),
        }
    }

    #[inline]
    pub fn evaluate(self, value: impl Fn(ExprId) -> Word, leaf: impl FnOnce(Leaf) -> Word) -> Word {
        match self {
            Op::Const(_, word) => word,
            Op::Leaf(_, read) => leaf(read),
            Op::Unary(unary, a) => unary.apply(value(a)),
            Op::Binary(binary, a, b) => binary.apply(value(a), value(b)),
            Op::Select(condition, then, otherwise) => value(if value(condition).bool() { then } else { otherwise }),
        }
    }
}

impl Leaf {
    pub(super) fn reads(self) -> Reads {
        let scores = matches!(self, Leaf::Sum { .. } | Leaf::Peek(_) | Leaf::Best(_));
        Reads {
            senses: matches!(self, Leaf::Factor(_) | Leaf::RecordFactor(_) | Leaf::Count(_)) || scores,
            record: matches!(self, Leaf::RecordFactor(_) | Leaf::RecordId(_) | Leaf::Field { .. })
                || matches!(self, Leaf::Age(_) | Leaf::Taken(_) | Leaf::History { of_record: true, .. }),
            x: self == Leaf::X,
            history: matches!(self, Leaf::History { .. } | Leaf::Peek(_) | Leaf::Parameter(..)),
            argument: matches!(self, Leaf::Argument(_)),
            nesting: scores.into(),
            draw: matches!(self, Leaf::Draw(_)),
        }
    }
}

impl Reading {
    #[inline]
    pub fn apply(self, slot: Word) -> Word {
        match self {
            Reading::Value => slot,
            Reading::Is(number) => (slot.0 == u64::from(number)).into(),
            Reading::Seconds => usgraph_runtime::time::seconds(slot.0).into(),
            Reading::SecondsSince => usgraph_runtime::time::seconds_since(slot.0).into(),
        }
    }
}

impl Unary {
    /// The kind of the result.
    pub fn kind(self) -> Kind {
        match self {
            Unary::Not => Kind::Bool,
            Unary::ToInt => Kind::Int,
            _ => Kind::Float,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apply(self, a: Word) -> Word {
        match self {
            Unary::Negate => (-a.float()).into(),
            Unary::Abs => a.float().abs().into(),
            Unary::Floor => math::floor(a.float()).into(),
            Unary::Sqrt => math::sqrt(a.float()).into(),
            Unary::Exp2 => math::exp2(a.float()).into(),
            Unary::Ln => math::ln(a.float()).into(),
            Unary::Sin => math::sin(a.float()).into(),
            Unary::Cos => math::cos(a.float()).into(),
            Unary::Not => (!a.bool()).into(),
            Unary::ToFloat => (a.int() as f32).into(),
            Unary::ToInt => (a.float() as i32).into(),
        }
    }
}

impl Binary {
    /// What a sum that folds with this gives for no records.
    pub fn start(self) -> Word {
        match self {
            Binary::Min => f32::INFINITY.into(),
            Binary::Max => f32::NEG_INFINITY.into(),
            _ => Word(0),
        }
    }

    /// The kind of the result.
    pub fn kind(self) -> Kind {
        use Binary::*;
        match self {
            Add | Subtract | Multiply | Divide | Min | Max | Pow => Kind::Float,
            IntAdd | IntSubtract | IntMultiply | IntRemainder => Kind::Int,
            Less | LessOrEqual | Equal | IntLess | Same | And | Or => Kind::Bool,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apply(self, a: Word, b: Word) -> Word {
        match self {
            Binary::Add => (a.float() + b.float()).into(),
            Binary::Subtract => (a.float() - b.float()).into(),
            Binary::Multiply => (a.float() * b.float()).into(),
            Binary::Divide => (a.float() / b.float()).into(),
            Binary::Min => math::min(a.float(), b.float()).into(),
            Binary::Max => math::max(a.float(), b.float()).into(),
            Binary::Pow => math::pow(a.float(), b.float()).into(),
            Binary::Less => (a.float() < b.float()).into(),
            Binary::LessOrEqual => (a.float() <= b.float()).into(),
            Binary::Equal => (a.float() == b.float()).into(),
            Binary::IntAdd => a.int().wrapping_add(b.int()).into(),
            Binary::IntSubtract => a.int().wrapping_sub(b.int()).into(),
            Binary::IntMultiply => a.int().wrapping_mul(b.int()).into(),
            Binary::IntRemainder => math::remainder(a.int(), b.int()).into(),
            Binary::IntLess => (a.int() < b.int()).into(),
            Binary::Same => (a == b).into(),
            Binary::And => (a.bool() & b.bool()).into(),
            Binary::Or => (a.bool() | b.bool()).into(),
        }
    }
}
