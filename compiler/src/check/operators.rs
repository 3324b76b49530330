//! The operators, for each type that they take.

use usgraph_dsl::syntax::{self, BinaryOp, Expr, UnaryOp};

use super::checker::Checker;
use super::value::{Value, Want};
use crate::diagnostic::Code;
use crate::expr::{Binary, Unary};
use crate::ids::ExprId;
use crate::interface::Type;

impl Checker<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: &Expr) -> Option<Value> {
        if op == UnaryOp::Not {
            let truth = self.scalar(operand, Type::Bool)?;
            return Some(Value::bool(self.exprs.unary(Unary::Not, truth)));
        }
        let value = self.expr(operand, Want::Any)?;
        match value.ty {
            Type::Int => Some(Value::scalar(Type::Int, self.negate_int(value.id()))),
            Type::Float | Type::Vec3 | Type::Rotator => {
                Some(Value::from_parts(value.ty, |part| self.exprs.unary(Unary::Negate, value.parts[part])))
            }
            ty => {
                self.fail(self.mismatch("a number or a vec3", ty, operand.span).hint("the opposite of a bool is `!…`"))
            }
        }
    }

    pub fn negate_int(&mut self, value: ExprId) -> ExprId {
        let zero = self.exprs.int(0);
        self.exprs.binary(Binary::IntSubtract, zero, value)
    }

    pub fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr, span: syntax::Span) -> Option<Value> {
        match op {
            BinaryOp::And => self.both(Binary::And, Type::Bool, left, right),
            BinaryOp::Or => self.both(Binary::Or, Type::Bool, left, right),
            BinaryOp::Remainder => self.both(Binary::IntRemainder, Type::Int, left, right),
            BinaryOp::Equal | BinaryOp::NotEqual => self.equality(op == BinaryOp::Equal, left, right),
            _ => {
                let (a, b) = (self.expr(left, Want::Any), self.expr(right, Want::Any));
                let sides = [(a?, left.span), (b?, right.span)];
                match op {
                    BinaryOp::Less | BinaryOp::LessOrEqual => self.order(op == BinaryOp::Less, sides),
                    BinaryOp::Greater | BinaryOp::GreaterOrEqual => {
                        self.order(op == BinaryOp::Greater, [sides[1], sides[0]])
                    }
                    _ => self.arithmetic(op, sides, span),
                }
            }
        }
    }

    fn both(&mut self, binary: Binary, ty: Type, left: &Expr, right: &Expr) -> Option<Value> {
        let (a, b) = (self.scalar(left, ty), self.scalar(right, ty));
        Some(Value::scalar(ty, self.exprs.binary(binary, a?, b?)))
    }

    fn equality(&mut self, equal: bool, left: &Expr, right: &Expr) -> Option<Value> {
        let sides = self.alike(&[left, right], Want::Any, "the sides of this comparison")?;
        let binary = if sides[0].ty.part() == Type::Float { Binary::Equal } else { Binary::Same };
        let parts: Vec<ExprId> =
            sides[0].ids().zip(sides[1].ids()).map(|(a, b)| self.exprs.binary(binary, a, b)).collect();
        let same = self.exprs.all(parts);
        Some(Value::bool(if equal { same } else { self.exprs.unary(Unary::Not, same) }))
    }

    fn order(&mut self, strict: bool, sides: [(Value, syntax::Span); 2]) -> Option<Value> {
        let [(a, _), (b, _)] = sides;
        if let Some(&(odd, span)) = sides.iter().find(|(side, _)| !side.is_number()) {
            let hint = "only numbers have an order; other values compare with `==` and `!=`";
            return self.fail(self.mismatch("a number", odd.ty, span).hint(hint));
        }
        let holds = match (a.ty, b.ty) {
            (Type::Int, Type::Int) if strict => self.exprs.binary(Binary::IntLess, a.id(), b.id()),
            (Type::Int, Type::Int) => {
                let above = self.exprs.binary(Binary::IntLess, b.id(), a.id());
                self.exprs.unary(Unary::Not, above)
            }
            _ => {
                let [a, b] = [a, b].map(|side| self.floats(side).id());
                self.exprs.binary(if strict { Binary::Less } else { Binary::LessOrEqual }, a, b)
            }
        };
        Some(Value::bool(holds))
    }

    /// What can count as a float as one, and anything else as it is.
    fn floats(&mut self, value: Value) -> Value {
        match value.ty {
            Type::Int => Value::float(self.exprs.unary(Unary::ToFloat, value.id())),
            Type::Bool if self.scope.factor => Value::float(self.exprs.indicator(value.id())),
            _ => value,
        }
    }

    fn arithmetic(&mut self, op: BinaryOp, sides: [(Value, syntax::Span); 2], span: syntax::Span) -> Option<Value> {
        let (symbol, on_floats, on_ints) = match op {
            BinaryOp::Add => ("+", Binary::Add, Some(Binary::IntAdd)),
            BinaryOp::Subtract => ("-", Binary::Subtract, Some(Binary::IntSubtract)),
            BinaryOp::Multiply => ("*", Binary::Multiply, Some(Binary::IntMultiply)),
            _ => ("/", Binary::Divide, None),
        };
        let [(left, _), (right, _)] = sides;
        if let (Type::Int, Type::Int, Some(binary)) = (left.ty, right.ty, on_ints) {
            return Some(Value::scalar(Type::Int, self.exprs.binary(binary, left.id(), right.id())));
        }
        let [a, b] = [left, right].map(|side| self.floats(side));
        let ty = match (a.ty, symbol, b.ty) {
            (Type::Float, _, Type::Float) => Type::Float,
            (ty @ (Type::Vec3 | Type::Rotator), "+" | "-", other) if other == ty => ty,
            (ty @ (Type::Vec3 | Type::Rotator), "*" | "/", Type::Float)
            | (Type::Float, "*", ty @ (Type::Vec3 | Type::Rotator)) => ty,
            _ => {
                let hint = match (a.ty, b.ty) {
                    (Type::Bool, _) | (_, Type::Bool) => "make a number of a bool with `if … { 1 } else { 0 }`",
                    (Type::Vec3, _) | (_, Type::Vec3) => "vectors add, subtract, and scale by a number; see also `dot`",
                    (Type::Rotator, _) | (_, Type::Rotator) => "rotators add, subtract, and scale by a number",
                    (a, b) if a.is_name() || b.is_name() => "names only compare, with `==` and `!=`",
                    _ => "arithmetic takes numbers; `match` gives each variant of an enum a number",
                };
                let message = format!("`{symbol}` cannot take {} and {}", self.a_type(left.ty), self.a_type(right.ty));
                return self.fail(self.at(Code::Type, span, message, "in this operation").hint(hint));
            }
        };
        Some(Value::from_parts(ty, |part| self.exprs.binary(on_floats, a.parts[part], b.parts[part])))
    }
}
