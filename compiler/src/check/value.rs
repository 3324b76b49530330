//! A checked expression, the context that it is checked in, and conversions between types.

use usgraph_dsl::syntax::{self, Expr};
use usgraph_runtime::time;

use super::checker::{Checker, ValueKind};
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Unary, Word};
use crate::ids::{EvaluatorId, ExprId, ListId};
use crate::interface::{EnumName, Type};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub ty: Type,
    /// A scalar is here three times, so that it can scale a vector part by part.
    pub parts: [ExprId; 3],
    pub origin: Origin,
}

/// What a value is, if it is one thing alone. Parentheses and `let` keep this.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Computed,
    /// A key or a field of a list, by its position among the declared values.
    Variable {
        declared: usize,
        field: usize,
    },
    /// A parameter with a stated range.
    Ranged([f32; 2]),
    /// A duration literal, in seconds.
    Duration(f64),
}

impl Value {
    pub fn scalar(ty: Type, id: ExprId) -> Self {
        Self { ty, parts: [id; 3], origin: Origin::Computed }
    }

    pub fn float(id: ExprId) -> Self {
        Self::scalar(Type::Float, id)
    }

    pub fn bool(id: ExprId) -> Self {
        Self::scalar(Type::Bool, id)
    }

    /// Calls `part` once for each part that the type has.
    pub fn from_parts(ty: Type, mut part: impl FnMut(usize) -> ExprId) -> Self {
        let mut parts = [part(0); 3];
        (1..ty.parts().into()).for_each(|at| parts[at] = part(at));
        Self { ty, parts, origin: Origin::Computed }
    }

    pub fn id(self) -> ExprId {
        self.parts[0]
    }

    pub fn ids(self) -> impl Iterator<Item = ExprId> {
        self.parts.into_iter().take(self.ty.parts().into())
    }

    pub fn is_number(self) -> bool {
        matches!(self.ty, Type::Float | Type::Int)
    }
}

/// The type that is expected of an expression, by which its variants are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Any,
    Type(Type),
    /// An error hides it, so a name that is not declared may be a variant.
    Unknown,
}

/// What the expression that is being checked may read.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub record: Record,
    /// Inside a curve, where `x`, the families and other curves are values.
    pub curve: bool,
    /// Inside a factor or a pair's input, where a bool counts as 0 or 1.
    pub factor: bool,
    pub evaluator: Option<EvaluatorId>,
    /// Where `random` is allowed: the start of each call in the `set` or the duration, in order.
    pub draws: Option<Vec<usize>>,
    /// In a test, where a whole number names an entity.
    pub test: bool,
    /// Inside a sum, whose record is its own.
    pub summing: bool,
    /// The parameters of the sequence or function around it, each with its position among the definitions.
    pub params: Vec<(String, Option<Value>, usize)>,
}

/// Whose fields may be read.
#[derive(Clone, Copy, Debug, Default)]
pub enum Record {
    #[default]
    None,
    /// None, in the part of an evaluator with `each` that runs after the pick.
    Picked,
    /// Those of any one list, in a declaration that has read none so far.
    Any,
    /// With the place that decided it.
    Of(ListId, Span),
    /// An error hides it.
    Unknown,
}

