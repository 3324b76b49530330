//! Short ways to put values and functions together.

use super::form::{Access, Function, Inline, Operation, Operator, Param, Role, Ty, Value};
use crate::expr::{Kind, Word};

pub fn local(name: &str) -> Value {
    Value::Local(name.to_owned())
}

pub fn constant(name: &str) -> Value {
    Value::Constant(name.to_owned())
}

pub fn int(value: i32) -> Value {
    Value::Literal(Kind::Int, value.into())
}

pub fn float(value: f32) -> Value {
    Value::Literal(Kind::Float, value.into())
}

pub fn truth(value: bool) -> Value {
    Value::Literal(Kind::Bool, value.into())
}

pub fn number(value: usize) -> Value {
    Value::Number(value as u64)
}

pub fn call(function: &str, args: impl Into<Vec<Value>>) -> Value {
    Value::Apply(Operation::Call(function.to_owned()), args.into())
}

pub fn runtime(function: &'static str, args: impl Into<Vec<Value>>) -> Value {
    Value::Apply(Operation::Runtime(function), args.into())
}

pub fn array(element: Ty, items: impl IntoIterator<Item = Value>) -> Value {
    Value::Apply(Operation::Array(element), items.into_iter().collect())
}

impl Value {
    pub fn apply(self, operation: Operation) -> Value {
        Value::Apply(operation, vec![self])
    }

    pub fn infix(self, operator: Operator, other: Value) -> Value {
        Value::Apply(Operation::Infix(operator), vec![self, other])
    }

    pub fn is(self, other: Value) -> Value {
        self.infix(Operator::Equal, other)
    }

    pub fn differs_from(self, other: Value) -> Value {
        self.infix(Operator::NotEqual, other)
    }

    pub fn below(self, other: Value) -> Value {
        self.infix(Operator::Less, other)
    }

    pub fn plus(self, other: Value) -> Value {
        self.infix(Operator::Plus, other)
    }

    pub fn minus(self, other: Value) -> Value {
        self.infix(Operator::Minus, other)
    }

    pub fn at_most(self, other: Value) -> Value {
        self.infix(Operator::LessOrEqual, other)
    }

    /// Whether it is a condition that is known to hold, or known not to.
    pub fn known(&self) -> Option<bool> {
        if let Value::Literal(Kind::Bool, word) = self { Some(word.bool()) } else { None }
    }

    pub fn and(self, other: Value) -> Value {
        match (self.known(), other.known()) {
            (Some(true), _) | (_, Some(false)) => other,
            (Some(false), _) | (_, Some(true)) => self,
            _ => self.infix(Operator::And, other),
        }
    }

    pub fn or(self, other: Value) -> Value {
        match (self.known(), other.known()) {
            (Some(false), _) | (_, Some(true)) => other,
            (Some(true), _) | (_, Some(false)) => self,
            _ => self.infix(Operator::Or, other),
        }
    }

    pub fn negated(self) -> Value {
        self.known().map_or_else(|| self.apply(Operation::Not), |holds| truth(!holds))
    }

    /// `then` if this holds.
    pub fn select(self, kind: Kind, then: Value, otherwise: Value) -> Value {
        match self.known() {
            Some(false) => otherwise,
            None if then != otherwise => Value::Apply(Operation::Select(kind), vec![self, then, otherwise]),
            _ => then,
        }
    }

    pub fn convert(self, ty: Ty) -> Value {
        match (self, &ty) {
            (Value::Literal(Kind::Int, Word(word)) | Value::Number(word), Ty::Unsigned(_)) => Value::Number(word),
            (other, _) => other.apply(Operation::Convert(ty)),
        }
    }

    /// The word that holds this scalar.
    pub fn word(self, kind: Kind) -> Value {
        self.apply(Operation::ToWord(kind))
    }

    /// The scalar that this word holds.
    pub fn scalar(self, kind: Kind) -> Value {
        self.apply(Operation::FromWord(kind))
    }

    pub fn member(self, name: &str) -> Value {
        self.apply(Operation::Member(name.to_owned()))
    }

    pub fn at(self, index: Value) -> Value {
        Value::Apply(Operation::Index, vec![self, index])
    }

    pub fn lend(self, access: Access) -> Value {
        self.apply(Operation::Lend(access))
    }

    pub fn method(self, name: &'static str, args: impl IntoIterator<Item = Value>) -> Value {
        Value::Apply(Operation::Method(name), [self].into_iter().chain(args).collect())
    }
}

impl Function {
    pub fn new(name: &str, doc: &str) -> Self {
        Self { name: name.to_owned(), doc: doc.to_owned(), ..Self::default() }
    }

    pub fn param(mut self, name: &str, ty: Ty) -> Self {
        self.params.push(Param { name: name.to_owned(), ty, lent: None });
        self
    }

    pub fn borrow(mut self, name: &str, ty: Ty, access: Access) -> Self {
        self.params.push(Param { name: name.to_owned(), ty, lent: Some(access) });
        self
    }

    pub fn returns(self, ty: Ty) -> Self {
        Self { result: Some(ty), ..self }
    }

    pub fn inline(self, inline: Inline) -> Self {
        Self { inline, ..self }
    }

    pub fn entry(self) -> Self {
        Self { role: Role::Entry, inline: Inline::Maybe, ..self }
    }
}