impl Checker<'_> {
    /// As a file would write it.
    pub fn type_name(&self, ty: Type) -> String {
        match ty {
            Type::Float => "float".into(),
            Type::Int => "int".into(),
            Type::Bool => "bool".into(),
            Type::Vec3 => "vec3".into(),
            Type::Entity => "entity".into(),
            Type::Rotator => "rotator".into(),
            Type::Name => "name".into(),
            Type::Class => "class".into(),
            Type::Enum(id) => match &self.interface.enums[id].name {
                EnumName::Declared(name) | EnumName::Key(name) => name.clone(),
                EnumName::Field { list: owner, field: name } | EnumName::Param { task: owner, param: name } => {
                    format!("{owner}.{name}")
                }
            },
        }
    }

    /// As in "a float".
    pub fn a_type(&self, ty: Type) -> String {
        match ty {
            Type::Enum(_) => format!("a variant of `{}`", self.type_name(ty)),
            Type::Int | Type::Entity => format!("an {}", self.type_name(ty)),
            _ => format!("a {}", self.type_name(ty)),
        }
    }

    pub fn mismatch(&self, expected: &str, found: Type, span: syntax::Span) -> Diagnostic {
        let found = self.a_type(found);
        self.at(Code::Type, span, format!("expected {expected}, but this is {found}"), format!("this is {found}"))
    }

    /// The expression as exactly the wanted type.
    pub fn typed(&mut self, expr: &Expr, want: Want) -> Option<Value> {
        let value = self.expr(expr, want)?;
        match want {
            Want::Type(ty) => self.convert(value, ty, expr.span),
            Want::Any => Some(value),
            Want::Unknown => None,
        }
    }

    pub fn scalar(&mut self, expr: &Expr, ty: Type) -> Option<ExprId> {
        self.typed(expr, Want::Type(ty)).map(Value::id)
    }

    pub fn convert(&mut self, value: Value, ty: Type, span: syntax::Span) -> Option<Value> {
        let value = self.adopted(value, ty);
        let hint = match (value.ty, ty) {
            (found, _) if found == ty => return Some(value),
            (Type::Int, Type::Float) => return Some(Value::float(self.exprs.unary(Unary::ToFloat, value.id()))),
            (Type::Bool, Type::Float) if self.scope.factor => {
                return Some(Value::float(self.exprs.indicator(value.id())));
            }
            (Type::Float, Type::Int) => "`int(…)` rounds a float towards zero".into(),
            (Type::Float | Type::Int, Type::Bool) => "compare it, as in `… > 0`".into(),
            (Type::Entity | Type::Name | Type::Class, Type::Bool) => "compare it, as in `… != none`".into(),
            (Type::Bool, Type::Float | Type::Int) => "write `if … { 1 } else { 0 }`".into(),
            (Type::Vec3, Type::Float) => "take a part such as `.x`, or `length(…)`".into(),
            (Type::Float | Type::Int, Type::Vec3) => "make one with `vec3(x, y, z)`".into(),
            (Type::Rotator, Type::Float) => "take a part such as `.yaw`".into(),
            (_, Type::Rotator) => "make one with `rotator(pitch, yaw, roll)`".into(),
            (Type::Name, Type::Class) => "only a constant name can stand for a class".into(),
            (_, Type::Name | Type::Class) => "write a text in double quotes, or `none`".into(),
            (Type::Enum(_), Type::Float | Type::Int) => "give each variant a number with `match`".into(),
            (Type::Enum(_), Type::Bool) => "compare it with a variant, using `==`".into(),
            (Type::Enum(_), Type::Enum(_)) => "to share an enum, declare it by itself, as in `enum role { … }`".into(),
            (_, Type::Enum(id)) => format!("write {}", self.variant_list(id, "or")),
            _ => format!("write {} here", self.a_type(ty)),
        };
        self.fail(self.mismatch(&self.a_type(ty), value.ty, span).hint(hint))
    }

    /// A number or a bool as a float.
    pub fn level(&mut self, value: Value, expr: &Expr) -> Option<ExprId> {
        match value.ty {
            Type::Bool => Some(self.exprs.indicator(value.id())),
            _ => self.convert(value, Type::Float, expr.span).map(Value::id),
        }
    }

    /// The parts of an expression that must be constant. `what` names it for the error.
    pub fn constant(&mut self, expr: &Expr, ty: Type, what: &str) -> Option<Vec<Word>> {
        let value = self.typed(expr, Want::Type(ty))?;
        let words: Option<Vec<Word>> = value.ids().map(|part| self.exprs.constant(part)).collect();
        words.or_else(|| {
            let error = self.at(Code::NotConstant, expr.span, format!("{what} must be a constant"), "this can change");
            self.fail(error.hint("use only literals, and `let`s that are made of literals"))
        })
    }

    /// The stated range, if the value is a key or a field that has one. The outer `None` means "not known yet".
    pub fn stated_range(&mut self, value: Value, span: syntax::Span) -> Option<Option<[f32; 2]>> {
        let (declared, field) = match value.origin {
            Origin::Variable { declared, field } => (declared, field),
            Origin::Ranged(range) => return Some(Some(range)),
            _ => return Some(None),
        };
        self.resolved(declared, span)?;
        let (variable, written) = match self.values[declared].kind {
            ValueKind::Key(key, written) => (&self.interface.keys[key], written),
            ValueKind::Event(list, _) if field == self.fields[list].len() => {
                return Some(self.interface.event(list).map(|event| [0.0, time::seconds(event.keep)]));
            }
            ValueKind::List(list) | ValueKind::Event(list, _) => {
                (&self.interface.list(list).fields[field], self.fields[list][field].field)
            }
            _ => return Some(None),
        };
        let faulty = matches!(&written.ty.kind, syntax::TypeKind::Named { args, .. } if !args.is_empty());
        variable.range.map(Some).or((!faulty).then_some(None))
    }
}
